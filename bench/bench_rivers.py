"""Stepped elements: the speed of one catchment, and the size of a river network."""

import random

from bench.harness import Bench, Figures, benchmark, expect_near

DAYS = 7305

CATCHMENT = f"""
sluice: 1
time_unit: d
run: {{until: {DAYS}}}
elements:
  weather:
    type: series
    file: weather.csv
    columns: {{rain: {{kind: total, unit: mm}}, pet: {{kind: total, unit: mm}}}}
  basin: {{type: gr4j, x1: 300, x2: -0.5, x3: 120, x4: 1.7}}
connect:
  - weather.rain -> basin.rain
  - weather.pet -> basin.pet
"""


def river_network(reaches: int) -> str:
    """A chain of hourly reaches below a spring that floods every ten days."""
    return f"""
sluice: 1
time_unit: h
run: {{until: 1000}}
elements:
  spring: {{type: stepper, step: 1, outputs: [flow], on_step: "send(flow, 20 - 10 * cos(2 * pi * now / 240))"}}
  reach: {{type: muskingum, count: {reaches}, step: 1, k: 1 + i % 3 / 4, x: 0.2}}
connect:
  - spring -> reach[0]
  - reach[i] -> reach[i + 1]
"""


@benchmark
def gr4j(bench: Bench) -> Figures:
    """Twenty years of GR4J again and again on one core, links and water balance included."""
    draw = random.Random(1)
    rain = [round(draw.expovariate(1 / 6), 1) if draw.random() < 0.5 else 0.0 for _ in range(DAYS)]
    rows = (f"{day},{rain[day]},{draw.uniform(0.2, 3.5):.1f}\n" for day in range(DAYS))
    bench.write("weather.csv", "time,rain,pet\n" + "".join(rows))
    replications = 5000
    model = bench.write("catchment.yaml", CATCHMENT)
    timing = bench.sluice("run", model, "--reps", replications, "--threads", 1, "--json")
    expect_near("the rain that reached the basin", timing.result("basin.balance.inflow"), sum(rain), 1e-9)
    yield "days a second (target: 30 million)", f"{DAYS * replications / timing.wall_seconds / 1e6:.1f} million"


@benchmark
def reaches(bench: Bench) -> Figures:
    """A river network: time should follow its size, and memory should not follow the length of the run."""
    for count, hours in ((1000, 2400), (10_000, 2400), (10_000, 9600)):
        model = bench.write("network.yaml", river_network(count))
        timing = bench.sluice("run", model, "--until", hours, "--only", "reach[0].*", "--json")
        expect_near("the spring's volume", timing.result("reach[0].balance.inflow"), 20 * hours, 1e-9)
        each = 1e9 * timing.wall_seconds / (count * hours)
        yield f"{count:,} reaches, {hours:,} steps", f"{each:.0f} ns a step, {timing.peak_megabytes:.0f} MB"
