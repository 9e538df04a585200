"""Movers, collisions and conveyors, on one thread."""

import math

from bench.harness import Bench, Figures, Timing, benchmark, expect_near

TEN_VEHICLES = """
sluice: 1
elements:
  cart: {type: mover, count: 10, speed: 2, load_time: 1, unload_time: 1, position: [3 * i, 0]}
  door: {type: source, count: 5, rate: 0.05, route: random, position: [8 * i, 0], pick_offset: [0, 1]}
  dock: {type: sink, count: 5, position: [8 * i, 20], place_offset: [0, -1]}
connect:
  - {from: "door[*]", to: "dock[*]", by: cart}
outputs:
  transports: sum(dock.entered)
"""


def crowded_floor(vehicles: int) -> str:
    """A vehicle for each 10 m square. Its docks lie in the squares beside its own, so its way crosses others'."""
    side = math.ceil(math.sqrt(vehicles))
    x, y = f"10 * (i % {side})", f"10 * floor(i / {side})"
    return f"""
sluice: 1
variables: {{contacts: 0}}
elements:
  cart:
    type: mover
    count: {vehicles}
    speed: 2
    acceleration: 1
    load_time: 1
    position: [{x}, {y}]
    spheres: [{{radius: 0.75}}]
    on_collision: contacts += 1
  door: {{type: source, count: {vehicles}, rate: 0.03, route: random, position: [{x}, {y}]}}
  east: {{type: sink, count: {vehicles}, position: [{x} + 14, {y} + 5]}}
  north: {{type: sink, count: {vehicles}, position: [{x} - 5, {y} + 14]}}
connect:
  - {{from: "door[i]", to: "east[i]", by: "cart[i]"}}
  - {{from: "door[i]", to: "north[i]", by: "cart[i]"}}
outputs:
  transports: sum(east.entered) + sum(north.entered)
"""


def belt_holding(items: int) -> str:
    """An item comes each time unit on average and stays for `items`, so that is how many are on the belt."""
    return f"""
sluice: 1
elements:
  door: {{type: source, rate: 1}}
  belt: {{type: conveyor, length: {items}, speed: 1, item_length: 0.5}}
  done: {{type: sink}}
connect: [door -> belt -> done]
"""


def run_once(bench: Bench, text: str, until: float) -> Timing:
    return bench.sluice("run", bench.write("space.yaml", text), "--json", "--threads", 1, "--reps", 1, "--until", until)


@benchmark
def transports(bench: Bench) -> Figures:
    """Ten vehicles, the nearest of which takes each item: travel, offset, load, travel, offset, unload."""
    until = 1e7
    timing = run_once(bench, TEN_VEHICLES, until)
    expect_near("the transports", timing.result("transports"), 0.25 * until, 0.01)
    yield "speed", f"{timing.result('transports') / timing.cpu_seconds:,.0f} transports a second (target: 2,000,000)"


@benchmark
def collisions(bench: Bench) -> Figures:
    """Accelerating vehicles with spheres, at one density."""
    count = 200_000
    costs = []
    for vehicles in (10, 1000):
        timing = run_once(bench, crowded_floor(vehicles), count / 0.03 / vehicles)
        done = timing.result("transports")
        expect_near("the transports", done, count, 0.02)
        costs.append(timing.cpu_seconds / done)
        contacts = timing.result("contacts.final") / 2 / done
        yield f"{vehicles:,} vehicles", f"{costs[-1] * 1e6:.2f} µs and {contacts:.2f} contacts a transport"
    yield "ratio", f"{costs[1] / costs[0]:.2f} (target: at most 5)"


@benchmark
def conveyor(bench: Bench) -> Figures:
    """The cost of an item on a short belt and on a long one."""
    costs = []
    for items in (10, 10_000):
        timing = run_once(bench, belt_holding(items), 5e6)
        expect_near("the belt's content", timing.result("belt.content.mean"), items, 0.01)
        costs.append(timing.cpu_seconds / timing.result("done.entered"))
        yield f"{items:,} on the belt", f"{costs[-1] * 1e9:.0f} ns an item"
    yield "ratio", f"{costs[1] / costs[0]:.2f} (target: 1)"
