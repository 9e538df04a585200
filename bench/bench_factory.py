"""The factory library: the two examples beside SimPy, and what each feature costs beside plain flow."""

from bench import simpy_factory
from bench.bench_queues import beside_peers
from bench.harness import ROOT, Bench, Figures, benchmark
from bench.simpy_factory import DAY

FEATURES = {
    "plain": "",
    "needs": ", needs: {crew: 1}",
    "pre-emption": ", needs: {urgent_crew: 1}, priority: item.id % 2",
    "setup": ", setup: 0.01, setup_by: floor(item.id / 10) % 3",
    "breakdowns": ", breakdowns: [{uptime: exponential(20), repair: 0.1, basis: busy}]",
    "processor sharing": ", processors: places",
}


@benchmark
def emergency_department(bench: Bench) -> Figures:
    """The emergency department example. Target: 100 times SimPy."""
    model = ROOT / "examples/emergency_department.yaml"
    twin = simpy_factory.emergency_department
    yield from beside_peers(bench, model, (2000 * DAY, 2), twin, (140 * DAY, 1), "discharged")


@benchmark
def assembly_plant(bench: Bench) -> Figures:
    """The assembly plant example. Target: 100 times SimPy."""
    model = ROOT / "examples/assembly_plant.yaml"
    yield from beside_peers(bench, model, (300 * DAY, 2), simpy_factory.assembly_plant, (10 * DAY, 1), "shipped")


@benchmark
def server_features(bench: Bench) -> Figures:
    """Time per item with each feature of a server, for 2 and for 100,000 places. Target: about 3 times plain."""
    for places in (2, 100_000):
        plain = 0.0
        for feature, properties in FEATURES.items():
            model = bench.write(
                "feature.yaml",
                f"sluice: 1\nparameters: {{places: {places}}}\nrun: {{replications: 1}}\nelements:\n"
                "  crew: {type: resource, capacity: places}\n"
                "  urgent_crew: {type: resource, capacity: places, preempt: resume}\n"
                "  door: {type: source, rate: 0.8 * places, limit: 500000}\n"
                "  line: {type: queue}\n"
                f"  desk: {{type: server, capacity: 2 * places, time: exponential(1){properties}}}\n"
                "  done: {type: sink}\n"
                "connect: [door -> line -> desk -> done]\n",
            )
            seconds = bench.sluice("run", model, "--json", "--threads", 1).cpu_seconds
            plain = plain or seconds
            yield f"{feature}, {places:,}", f"{seconds * 2000:.0f} ns, {seconds / plain:.1f} times plain"
