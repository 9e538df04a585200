"""What Python adds to a run, and snapshots."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

from bench.harness import MODELS, ROOT, Bench, Figures, benchmark, expect_near

SMALL = """
sluice: 1
parameters: {work: 0.5}
run: {until: 100}
elements:
  door: {type: source, interarrival: exponential(1)}
  line: {type: queue}
  desk: {type: server, time: exponential(work)}
  done: {type: sink}
connect: [door -> line -> desk -> done]
"""
RECORDS = """
sluice: 1
run: {until: 5e6}
elements:
  door: {type: source, interarrival: 1}
  done: {type: sink, on_enter: 'record("id", item.id); record("age", item.age)'}
connect: [door -> done]
"""
CROWD = """
sluice: 1
run: {until: 2e6}
elements:
  door: {type: source, interarrival: 1, route: round_robin, on_create: 'item.size = uniform(0, 1)'}
  line: {type: queue, release: now > 1e6}
  away: {type: delay, time: 1e6 + exponential(1e5)}
  done: {type: sink}
connect: [door -> line -> done, door -> away -> done]
"""


def in_python(bench: Bench, job: str, model: Path, rounds: int) -> list[float]:
    """The median of each figure that a job in python_jobs.py prints, with the package beside the program."""
    command = [sys.executable, "-m", "bench.python_jobs", job, str(model)]
    environment = os.environ | {"PYTHONPATH": f"{bench.program.absolute().parent / 'python'}:{ROOT}"}
    printed = [subprocess.check_output(command, env=environment, text=True).split() for _ in range(rounds)]
    return [statistics.median(map(float, figures)) for figures in zip(*printed, strict=True)]


@benchmark
def python_run(bench: Bench) -> Figures:
    """One long run through Python, once it has started, and through the command line."""
    model = MODELS / "queue.yaml"
    command = bench.sluice("run", model, "--json", "--threads", 1, "--until", 2e7, "--reps", 1).wall_seconds
    (python,) = in_python(bench, "long_run", model, bench.rounds)
    yield "command line", f"{command:.3f} s"
    yield "Python", f"{python:.3f} s, {python / command - 1:+.1%} (target: within 5%)"


@benchmark
def python_small_runs(bench: Bench) -> Figures:
    """10,000 small runs from Python, each with another parameter value."""
    each, simulation = in_python(bench, "small_runs", bench.write("small.yaml", SMALL), bench.rounds)
    yield "each run", f"{each * 1e6:.0f} µs"
    yield "beyond the simulation", f"{(each - simulation) * 1e6:.0f} µs (target: under 100)"


@benchmark
def python_records(bench: Bench) -> Figures:
    """Ten million records into a pandas table."""
    kept, unkept, rows = in_python(bench, "records", bench.write("records.yaml", RECORDS), 1)
    expect_near("the number of records", rows, 1e7, 0)
    yield "run and table", f"{kept:.2f} s"
    yield "beyond the simulation", f"{kept - unkept:.2f} s (target: under 1)"


@benchmark
def snapshot(bench: Bench) -> Figures:
    """A snapshot file of a million items, each with an attribute, and half of them with a timer."""
    model = bench.write("crowd.yaml", CROWD)
    written, read, items = in_python(bench, "snapshot", model, bench.rounds)
    expect_near("the number of items", items, 1e6, 0)
    yield "written", f"{written:.2f} s (target: under 1)"
    yield "read", f"{read:.2f} s (target: under 1)"
    yield "size", f"{Path(f'{model}.snap').stat().st_size / 1e6:.1f} MB"
