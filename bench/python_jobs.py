"""What bench_python.py times. Each job runs in a process of its own, and prints its figures in seconds."""

import statistics
import sys
import time
from collections.abc import Callable

import sluice


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def long_run(path: str) -> list[float]:
    return [seconds(lambda: sluice.load(path).run(until=2e7, reps=1, threads=1).to_json())]


def small_runs(path: str) -> list[float]:
    """The time of each, and that of one of as many replications in a single call: the simulation itself."""
    model, runs = sluice.load(path), 10_000
    apart = seconds(lambda: [model.run({"work": 0.5 + n / 1e5}, reps=1)["done.entered"] for n in range(runs)])
    together = seconds(lambda: model.run({"work": 0.55}, reps=runs, threads=1))
    return [apart / runs, together / runs]


def records(path: str) -> list[float]:
    """The whole run with its table, the run with no records kept, and the number of rows."""
    model = sluice.load(path)
    rows = [len(model.run(until=1, records=True).records)]  # Imports pandas.
    kept = statistics.median(seconds(lambda: rows.append(len(model.run(records=True).records))) for _ in range(3))
    return [kept, seconds(model.run), rows[-1]]


def snapshot(path: str) -> list[float]:
    """Writing, reading, and the number of items."""
    run = sluice.load(path).start()
    run.advance(1e6)
    written = seconds(lambda: run.save(path + ".snap"))
    restored = []
    read = seconds(lambda: restored.append(sluice.load_snapshot(path + ".snap").start()))
    return [written, read, restored[0]["line.content"] + restored[0]["away.content"]]


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](sys.argv[2]))
