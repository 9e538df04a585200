"""From observations to an expression for a model."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from sluice import _core
from sluice._values import Path
from sluice.results import Report

if TYPE_CHECKING:
    import pandas as pd

Observations: TypeAlias = "Path | pd.DataFrame | Iterable[object]"


class Fit(Report):
    """Its `table` has a row for each family, best first, or for each step of an arrival rate."""

    @property
    def expression(self) -> str:
        """What to put in the model: a draw, or for arrivals a profile and a source."""
        return str(self.data["expression"] if "families" in self.data else self.data["yaml"])

    def _make_table(self) -> pd.DataFrame:
        import pandas as pd

        if "families" in self.data:
            return pd.DataFrame(self.data["families"])
        starts = [number * self.data["step"] for number in range(len(self.data["rates"]))]
        return pd.DataFrame({"start": starts, "rate": self.data["rates"], "half_width": self.data["half_widths"]})


def fit(data: Observations, column: str = "") -> Fit:
    """Fits distributions to a CSV file's or a DataFrame's column, or to any sequence of numbers."""
    return _fit(data, column, False, 0, 0)


def fit_arrivals(data: Observations, column: str = "", *, step: float = 0, period: float = 0) -> Fit:
    """Fits a rate that changes in steps to arrival times. For dates, `step` and `period` are in seconds."""
    if not (step >= 0 and period >= 0):
        raise ValueError("step and period cannot be negative")
    return _fit(data, column, True, step, period)


def _fit(data: Observations, column: str, arrivals: bool, step: float, period: float) -> Fit:
    if isinstance(data, str | os.PathLike):
        return Fit(_core.fit(os.fsencode(data), None, column, arrivals, step, period))
    import pandas as pd

    from sluice._tables import columns_of

    frame = data if isinstance(data, pd.DataFrame) else pd.Series(data).to_frame("value").reset_index(drop=True)
    return Fit(_core.fit(b"data", columns_of(frame), column, arrivals, step, period))
