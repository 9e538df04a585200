"""Whole columns, to and from pandas. Import it only where it is needed, since pandas is slow to load."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from sluice import _core


def columns_of(frame: pd.DataFrame) -> list[tuple[Any, ...]]:
    """An index that has a name, or that holds dates, is a column too."""
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"a table must be a pandas DataFrame, not {type(frame).__name__}")
    if frame.index.name is None and isinstance(frame.index, pd.DatetimeIndex):
        frame = frame.rename_axis("time")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    return [(str(name), *_cells(str(name), column)) for name, column in frame.items()]


def _cells(name: str, column: "pd.Series[Any]") -> tuple[Any, ...]:
    if column.dtype.kind in "biuf":
        return (np.ascontiguousarray(column.to_numpy(dtype=np.float64, na_value=np.nan)),)
    if column.dtype.kind == "m":
        raise TypeError(f"column {name!r} holds durations: give numbers, such as column / pd.Timedelta('1 min')")
    if column.dtype.kind != "M" or column.hasnans:
        return (column.astype(str).where(column.notna(), "").tolist(),)
    local = _microseconds(column.dt.tz_localize(None))
    offsets = None if column.dt.tz is None else (local - _microseconds(column.dt.tz_convert(None))) // 1_000_000
    return local, offsets


def _microseconds(dates: "pd.Series[Any]") -> "np.ndarray[Any, Any]":
    return np.ascontiguousarray(dates.to_numpy(dtype="datetime64[us]")).view(np.int64)


def _labelled(codes: "np.ndarray[Any, Any]", labels: list[str]) -> "pd.Categorical[str]":
    return pd.Categorical.from_codes(codes, pd.Index(labels, dtype=str), validate=False)


def frame_of(rows: _core.Rows, facts: Mapping[str, Any], *, trace: bool) -> pd.DataFrame:
    """Takes over the memory of `rows`. `facts` are the model's."""
    replications, times, names, values, kinds, text_rows, name_labels, kind_labels = rows.take()
    columns: dict[str, Any] = {"replication": np.frombuffer(replications, np.int64), "time": np.frombuffer(times)}
    columns["element" if trace else "name"] = _labelled(np.frombuffer(names, np.int32), name_labels)
    if trace:
        columns["event"] = _labelled(np.frombuffer(kinds, np.int32), kind_labels)
        columns["item"] = np.frombuffer(values, np.int64)
    else:
        columns["value"] = np.frombuffer(values)
    if kind_labels and not trace:
        codes = np.full(len(columns["time"]), -1, np.int32)
        codes[np.frombuffer(text_rows, np.int64)] = np.frombuffer(kinds, np.int32)
        columns["text"] = _labelled(codes, kind_labels)
    if facts["start"] is not None:
        microseconds = np.rint(columns["time"] * (facts["seconds_per_unit"] * 1e6)).astype(np.int64)
        microseconds += facts["start"] * 1_000_000
        columns["date"] = microseconds.view("datetime64[us]")
    return pd.DataFrame(columns, copy=False)
