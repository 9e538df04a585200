"""Snapshots on the command line."""

import json
from pathlib import Path

import pytest

SHOP = """
sluice: 1
parameters: {desks: 1, work: 3, closing: 500}
run: {until: 100, replications: 5}
elements:
  log:  {type: source, arrivals: log.csv}
  door: {type: source, interarrival: exponential(4)}
  line: {type: queue, on_exit: 'record("wait", item.age)'}
  desk: {type: server, capacity: desks, time: work}
  done: {type: sink}
connect: [log -> line, door -> line -> desk -> done]
watch: [desk.state]
"""


@pytest.fixture
def saved(shell):
    Path("shop.yaml").write_text(SHOP)
    Path("log.csv").write_text("Arrivals\n\ntime;size\n1,5;1\n70,5;2\n")
    return shell("sluice run shop.yaml --reps 1 --seed 9 --set work=3.5 --json --save-at 50 --save s.snap").stdout


def test_it_resumes_after_the_model_and_its_data_are_gone(shell, saved):
    assert shell("sluice run shop.yaml --reps 1 --seed 9 --set work=3.5 --json --records a.csv").stdout == saved
    shell("rm shop.yaml log.csv; sluice run --resume s.snap --save-at 80 --save later.snap")
    for file in "s.snap", "later.snap":
        assert shell(f"sluice run --resume {file} --json --records b.csv && cmp a.csv b.csv").stdout == saved


def test_a_run_saved_at_its_end_can_go_further(shell, saved):
    longer = shell("sluice run shop.yaml --reps 1 --until 300 --json").stdout
    shell("sluice run shop.yaml --reps 1 --save-at 100 --save end.snap")
    assert shell("sluice run --resume end.snap --until 300 --json").stdout == longer


def test_futures_share_the_past_and_not_the_future(shell, saved):
    def entered(options):
        return json.loads(shell(f"sluice run --resume s.snap --json {options}").stdout)["results"]["line.entered"]

    assert entered("--reps 6 --until 50")["half_width"] == 0
    assert entered("--reps 6")["half_width"] > 0
    assert entered("--reps 6 --threads 1") == entered("--reps 6 --threads 3") != entered("--reps 6 --seed 1")


def test_a_run_that_ended_early_resumes_but_does_not_fork(shell, saved):
    shell("sed -i 's/until: 100/stop_when: done.entered >= 3/' shop.yaml")
    done = shell("sluice run shop.yaml --reps 1 --json --save-at 900 --save s.snap")
    assert "before --save-at" in done.stderr
    assert shell("sluice run --resume s.snap --json").stdout == done.stdout
    for change in "--reps 2", "--set desks=2", "--seed 4":
        assert "had ended" in shell(f"sluice run --resume s.snap {change}", status=2).stderr


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("shop.yaml --save-at 5 --save x", "--reps 1"),
        ("shop.yaml --reps 1 --save x", "go together"),
        ("shop.yaml --reps 1 --save-at 101 --save x", "after the end"),
        ("shop.yaml --reps 1 --save-at 5 --save shop.yaml", "same file"),
        ("shop.yaml --resume s.snap", "leave out MODEL"),
        ("--resume shop.yaml", "shop.yaml: error: this is not a snapshot"),
        ("--resume s.snap --until 49", "before the snapshot's time of 50"),
        ("--resume s.snap --save-at 49 --save x", "before the snapshot's time of 50"),
        ("--resume s.snap --set dsks=2", "desks"),
        ("--resume <(head -c 100 s.snap)", "cut short"),
    ],
)
def test_mistakes_are_named(shell, saved, call, said):
    assert said in shell(f"sluice run {call}", status=2).stderr
    assert not Path("x").exists()
