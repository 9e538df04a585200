"""How time and memory follow the size of the job."""

from bench import networks
from bench.harness import MODELS, ROOT, Bench, Figures, benchmark

QUEUE = MODELS / "queue.yaml"


@benchmark
def startup(bench: Bench) -> Figures:
    """A small model, from the start of the process to its end."""
    yield "starter.yaml", f"{1000 * bench.sluice('run', ROOT / 'examples/starter.yaml').wall_seconds:.1f} ms"


@benchmark
def large(bench: Bench) -> Figures:
    """Loading and running networks of three elements a station."""
    for stations in (10_000, 100_000):
        model = bench.write("large.yaml", networks.open_network(stations))
        yield f"{stations:,} stations: load", f"{bench.sluice('check', model).wall_seconds:.2f} s"
        run = bench.sluice("run", model, "--until", 30)
        yield f"{stations:,} stations: run", f"{run.wall_seconds:.2f} s, {run.peak_megabytes:.0f} MB"


@benchmark
def memory(bench: Bench) -> Figures:
    """Peak memory against the length and the number of replications."""
    for until, count in ((10_000, 1), (10_000_000, 1), (20, 1000), (20, 1_000_000)):
        peak = bench.sluice("run", QUEUE, "--until", until, "--reps", count).peak_megabytes
        yield f"{count:,} of length {until:,}", f"{peak:.1f} MB"


@benchmark
def threads(bench: Bench) -> Figures:
    """The gain from a second thread."""
    for until, count in ((1000, 40_000), (1_000_000, 40)):
        one, two = (bench.sluice("run", QUEUE, "--until", until, "--reps", count, "--threads", n) for n in (1, 2))
        yield f"{count:,} of length {until:,}", f"{one.wall_seconds / two.wall_seconds:.2f} times as fast"


@benchmark
def files(bench: Bench) -> Figures:
    """Writing --records and --trace, the simulation included."""
    recording = QUEUE.read_text().replace("{type: sink}", """{type: sink, on_enter: 'record("age", item.age)'}""")
    model = bench.write("recording.yaml", recording)
    table = bench.scratch / "table.csv"
    for option, until in (("--records", 5e6), ("--trace", 1e6)):
        timing = bench.sluice("run", model, "--until", until, option, table)
        with table.open("rb") as rows:
            speed = sum(1 for _ in rows) / timing.wall_seconds
        yield option, f"{speed / 1e6:.1f} million rows a second, {timing.peak_megabytes:.0f} MB"
