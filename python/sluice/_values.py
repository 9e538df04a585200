"""Python's values, written as a model file or the command line would have them."""

from __future__ import annotations

import datetime
import json
import numbers
import operator
import os
import re
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, TypeGuard

if TYPE_CHECKING:
    import pandas as pd

Time: TypeAlias = float | str | datetime.date | datetime.timedelta
Path: TypeAlias = str | os.PathLike[str]
Parameters: TypeAlias = Mapping[str, object]


class Job(TypedDict, total=False):
    """The options that runs, sweeps and searches share with the command line."""

    reps: int
    seed: int
    threads: int
    only: str | Iterable[str]
    precision: Mapping[str, float | str]
    batches: int
    charts: bool


_RANGES = {"reps": (1, 10**9), "seed": (0, 2**64 - 1), "threads": (1, 1024), "batches": (2, 10**6)}


def is_frame(value: object) -> TypeGuard[pd.DataFrame]:
    """Does not import pandas, which takes longer than most runs."""
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def as_text(value: object) -> str:
    """A string stands as it is, like the value of `--set`."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return repr(float(value))
    if isinstance(value, int | datetime.date | datetime.time):
        return str(value)
    if isinstance(value, datetime.timedelta):
        return f"{value.total_seconds()!r} s"
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        # NumPy gives its finest times as bare numbers of nanoseconds.
        timed = value.dtype.kind in "mM" and hasattr(value, "astype")
        return as_text((value.astype(f"{value.dtype.kind}8[us]") if timed else value).tolist())  # type: ignore[attr-defined]
    if isinstance(value, numbers.Number):
        return repr(float(value))  # type: ignore[arg-type]
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(_quoted(each) if isinstance(each, str) else as_text(each) for each in value) + "]"
    raise TypeError(f"a model cannot hold a value of type {type(value).__name__}")


def _quoted(text: str) -> str:
    # YAML takes a few characters for line ends, or refuses them, that JSON leaves alone.
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def as_yaml(value: object, tables: dict[str, pd.DataFrame], indent: str = "") -> str:
    """One entry a line, so that a message can point at it. Each DataFrame goes into `tables`, under a new name."""
    if is_frame(value):
        name = f"table {len(tables) + 1}"
        tables[name] = value
        return name
    if isinstance(value, str | os.PathLike):
        return _quoted(os.fsdecode(value))
    if value is None:
        return "null"
    inner = indent + "  "
    if isinstance(value, Mapping):
        entries = [f"{as_yaml(key, tables)}: {as_yaml(each, tables, inner)}" for key, each in value.items()]
        return "{" + ",".join(f"\n{inner}{entry}" for entry in entries) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(f"\n{inner}{as_yaml(each, tables, inner)}" for each in value) + "]"
    return as_text(value)


def settings_of(parameters: Parameters | None) -> list[tuple[str, str]]:
    return [(name, as_text(value)) for name, value in parameters.items()] if parameters else []


def listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def folders_of(plugins: Path | Iterable[Path]) -> list[bytes]:
    return [os.fsencode(folder) for folder in ([plugins] if isinstance(plugins, str | os.PathLike) else plugins)]


def whole(name: str, value: Any, least: int, most: int) -> int:  # noqa: ANN401
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} cannot be {number}: give a whole number from {least} to {most}")
    return number


def job_of(options: Job) -> dict[str, object]:
    job: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    for name, value in job.items():
        if name in _RANGES:
            job[name] = whole(name, value, *_RANGES[name])
        elif name == "only":
            job[name] = listed(value)
        elif name == "precision":
            job[name] = [_precision_of(result, str(width)) for result, width in value.items()]
        elif name != "charts":
            raise TypeError(f"there is no option {name!r}; a parameter of the model goes in {{{name!r}: value}}")
    return job


def _precision_of(result: str, width: str) -> tuple[str, float, bool]:
    relative = width.endswith("%")
    number = float(width.removesuffix("%"))
    if not number > 0:
        raise ValueError(f"the precision of {result} must be more than 0")
    return result, number / 100 if relative else number, relative


def varied(vary: Mapping[str, object]) -> list[str]:
    """Each is like a `--vary` option. A slice is a range with both ends included."""
    return [f"{name}={_levels(values)}" for name, values in vary.items()]


def _levels(values: object) -> str:
    if isinstance(values, slice):
        step = "" if values.step is None else f":{as_text(values.step)}"
        return f"{as_text(values.start)}..{as_text(values.stop)}{step}"
    if isinstance(values, Iterable) and not isinstance(values, str):
        return ",".join(as_text(value) for value in values)
    return as_text(values)
