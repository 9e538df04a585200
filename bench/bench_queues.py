"""Queueing models beside SimPy, on one thread.

Sluice is timed as a whole process with all its statistics. SimPy is timed without its start, on a shorter run.
"""

import statistics
from collections.abc import Callable
from pathlib import Path

import simpy

from bench import networks, simpy_models
from bench.harness import MODELS, Bench, Figures, benchmark, expect_near

Length = tuple[float, int]  # until, replications


def beside_simpy(
    bench: Bench,
    model: Path,
    ours: Length,
    build: Callable[[simpy_models.Shop], None],
    theirs: Length,
    sink: str = "done",
) -> Figures:
    def run(length: Length) -> list[object]:
        return ["run", model, "--json", "--threads", 1, "--until", length[0], "--reps", length[1]]

    timing = bench.sluice(*run(ours))
    speed = timing.result(f"{sink}.throughput") * ours[0] * ours[1] / timing.cpu_seconds
    rounds = [simpy_models.measure(build, *theirs) for _ in range(bench.rounds)]
    their_speed = statistics.median(rate for rate, _ in rounds)
    expect_near("SimPy's flow time", rounds[0][1], bench.sluice(*run(theirs)).result(f"{sink}.flow_time.mean"), 0.1)

    yield "Sluice", f"{speed:,.0f} items a second"
    yield f"SimPy {simpy.__version__}", f"{their_speed:,.0f} items a second"
    yield "ratio", f"{speed / their_speed:.0f}"


@benchmark
def queue(bench: Bench) -> Figures:
    """One long run of M/M/1."""
    yield from beside_simpy(bench, MODELS / "queue.yaml", (2e7, 1), simpy_models.single_queue, (2e5, 1))


@benchmark
def replications(bench: Bench) -> Figures:
    """Many short runs of M/M/1."""
    yield from beside_simpy(bench, MODELS / "queue.yaml", (1000, 20_000), simpy_models.single_queue, (1000, 200))


@benchmark
def line(bench: Bench) -> Figures:
    """Twelve machines that block one another."""
    model = bench.write("line.yaml", networks.transfer_line(12, 3))
    yield from beside_simpy(bench, model, (2e6, 1), lambda shop: simpy_models.transfer_line(shop, 12, 3), (3e4, 1))


@benchmark
def network(bench: Bench) -> Figures:
    """A network of 1,000 stations with random routes."""
    model = bench.write("network.yaml", networks.open_network(1000))
    yield from beside_simpy(bench, model, (1e4, 1), lambda shop: simpy_models.open_network(shop, 1000), (150, 1))
