"""Aggregates beside SciPy, beside item flow, and at scale, on one thread."""

import csv
import math
import statistics
import time
from collections.abc import Callable, Sequence

import scipy

from bench import scipy_models
from bench.harness import MODELS, Bench, Figures, Timing, benchmark, expect_near

Solve = Callable[[str, float], list[float]]


def run_alone(bench: Bench, model: str, *options: object) -> Timing:
    return bench.sluice("run", MODELS / model, "--json", "--threads", 1, *options)


def worst_error(found: Sequence[float], exact: Sequence[float]) -> float:
    return max(abs(a - b) for a, b in zip(found, exact, strict=True)) if len(found) == len(exact) else math.inf


def seconds_at_accuracy(bench: Bench, solve: Solve, method: str, exact: list[float], error: float) -> float:
    """At the loosest tolerance that is as accurate; or at the tightest, if none is."""
    for tolerance in (10.0**-digits for digits in range(3, 14)):
        if worst_error(solve(method, tolerance), exact) <= error:
            break
    rounds = []
    for _ in range(bench.rounds):
        started = time.process_time()
        solve(method, tolerance)
        rounds.append(time.process_time() - started)
    return statistics.median(rounds)


def beside_scipy(bench: Bench, model: str, runs: int, solve: Solve, methods: list[str], exact: list[float]) -> Figures:
    records = bench.scratch / "records.csv"
    run_alone(bench, model, "--records", records)
    with records.open(encoding="utf-8") as file:
        error = worst_error([float(row["time"]) for row in csv.DictReader(file)], exact)
    if error > 1e-7:
        raise SystemExit(f"the events of {model} are off by {error:.2g}")
    ours = run_alone(bench, model, "--reps", runs).cpu_seconds / runs
    theirs, method = min((seconds_at_accuracy(bench, solve, method, exact, error), method) for method in methods)

    yield "Sluice", f"{ours * 1e6:,.1f} microseconds a run, with events off by at most {error:.1e}"
    yield f"SciPy {scipy.__version__}", f"{theirs * 1e6:,.0f} microseconds by {method}, its best at that accuracy"
    yield "ratio", f"{theirs / ours:.0f} (target: at least 50)"


@benchmark
def ball(bench: Bench) -> Figures:
    """A bouncing ball, beside solve_ivp with events."""
    methods = ["RK23", "RK45", "DOP853", "LSODA"]
    yield from beside_scipy(bench, "ball.yaml", 20_000, scipy_models.ball, methods, scipy_models.exact_ball())


@benchmark
def stiff(bench: Bench) -> Figures:
    """A stiff pair that switches, beside solve_ivp with events and the Jacobian."""
    exact = scipy_models.exact_stiff_switch()
    yield from beside_scipy(bench, "stiff_switch.yaml", 1000, scipy_models.stiff_switch, ["LSODA", "Radau"], exact)


@benchmark
def thermostats(bench: Bench) -> Figures:
    """The cost of a switch among 100 and among 10,000 independent thermostats, without loading."""
    costs = []
    for rooms in (100, 10_000):
        options = ["--set", f"rooms={rooms}", "--only", "switches.*", "--until"]
        idle, busy = (run_alone(bench, "thermostats.yaml", *options, until) for until in (0, 8e5 / rooms))
        switches = busy.result("switches.final")
        expect_near("the number of switches", switches, 8e5 * 2 / (10 * math.log(32 / 28 * 22 / 18)), 0.01)
        costs.append((busy.cpu_seconds - idle.cpu_seconds) / switches)
        yield f"{rooms:,} thermostats", f"{costs[-1] * 1e9:,.0f} ns a switch"
    yield "ratio", f"{costs[1] / costs[0]:.2f} (target: at most 2)"


@benchmark
def backlog(bench: Bench) -> Figures:
    """An M/G/1 queue as a piecewise-linear aggregate, beside the same queue of flow elements."""
    speeds = []
    for label, model, jobs, wait in (
        ("aggregate", "backlog.yaml", "jobs.emitted", "desk.work.mean"),
        ("flow elements", "backlog_as_flow.yaml", "jobs.created", "line.stay.mean"),
    ):
        timing = run_alone(bench, model)
        expect_near(wait, timing.result(wait), 14 / 9, 0.02)
        speeds.append(timing.result(jobs) / timing.cpu_seconds)
        yield label, f"{speeds[-1]:,.0f} jobs a second"
    yield "ratio", f"{speeds[0] / speeds[1]:.2f} (target: at least 0.5)"
