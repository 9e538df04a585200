"""Input past a limit is refused under a cap on memory and time, and a failed write loses nothing."""

from pathlib import Path

import pytest

CAPPED = "ulimit -v 2000000; timeout 60 sluice"
LINE = """
sluice: 1
variables: {x: 0, xs: [1]}
run: {until: 1e8, replications: 1}
elements:
  door: {type: source, interarrival: 1, on_create: 'record("x", x)'}
  line: {type: queue, on_message: x = 1}
connect: [door -> line]
"""
DOUBLING = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(50))


def running(script):
    return LINE.replace('record("x", x)', script)


PAST_A_LIMIT = {
    "nesting": ("a: " + "[" * 100_000, 2, "limit of 64"),
    "aliases": (DOUBLING, 2, "aliases expand"),
    "arrays": (LINE.replace("type: queue", "type: queue, count: 1e12"), 2, "limit of 2000000"),
    "brackets": (running("x = " + "(" * 100_000), 2, "more than 64 deep"),
    "loops": (running("for i in range(1e6) { for j in range(1e6) { x += 1 } }"), 3, "10000000 times"),
    "one list": (running("xs = range(now * 1e12)"), 3, "10000000 entries"),
    "lists on items": (running("item.big = repeat(now, 1e6)"), 3, "lists in the model take more"),
    "lists in messages": (running("message(line, repeat(now, 1e6))"), 3, "lists handed on"),
    "items": (LINE.replace("interarrival: 1,", "rate: 1000,"), 3, "more than 10000000 items"),
    "a saturated source": (LINE.replace("interarrival: 1,", "interarrival: 0, when_blocked: pause,"), 3, "a million"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_model_past_a_limit_is_refused(shell, limit):
    text, status, said = PAST_A_LIMIT[limit]
    Path("m.yaml").write_text(text)
    assert said in shell(f"{CAPPED} run m.yaml", status=status).stderr


@pytest.mark.parametrize("command", ["run", "fit", "run --resume"])
def test_a_huge_file_is_refused_unread(shell, command):
    assert "larger than the limit" in shell(f"truncate -s 5G huge; {CAPPED} {command} huge", status=2).stderr


def test_lists_in_messages_are_freed_between_replications(shell):
    Path("m.yaml").write_text(running("message(line, repeat(uniform(0, 1), 1e5))"))
    shell("ulimit -v 200000; sluice run m.yaml --until 10 --reps 40 --threads 1")


@pytest.mark.parametrize("option", ["--records", "--trace", "--report", "--save-at 2000 --save"])
def test_a_full_disk_is_a_failure_and_keeps_the_old_file(shell, option):
    Path("m.yaml").write_text(LINE)
    Path("old").write_text("old")
    command = f"sluice run m.yaml --until 2000 {option}"
    assert "No space left" in shell(f"{command} /dev/full", status=1).stderr
    assert "cannot write old" in shell(f"ulimit -f 1; {command} old", status=1).stderr
    assert Path("old").read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == ["m.yaml", "old"]


def test_a_kill_in_mid_write_keeps_the_old_file(shell):
    Path("m.yaml").write_text(LINE.replace("queue, on_message: x = 1", "sink"))
    Path("old").write_text("old")
    wait_for_rows = 'until [ -n "$(find . -name "*.part" -size +8)" ]; do kill -0 $!; done'
    shell(f"sluice run m.yaml --records old & {wait_for_rows}; kill -9 $!; wait $!", status=137)
    assert Path("old").read_text() == "old"
