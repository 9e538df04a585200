"""What runs and sweeps give back."""

from __future__ import annotations

import base64
import html
import json
import warnings
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from sluice import _core
from sluice._values import Job, job_of
from sluice.errors import ModelWarning

if TYPE_CHECKING:
    import pandas as pd


class Estimate(NamedTuple):
    """A mean over replications and half its 95% interval. What is undefined is NaN."""

    mean: float
    half_width: float


class Chart(NamedTuple):
    kind: str
    title: str
    note: str
    svg: str

    def _repr_html_(self) -> str:
        # As an image, it cannot clash with the page's styles or with another chart's names.
        source = "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode()).decode()
        title, note = html.escape(self.title), html.escape(self.note)
        image = f'<img alt="{title}" src="{source}" style="max-width: 100%; background: white">'
        return f"<figure><figcaption><b>{title}</b> {note}</figcaption>{image}</figure>"


class Report:
    """Anything that the command line can print. In a notebook it shows as its table and its charts."""

    def __init__(self, core: _core.Report) -> None:
        self._core = core

    def __repr__(self) -> str:
        """The summary that the command line prints."""
        return self._core.text("summary")

    def to_json(self) -> str:
        """What `--json` prints."""
        return self._core.text("json")

    def to_html(self) -> str:
        """The page that `--report` writes."""
        return self._core.text("html")

    @cached_property
    def data(self) -> dict[str, Any]:
        """The JSON, parsed."""
        return dict(json.loads(self.to_json()))

    @cached_property
    def charts(self) -> list[Chart]:
        return [Chart(*each) for each in self._core.charts()]

    @cached_property
    def table(self) -> pd.DataFrame:
        return self._make_table()

    def _make_table(self) -> pd.DataFrame:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        table = self.table.to_html(max_rows=200, max_cols=30, na_rep="")
        return table + "".join(chart._repr_html_() for chart in self.charts)


class Results(Report, Mapping[str, Estimate]):
    """Each result by its name, such as `results["line.stay.mean"].mean`. Its `table` has a row for each."""

    def __init__(
        self, core: _core.Report, model: _core.Model, records: _core.Rows | None = None, trace: _core.Rows | None = None
    ) -> None:
        super().__init__(core)
        self._model = model
        self._rows = {"records": records, "trace": trace}
        self.seed, self.replications, doubts = core.facts()
        for doubt in doubts:
            warnings.warn(doubt, ModelWarning, stacklevel=4)

    def __getitem__(self, name: str) -> Estimate:
        if (found := self._core.find(name)) is None:
            raise KeyError(name)
        return Estimate(*found)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _, _ in self._core.estimates())

    def __len__(self) -> int:
        return len(self._core.estimates())

    @cached_property
    def records(self) -> pd.DataFrame:
        """Every `record()` observation and watched value, after `run(records=True)`."""
        return self._frame("records")

    @cached_property
    def trace(self) -> pd.DataFrame:
        """What happened to every item, after `run(trace=True)`."""
        return self._frame("trace")

    def _frame(self, kind: str) -> pd.DataFrame:
        from sluice._tables import frame_of

        if (rows := self._rows[kind]) is None:
            raise ValueError(f"this run did not keep its {kind}: run it with {kind}=True")
        return frame_of(rows, self._model.facts(), trace=kind == "trace")

    def _make_table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(self._core.estimates(), columns=["name", "mean", "half_width"]).set_index("name")


def run_job(model: _core.Model, start: _core.Snapshot | None, records: bool, trace: bool, options: Job) -> Results:
    rows = _core.Rows() if records else None, _core.Rows() if trace else None
    return Results(_core.run(model, job_of(options), start, *rows), model, *rows)


class Sweep(Report):
    """Its `table` has a row for each scenario: the parameters, then the mean of each result."""

    @cached_property
    def half_widths(self) -> pd.DataFrame:
        """Like `table`, with the half-width of each mean."""
        return self._by_scenario("half_width")

    def _make_table(self) -> pd.DataFrame:
        return self._by_scenario("mean")

    def _by_scenario(self, figure: str) -> pd.DataFrame:
        import pandas as pd

        scenarios = self.data["scenarios"]
        figures = [{name: each[figure] for name, each in (one.get("results") or {}).items()} for one in scenarios]
        parts = [pd.DataFrame([one["parameters"] for one in scenarios]), pd.DataFrame(figures, dtype=float)]
        return pd.concat(parts, axis=1)
