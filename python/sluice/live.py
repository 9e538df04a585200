"""One replication under the caller's control, and snapshots of it."""

from __future__ import annotations

import numbers
import os
import threading
from typing import TYPE_CHECKING, Any, Unpack

from sluice import _core
from sluice._values import Job, Parameters, Path, Time, as_text, whole
from sluice.errors import ModelError
from sluice.results import Results, run_job

if TYPE_CHECKING:
    import pandas as pd

    from sluice.model import Model


def _chance(seed: int | None, replication: int | None) -> tuple[int | None, int | None]:
    return (
        None if seed is None else whole("seed", seed, 0, 2**64 - 1),
        None if replication is None else whole("replication", replication, 1, 2**62),
    )


class LiveRun:
    """`run[name]` reads or assigns a variable, or an element's figure such as `"line.content"`, between steps."""

    def __init__(
        self, model: Model, start: _core.Snapshot | None, seed: int | None, replication: int | None, records: bool
    ) -> None:
        self.model = model
        self._core = _core.Live(model._core, start, *_chance(seed, replication), records)
        self._records = records
        self._lock = threading.RLock()  # The interpreter's own is released while it advances.

    def __repr__(self) -> str:
        return f"<LiveRun of {self.model.name} at {self.now:g} {self.model.time_unit}>"

    @property
    def now(self) -> float:
        with self._lock:
            return self._core.clock()[1]

    @property
    def over(self) -> bool:
        with self._lock:
            return self._core.clock()[2]

    def advance(self, to: Time | None = None, *, by: Time | None = None) -> bool:
        """Handles all that is due up to a time, by default to the end. Gives False once the replication is over."""
        if to is not None and by is not None:
            raise TypeError("give `to` or `by`, not both")
        with self._lock:
            now = self._core.clock()[0]
            tick = now + self._ticks(by) if by is not None else _core.never if to is None else self._ticks(to)
            if tick < now:
                raise ValueError(f"the run is at {self.now:g}, which is past {to}: restore a snapshot to go back")
            return self._core.advance(min(tick, _core.never))

    def step(self) -> bool:
        """Handles the next instant at which something happens."""
        with self._lock:
            return self._core.advance(self._core.next_time())

    def __getitem__(self, name: str) -> Any:  # noqa: ANN401
        with self._lock:
            return self._core.get(name)

    def __setitem__(self, name: str, value: object) -> None:
        with self._lock:
            self._core.set(name, value)

    def stop(self, element: str, reason: str = "stopped") -> None:
        with self._lock:
            self._core.stop(element, reason)

    def resume(self, element: str, reason: str | None = None) -> None:
        with self._lock:
            self._core.resume(element, reason)

    def results(self) -> dict[str, float]:
        """Every result, up to now."""
        with self._lock:
            return dict(self._core.results())

    def take_records(self) -> pd.DataFrame:
        """The records made since the last call, after `start(records=True)`."""
        from sluice._tables import frame_of

        if not self._records:
            raise ValueError("this run does not keep its records: start it with records=True")
        with self._lock:
            return frame_of(self._core.take_records(), self.model._core.facts(), trace=False)

    def snapshot(self) -> Snapshot:
        with self._lock:
            return Snapshot(self.model, self._core.snapshot())

    def save(self, path: Path) -> None:
        """Writes a file for `load_snapshot` or `sluice run --resume`."""
        self.snapshot().save(path)

    def fork(self, parameters: Parameters | None = None, *, seed: int | None = None) -> LiveRun:
        """A copy that goes its own way. With no other seed, it draws the same random numbers as this run will."""
        return self.snapshot().start(parameters, seed=seed, records=self._records)

    def restore(self, snapshot: Snapshot, *, seed: int | None = None, replication: int | None = None) -> None:
        """Goes to the snapshot's state, with no need to build the model again."""
        chance = _chance(seed, replication)
        with self._lock:
            before = self._core.snapshot() if snapshot.model is not self.model or snapshot.over else None
            try:
                self._core.restore(snapshot._core, *chance)
            except ModelError:
                if before is not None:
                    self._core.restore(before, None, None)
                raise

    def _ticks(self, time: Time) -> int:
        if not isinstance(time, numbers.Real):
            return _core.parse_time(self.model._core, as_text(time))
        if not float(time) >= 0:
            raise ValueError(f"a time cannot be {time}")
        return _core.to_ticks(float(time))


class Snapshot:
    """The state of a replication at one time, with its model."""

    def __init__(self, model: Model, core: _core.Snapshot) -> None:
        self.model = model
        self.time, self.over = core.facts()
        self._core = core

    def __repr__(self) -> str:
        return f"<Snapshot of {self.model.name} at {self.time:g} {self.model.time_unit}>"

    def save(self, path: Path) -> None:
        self._core.save(self.model._core, os.fsencode(path))

    def run(
        self,
        parameters: Parameters | None = None,
        *,
        until: Time | None = None,
        records: bool = False,
        trace: bool = False,
        **options: Unpack[Job],
    ) -> Results:
        """Runs `reps` futures, by default one, as `sluice run --resume` does."""
        return run_job(self._model_with(parameters, until)._core, self._core, records, trace, options)

    def start(
        self,
        parameters: Parameters | None = None,
        *,
        until: Time | None = None,
        seed: int | None = None,
        replication: int | None = None,
        records: bool = False,
    ) -> LiveRun:
        return LiveRun(self._model_with(parameters, until), self._core, seed, replication, records)

    def _model_with(self, parameters: Parameters | None, until: Time | None) -> Model:
        if self.over and (parameters or until is not None):
            raise ModelError("error: the run had ended when this snapshot was taken, so it has no future to change")
        return self.model.replace(parameters, until=until)
