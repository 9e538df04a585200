"""Queueing models beside SimPy and SystemC, on one thread.

Sluice is timed as a whole process with all its statistics. The others run for less time, and SimPy's start is left out.
"""

import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path

import simpy

from bench import networks, simpy_models
from bench.harness import MODELS, ROOT, Bench, Figures, benchmark, expect_near

Length = tuple[float, int]  # until, replications


def build_systemc(bench: Bench) -> Path:
    program = bench.scratch / "systemc_models"
    figures = {name: getattr(networks, name) for name in ("ARRIVAL_RATE", "LEAVING", "SERVERS", "STRIDES")}
    defines = [f"-D{name}={str(value).strip('()')}" for name, value in figures.items()]
    source = ROOT / "bench/systemc_models.cpp"
    # The library checks that it is used with the standard that it was built with.
    subprocess.run(["g++", "-std=c++17", "-O2", *defines, source, "-lsystemc", "-o", program], check=True)
    return program


def beside_peers(
    bench: Bench,
    model: Path,
    ours: Length,
    build: Callable[[simpy_models.Shop], None],
    theirs: Length,
    sink: str = "done",
    in_systemc: str | None = None,
) -> Figures:
    def run(length: Length) -> list[object]:
        return ["run", model, "--json", "--threads", 1, "--until", length[0], "--reps", length[1]]

    timing = bench.sluice(*run(ours))
    speed = timing.result(f"{sink}.throughput") * ours[0] * ours[1] / timing.cpu_seconds
    rounds = [simpy_models.measure(build, *theirs) for _ in range(bench.rounds)]
    their_speed = statistics.median(rate for rate, _ in rounds)
    expect_near("SimPy's flow time", rounds[0][1], bench.sluice(*run(theirs)).result(f"{sink}.flow_time.mean"), 0.1)

    yield "Sluice", f"{speed:,.0f} items a second"
    yield f"SimPy {simpy.__version__}", f"{their_speed:,.0f} items a second, 1/{speed / their_speed:.0f} of that"
    if in_systemc:
        until = ours[0] / 5
        timing = bench.time(build_systemc(bench), in_systemc, until)
        finished, flow_time = map(float, timing.output.split()[-2:])
        wanted = bench.sluice(*run((until, 1))).result(f"{sink}.flow_time.mean")
        expect_near("SystemC's flow time", flow_time, wanted, 0.05)
        their_speed = finished / timing.cpu_seconds
        yield "SystemC", f"{their_speed:,.0f} items a second, 1/{speed / their_speed:.1f} of that"


@benchmark
def queue(bench: Bench) -> Figures:
    """One long run of M/M/1."""
    yield from beside_peers(
        bench, MODELS / "queue.yaml", (2e7, 1), simpy_models.single_queue, (2e5, 1), in_systemc="queue"
    )


@benchmark
def replications(bench: Bench) -> Figures:
    """Many short runs of M/M/1."""
    yield from beside_peers(bench, MODELS / "queue.yaml", (1000, 20_000), simpy_models.single_queue, (1000, 200))


@benchmark
def line(bench: Bench) -> Figures:
    """Twelve machines that block one another."""
    model = bench.write("line.yaml", networks.transfer_line(12, 3))
    yield from beside_peers(
        bench, model, (2e6, 1), lambda shop: simpy_models.transfer_line(shop, 12, 3), (3e4, 1), in_systemc="line"
    )


@benchmark
def network(bench: Bench) -> Figures:
    """A network of 1,000 stations with random routes."""
    model = bench.write("network.yaml", networks.open_network(1000))
    yield from beside_peers(
        bench, model, (1e4, 1), lambda shop: simpy_models.open_network(shop, 1000), (150, 1), in_systemc="network"
    )
