"""Sweeps on threads and on ranks, and the calibration of a river."""

import csv
import json
import math
import os
import random
import shutil

from bench.harness import MODELS, Bench, Figures, benchmark, expect_near

RIVER = """sluice: 1
time_unit: d
parameters: {x1: 700, x2: 0, x3: 60, x4: 4}
run: {until: 3653, warmup: 365}
elements:
  weather:
    type: series
    file: river.csv
    time: day
    columns:
      rain: {column: rain, kind: total, unit: mm}
      pet: {column: pet, kind: total, unit: mm}
      flow: {column: flow, kind: total, unit: mm}
  basin: {type: gr4j, x1: x1, x2: x2, x3: x3, x4: x4}
  fit: {type: score}
connect:
  - weather.rain -> basin.rain
  - weather.pet -> basin.pet
  - weather.flow -> fit.observed
  - basin.flow -> fit.simulated
watch: [basin.flow]
"""


@benchmark
def parallel(bench: Bench) -> Figures:
    """A sweep on two threads and on two ranks, against one. It needs two idle cores."""
    text = (MODELS / "queue.yaml").read_text().replace("rate: 0.8", "rate: load")
    model = bench.write("queue.yaml", text + "parameters: {load: 0.8}\n")
    sweep = [
        "sweep",
        model,
        "--vary",
        "load=0.5..0.85:0.05",
        "--reps",
        10,
        "--json",
        "--journal",
        bench.scratch / "kept",
    ]
    brief = Bench(bench.program, bench.scratch, min(bench.rounds, 2))
    one, two = (brief.sluice(*sweep, "--until", 800_000, "--threads", threads) for threads in (1, 2))
    yield "two threads", f"{one.wall_seconds / two.wall_seconds:.2f} times one (target: 1.8)"

    program = bench.program.with_name("sluice-mpi")
    if not program.exists() or not shutil.which("mpirun"):
        yield "two ranks", "not measured, since sluice-mpi is not built"
        return
    mpirun = [
        "mpirun",
        "--use-hwthread-cpus",
        *(["--allow-run-as-root"] if os.geteuid() == 0 else []),
        "-n",
        2,
        program,
    ]
    ranks = brief.time(*mpirun, *sweep, "--until", 800_000, "--threads", 1)
    start = brief.time(*mpirun, *sweep, "--until", 1, "--threads", 1).wall_seconds
    if not one.output == two.output == ranks.output:
        raise SystemExit("the outputs differ")
    yield "starting MPI", f"{start:.2f} s"
    yield "two ranks, once started", f"{one.wall_seconds / (ranks.wall_seconds - start):.2f} times one (target: 1.8)"
    whole = one.wall_seconds / ranks.wall_seconds
    yield "two ranks, with the start", f"{whole:.2f} times one, on {one.wall_seconds:.1f} s of work"


@benchmark
def calibration(bench: Bench) -> Figures:
    """Four parameters of GR4J from ten years of a made-up river, whose gauge errs by a tenth."""
    chance = random.Random(1)
    days = range(3655)
    rain = [chance.expovariate(1 / 7) if chance.random() < 0.45 else 0 for _ in days]
    pet = [2 - 1.7 * math.cos(2 * math.pi * day / 365.25) for day in days]

    def write_river(flows: dict[int, float]) -> None:
        rows = (f"{day},{rain[day]:.1f},{pet[day]:.1f},{flows.get(day, 1):.3f}\n" for day in days)
        bench.write("river.csv", "day,rain,pet,flow\n" + "".join(rows))

    write_river({})
    model, records = bench.write("river.yaml", RIVER), bench.scratch / "records.csv"
    truth = ["--set", "x1=300", "--set", "x2=-1", "--set", "x3=200", "--set", "x4=1.7"]
    bench.sluice("run", model, *truth, "--records", records)
    with records.open() as file:
        write_river({int(row["time"]): float(row["value"]) * chance.gauss(1, 0.1) for row in csv.DictReader(file)})

    ranges = [word for one in ("x1=10..2500", "x2=-5..5", "x3=10..1000", "x4=0.5..10") for word in ("--vary", one)]
    timing = bench.sluice("optimize", model, "--maximize", "fit.nse", *ranges, "--json")
    found = json.loads(timing.output)
    expect_near("NSE", found["objective"], bench.sluice("run", model, *truth, "--json").result("fit.nse"), 1e-3)
    yield "whole process", f"{timing.wall_seconds:.3f} s for {found['trials']} trials (target: 0.1 s)"
