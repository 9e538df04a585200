"""Loading a model, and the questions that can be put to it."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from sluice import _core
from sluice._values import (
    Job,
    Parameters,
    Path,
    Time,
    as_text,
    as_yaml,
    folders_of,
    job_of,
    listed,
    settings_of,
    varied,
    whole,
)
from sluice.errors import ModelError, ModelWarning
from sluice.live import LiveRun, Snapshot
from sluice.results import Report, Results, Sweep, run_job

if TYPE_CHECKING:
    import pandas as pd

Tables: TypeAlias = "Mapping[str, pd.DataFrame]"
Folders: TypeAlias = Path | Iterable[Path]


class Model:
    """A checked model. It never changes, so threads can share it."""

    def __init__(self, core: _core.Model) -> None:
        self._core = core

    def __repr__(self) -> str:
        return f"<Model {self.name}>"

    @cached_property
    def _facts(self) -> dict[str, Any]:
        return self._core.facts()

    @property
    def name(self) -> str:
        return str(self._facts["name"])

    @property
    def time_unit(self) -> str:
        return str(self._facts["time_unit"])

    @property
    def parameters(self) -> dict[str, float | None]:
        """Their values in this model; None for one that is not a number."""
        return dict(self._facts["parameters"])

    def replace(
        self, parameters: Parameters | None = None, *, until: Time | None = None, tables: Tables | None = None
    ) -> Model:
        """The same model with other parameters, another end or other data."""
        if not parameters and until is None and not tables:
            return self
        model = Model(self._core.replace(settings_of(parameters), _time_text(until), _columns(tables)))
        return model._checked(tables) if tables else model

    def run(
        self,
        parameters: Parameters | None = None,
        *,
        until: Time | None = None,
        records: bool = False,
        trace: bool = False,
        **options: Unpack[Job],
    ) -> Results:
        """Runs the replications, as `sluice run` does."""
        return run_job(self.replace(parameters, until=until)._core, None, records, trace, options)

    def start(
        self,
        parameters: Parameters | None = None,
        *,
        until: Time | None = None,
        seed: int | None = None,
        replication: int | None = None,
        records: bool = False,
    ) -> LiveRun:
        """One replication at time 0, to be stepped."""
        model = Model(_core.with_warmup_found(self.replace(parameters, until=until)._core))
        return LiveRun(model, None, seed, replication, records)

    def sweep(
        self,
        vary: Mapping[str, object] | None = None,
        *,
        scenarios: pd.DataFrame | None = None,
        samples: int | None = None,
        baseline: str | int | None = None,
        compare: str | Iterable[str] | None = None,
        maximize: str | None = None,
        minimize: str | None = None,
        subject_to: str | Iterable[str] | None = None,
        experiment: str | None = None,
        **options: Unpack[Job],
    ) -> Sweep:
        """Runs every combination of `vary`, or every row of `scenarios`, as `sluice sweep` does."""
        question = _question(experiment, vary, maximize, minimize, subject_to)
        if scenarios is not None:
            question["scenarios"] = _columns({"scenarios": scenarios})["scenarios"]
        if samples is not None:
            question["samples"] = whole("samples", samples, 1, 100_000)
        if baseline is not None:
            question["baseline"] = str(baseline)
        if compare is not None:
            question["compare"] = listed(compare)
        sweep = Sweep(_core.sweep(self._core, question, job_of(options)))
        for number, scenario in enumerate(sweep.data["scenarios"], 1):
            if "error" in scenario:
                warnings.warn(f"scenario {number} failed: {scenario['error']}", ModelWarning, stacklevel=2)
        return sweep

    def optimize(
        self,
        vary: Mapping[str, object] | None = None,
        *,
        maximize: str | None = None,
        minimize: str | None = None,
        subject_to: str | Iterable[str] | None = None,
        budget: int | None = None,
        experiment: str | None = None,
        **options: Unpack[Job],
    ) -> Optimum:
        """Searches for the best parameters, as `sluice optimize` does."""
        question = _question(experiment, vary, maximize, minimize, subject_to)
        if budget is not None:
            question["budget"] = whole("budget", budget, 1, 1_000_000)
        return Optimum(*_core.optimize(self._core, question, job_of(options)))

    def _checked(self, tables: Tables | None) -> Model:
        # Otherwise a misspelt name would leave the model reading its file.
        if unused := [name for name in tables or () if name not in self._facts["tables"]]:
            read = ", ".join(map(repr, self._facts["tables"])) or "none"
            raise ModelError(f"error: the model reads no table {unused[0]!r}\n  it reads: {read}")
        for text in self._facts["warnings"]:
            warnings.warn(text.rstrip(), ModelWarning, stacklevel=4)
        return self


class Optimum(Report):
    """The best parameters found, the `model` that has them, and its `results`."""

    def __init__(self, core: _core.Report, model: _core.Model, results: _core.Report) -> None:
        super().__init__(core)
        self.model = Model(model)
        self.results = Results(results, model)
        self.best: dict[str, Any] = self.data["best"]
        self.objective: float = self.data["objective"]
        if not self.data.get("feasible", True):
            warnings.warn("no trial kept to the constraints; this is the nearest", ModelWarning, stacklevel=3)

    def _make_table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame([{**self.best, "objective": self.objective}])


def load(
    path: Path, parameters: Parameters | None = None, *, tables: Tables | None = None, plugins: Folders = ()
) -> Model:
    """Reads a model file. `tables` stand in for the data files of those names. `plugins` are folders to trust."""
    return _load(path, None, parameters, tables, plugins)


def loads(
    text: str,
    parameters: Parameters | None = None,
    *,
    tables: Tables | None = None,
    plugins: Folders = (),
    folder: Path = "",
) -> Model:
    """Reads a model from YAML text. The files that it names are relative to `folder`."""
    return _load(os.path.join(folder, "model"), text, parameters, tables, plugins)


def from_dict(
    model: Mapping[str, object], parameters: Parameters | None = None, *, plugins: Folders = (), folder: Path = ""
) -> Model:
    """Reads a model with the keys of a model file. A DataFrame may stand wherever the name of a data file does."""
    tables: dict[str, pd.DataFrame] = {}
    text = as_yaml({"sluice": 1, **model}, tables)
    return _load(os.path.join(folder, "model"), text, parameters, tables, plugins)


def load_snapshot(path: Path, *, plugins: Folders = ()) -> Snapshot:
    """Reads a file that `save` or `sluice run --save` wrote."""
    model, snapshot = _core.read_snapshot(os.fsencode(path), folders_of(plugins))
    return Snapshot(Model(model), snapshot)


def _load(
    path: Path, text: str | None, parameters: Parameters | None, tables: Tables | None, plugins: Folders
) -> Model:
    core = _core.Model(os.fsencode(path), text, settings_of(parameters), None, _columns(tables), folders_of(plugins))
    return Model(core)._checked(tables)


def _time_text(time: Time | None) -> str | None:
    return None if time is None else as_text(time)


def _columns(tables: Tables | None) -> dict[str, list[tuple[Any, ...]]]:
    if not tables:
        return {}
    from sluice._tables import columns_of

    return {name: columns_of(frame) for name, frame in tables.items()}


def _question(
    name: str | None,
    vary: Mapping[str, object] | None,
    maximize: str | None,
    minimize: str | None,
    subject_to: str | Iterable[str] | None,
) -> dict[str, object]:
    question: dict[str, object] = {} if name is None else {"name": name}
    if vary is not None:
        question["vary"] = varied(vary)
    if maximize or minimize:
        question |= {"maximize": maximize or "", "minimize": minimize or ""}
    if subject_to is not None:
        question["subject_to"] = listed(subject_to)
    return question
