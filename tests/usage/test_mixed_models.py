"""Laws that hold in random models of every element family. SLUICE_SEEDS=FIRST:END tries other seeds."""

import csv
import json
import os
import random
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

import pytest
from mixed_model import CURVE, LINES, Entry, MixedModel

SEEDS = range(*map(int, os.environ.get("SLUICE_SEEDS", "0:20").split(":")))
UNTIL = 120
Results = dict[str, Any]


class Trial:
    """One random model, and its results when nothing is varied."""

    def __init__(self, seed: int, program: Path, folder: Path) -> None:
        self.seed, self.program, self.folder = seed, program, folder
        self.model = MixedModel(seed)
        (folder / "curve.csv").write_text(CURVE)
        self.plain = self.run(self.model.file())

    def call(self, *arguments: str) -> Results:
        command = [str(self.program), "run", "--json", *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
        return {name: result["mean"] for name, result in json.loads(done.stdout)["results"].items()}

    def run(self, file: Entry, *options: str) -> Results:
        (self.folder / "model.yaml").write_text(json.dumps(file, indent=1))
        return self.call("model.yaml", *options)

    def named(self, *kinds: str) -> list[str]:
        return [name for name, entry in self.model.elements.items() if entry["type"] in kinds]

    def assert_unchanged(self, results: Results) -> None:
        assert {name: (was, results[name]) for name, was in self.plain.items() if results[name] != was} == {}


@pytest.fixture(scope="module", params=SEEDS)
def trial(request, build, tmp_path_factory):
    return Trial(request.param, build / "sluice", tmp_path_factory.mktemp("mixed"))


@pytest.mark.parametrize("clock", [{}, {"dt": "30 s"}])
def test_every_item_comes_out_and_returns_what_it_held(trial, clock):
    file = trial.model.file(until="100 h", stop_when="gone >= 30", **clock)
    file["outputs"] = {"held": "crew.in_use + tool.in_use + bed.in_use"}
    results = trial.run(file)
    assert (results["door.created"], results["gone.final"], results["held"]) == (30, 30, 0)


def test_water_is_conserved(trial):
    results = trial.plain
    for name in "land", "weir", "reach":
        assert abs(results[f"{name}.balance.error"] or 0) < 1e-9
    assert results["tank.poured.final"] - results["tank.drawn.final"] == pytest.approx(results["tank.level.final"])
    if not trial.model.stopped & {"sky", "land", "weir", "pond"}:
        cubic_metres = 100 * results["land.balance.outflow"]
        assert results["weir.balance.inflow"] == pytest.approx(cubic_metres)
        assert results["pond.volume.final"] == pytest.approx(results["weir.balance.loss"])


def test_shares_of_time_add_up(trial):
    results = trial.run(trial.model.file(warmup="17 min"))

    def total(prefix):
        return sum(value for name, value in results.items() if name.startswith(prefix))

    for name in trial.named("server", "resource", "mover", "conveyor"):
        assert total(f"{name}.state.") == pytest.approx(1), name
        assert 0 <= (results.get(f"{name}.utilization") or 0) <= 1 + 1e-12, name
    for name in trial.named("mover"):
        assert total(f"{name}.activity.") == pytest.approx(results[f"{name}.state.busy"]), name


def test_a_warm_up_cuts_the_run_in_two(trial):
    cut = 41.0625  # Between events, which would count on both sides.
    first, second = trial.run(trial.model.file(until=cut)), trial.run(trial.model.file(warmup=cut))
    for name, whole in trial.plain.items():
        before, after = first.get(name, 0), second.get(name, 0)
        if re.search(r"\.(entered|exited|refused|reneged|granted|interrupted|breakdowns|setups|distance)$", name):
            assert before + after == pytest.approx(whole), name
        elif re.search(r"\.(state\.|activity\.|(content|heat|level)\.mean)", name):
            assert before * cut + after * (UNTIL - cut) == pytest.approx(whole * UNTIL), name


def test_littles_law_holds_and_tracing_changes_nothing(trial):
    trial.assert_unchanged(trial.run(trial.model.file(), "--trace", "trace.csv"))
    inside: dict[str, tuple[str, float]] = {}
    stays = defaultdict(list)
    for row in csv.DictReader((trial.folder / "trace.csv").read_text().splitlines()):
        if row["event"] in ("created", "entered"):
            assert row["item"] not in inside, row
            inside[row["item"]] = row["element"], float(row["time"])
        elif row["event"] in ("left", "refused"):
            place, since = inside.pop(row["item"])
            assert place == row["element"], row
            stays[place].append(float(row["time"]) - since)
    for name in trial.named(*LINES, "mover"):
        unfinished = [UNTIL - since for place, since in inside.values() if place == name]
        assert trial.plain[f"{name}.content.final"] == len(unfinished), name
        assert trial.plain[f"{name}.content.mean"] * UNTIL == pytest.approx(sum(stays[name] + unfinished)), name
        if (
            stays[name]
            and not trial.plain.get(f"{name}.refused")
            and name not in trial.named("batch", "combine", "split")
        ):
            assert trial.plain[f"{name}.stay.mean"] == pytest.approx(sum(stays[name]) / len(stays[name])), name


def test_the_order_of_elements_changes_nothing(trial):
    file = trial.model.file()
    file["elements"] = dict(random.Random(trial.seed).sample(list(file["elements"].items()), len(file["elements"])))
    trial.assert_unchanged(trial.run(file))


def test_an_unconnected_part_changes_nothing(trial):
    file = trial.model.file()
    file["elements"] |= {
        "a_tick": {"type": "source", "interarrival": "30 s"},
        "a_desk": {"type": "server", "time": "exponential(1)", "needs": {"a_clerk": 1}},
        "a_clerk": {"type": "resource"},
        "a_end": {"type": "sink"},
    }
    file["connect"].insert(0, "a_tick -> a_desk -> a_end")
    trial.assert_unchanged(trial.run(file))


def test_open_valves_change_nothing(trial):
    file = trial.model.file()
    for name in trial.named(*LINES):
        if name not in trial.model.loop_heads:  # In a loop, a valve may change which of two tied moves is first.
            file["elements"][name] = {"release": "gone >= 0", **file["elements"][name]}
    trial.assert_unchanged(trial.run(file))


def test_watching_and_the_control_of_steps_change_nothing(trial):
    file = trial.model.file(control="sync")
    file["watch"] = ["reach.outflow", "cart.location.x", "crew.in_use", {"value": "oven.heat", "every": "70 s"}]
    trial.assert_unchanged(trial.run(file, "--records", "records.csv"))


def test_saving_and_resuming_change_nothing(trial):
    time = random.Random(trial.seed).randrange(2 * UNTIL) / 2
    trial.assert_unchanged(trial.run(trial.model.file(), "--save-at", str(time), "--save", "saved"))
    trial.assert_unchanged(trial.call("--resume", "saved"))


def test_threads_change_nothing(trial):
    one, three = (trial.run(trial.model.file(replications=3), "--threads", count) for count in "13")
    assert one == three


def test_the_time_unit_only_scales_results(trial):
    in_seconds = trial.run(trial.model.file() | {"time_unit": "s"})
    for name, value in trial.plain.items():
        scale = 60 if {"stay", "flow_time", "wait", "peak_time"} & set(name.split(".")) else 1
        scale = 1 / 60 if name.endswith("throughput") else scale
        slack = 0.01 if name.split(".")[-1] in ("p50", "p90", "p95", "p99") else 1e-5
        assert in_seconds[name] == (value and pytest.approx(value * scale, rel=slack, abs=1e-5)), name
