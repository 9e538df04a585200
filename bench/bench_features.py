"""What each feature of item flow costs, beside plain flow."""

from bench.harness import Bench, Figures, benchmark

ITEMS = 3_000_000


def one_queue(door: str = "", line: str = "", desk: str = "", top: str = "") -> str:
    """M/M/1 at a load of 0.8, with further properties."""
    return f"""
sluice: 1
variables: {{count: 0}}
run: {{replications: 1}}
{top}
elements:
  door: {{type: source, rate: 0.8, limit: {ITEMS}, {door}}}
  line: {{type: queue, {line}}}
  desk: {{type: server, time: exponential(1), {desk}}}
  done: {{type: sink}}
connect: [door -> line -> desk -> done]
"""


def nanoseconds(bench: Bench, text: str) -> float:
    """CPU time for each item that finishes, without loading."""
    model = bench.write("model.yaml", text)
    timing = bench.sluice("run", model, "--json", "--threads", 1, "--only", "done.entered")
    return 1e9 * (timing.cpu_seconds - bench.sluice("check", model).cpu_seconds) / timing.result("done.entered")


@benchmark
def features(bench: Bench) -> Figures:
    """Time per item through one queue and one server. Target: at most 3 times plain flow."""
    rank = "on_create: item.rank = item.id % 3"
    variants = {
        "plain": one_queue(),
        "a hook": one_queue(desk="on_exit: count += 1"),
        "an attribute": one_queue(door=rank),
        "a tally": one_queue(desk="""on_exit: 'record("age", item.age)'"""),
        "a valve on a variable": one_queue(line="release: count >= 0"),
        "a valve on the clock": one_queue(line="release: now % 100 < 95"),
        "priorities": one_queue(door=rank, line="priority: item.rank"),
        "patience": one_queue(line="patience: exponential(100)"),
        "a shift": one_queue(desk="capacity: staff", top="profiles: {staff: {steps: [[0, 1], [95, 0]], repeat: 100}}"),
        "a delayed message": one_queue(desk="on_exit: 'message(self, delay = 1)', on_message: count += 1"),
    }
    plain = 0.0
    for name, text in variants.items():
        cost = nanoseconds(bench, text)
        plain = plain or cost
        yield name, f"{cost:.0f} ns, {cost / plain:.1f} times plain"


def long_line(size: int) -> str:
    return f"""
sluice: 1
run: {{until: 2e6, replications: 1}}
elements:
  line: {{type: queue, initial: {size}, priority: poisson(5), patience: exponential({size} * 100)}}
  desk: {{type: server, time: exponential(1)}}
  again: {{type: source, rate: 1.01}}
  done: {{type: sink}}
connect: [again -> line -> desk -> done]
"""


def shared_valve(size: int) -> str:
    return f"""
sluice: 1
variables: {{wip: 0}}
run: {{until: 2e5, replications: 1}}
elements:
  stock: {{type: source, count: {size}, interarrival: 0, when_blocked: pause, release: wip < 5}}
  shop: {{type: delay, time: exponential(1), on_enter: wip += 1, on_exit: wip -= 1}}
  done: {{type: sink}}
connect: [stock -> shop -> done]
"""


def many_senders(size: int) -> str:
    return f"""
sluice: 1
run: {{until: 1e6, replications: 1}}
elements:
  door: {{type: source, count: {size}, rate: 2 / {size}, when_blocked: pause}}
  desk: {{type: server, time: exponential(1)}}
  done: {{type: sink}}
connect: [door -> desk -> done]
"""


def wide_server(size: int) -> str:
    return f"""
sluice: 1
run: {{until: 3e6, replications: 1}}
elements:
  door: {{type: source, rate: 1}}
  desk: {{type: server, capacity: {size}, time: exponential({size} * 0.9)}}
  done: {{type: sink}}
connect: [door -> desk -> done]
"""


@benchmark
def crowds(bench: Bench) -> Figures:
    """Time per item as one part of a model grows. Target: nearly constant."""
    for name, model, sizes in (
        ("priorities and patience, {:,} in line", long_line, (100, 1_000_000)),
        ("one valve, {:,} senders", shared_valve, (100, 10_000)),
        ("one server, {:,} senders", many_senders, (100, 10_000)),
        ("a server of {:,} places", wide_server, (100, 100_000)),
    ):
        for size in sizes:
            yield name.format(size), f"{nanoseconds(bench, model(size)):.0f} ns"
