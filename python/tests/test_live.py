from pathlib import Path

import pandas as pd
import pytest
import sluice

BANK = Path(__file__).parents[2] / "examples/bank.yaml"
GATE = """
sluice: 1
parameters: {work: 1}
variables: {open: 0, weights: [1, 2]}
run: {until: 20}
elements:
  door: {type: source, interarrival: 2}
  line: {type: queue, release: open == 1}
  desk: {type: server, time: work}
  done: {type: sink, on_enter: 'record("weight", weights[1])'}
connect: [door -> line -> desk -> done]
"""


def test_variables_act_at_once():
    run = sluice.loads(GATE).start(records=True)
    assert run.advance(7) and (run.now, run["line.content"], run["weights"]) == (7, 3, [1, 2])
    run["open"], run["weights"] = 1, (5, 6)
    run.advance(by="2 s")
    assert run.take_records()[["time", "value"]].values.tolist() == [[8, 6], [9, 6]]
    run.stop("desk", "lunch")
    assert run.step() and (run.now, run["desk.state"], run.results()["done.entered"]) == (10, "lunch", 2)
    run.resume("desk")
    assert not run.advance() and run.over and run.now == 20


def test_mistakes_leave_the_run_as_it_was():
    run = sluice.loads(GATE).start()
    run.advance(5)
    with pytest.raises(sluice.ModelError, match="did you mean 'open'"):
        run["opne"] = 1
    with pytest.raises(sluice.ModelError, match="single value"):
        run["open"] = [1]
    with pytest.raises(KeyError):
        run["line.contents"]
    with pytest.raises(ValueError, match="past"):
        run.advance(4)
    with pytest.raises(sluice.ModelError, match="does not fit"):
        run.restore(sluice.load(BANK).start().snapshot())
    assert (run.now, run["line.content"]) == (5, 2)


def test_stepping_forking_and_rewinding_change_nothing():
    model = sluice.load(BANK)
    whole = pd.Series({name: each.mean for name, each in model.run(reps=1).items()})
    run = model.start()
    for _ in range(50):
        run.step()
    run.advance("4 h")
    noon, twin, other = run.snapshot(), run.fork(), run.fork(seed=2)
    run.advance()
    run.restore(noon)
    for each in run, twin, other:
        each.advance()
        assert pd.Series(each.results()).equals(whole) == (each is not other)


def test_a_change_that_has_not_settled_is_saved():
    run = sluice.loads(GATE).start()
    run.advance(7)
    run["open"] = 1
    fork = run.fork({"work": 0.25})
    fork.advance(7.75)
    assert (fork["done.entered"], run["done.entered"]) == (3, 0)


def test_snapshots_pass_to_and_from_the_command_line(shell):
    whole = shell(f"sluice run {BANK} --reps 1 --json --save-at '3 h' --save theirs.snap").stdout
    run = sluice.load(BANK).start()
    run.advance(100)
    run.save("ours.snap")
    assert shell("sluice run --resume ours.snap --json").stdout == whole
    snapshot = sluice.load_snapshot("theirs.snap")
    assert snapshot.time == 180 and snapshot.run().to_json() == whole
    futures = shell("sluice run --resume theirs.snap --set extra_tellers=1 --reps 3 --json").stdout
    assert snapshot.run({"extra_tellers": 1}, reps=3).to_json() == futures


def test_a_snapshot_holds_tables_that_were_frames(shell):
    times = pd.to_datetime(["2024-03-01 09:00", "2024-03-01 10:00"]).tz_localize("Asia/Kolkata")
    door = {"type": "source", "arrivals": pd.DataFrame({"time": times, "size": [0.1, 2], "kind": ["a", "b"]})}
    done = {"type": "sink", "split_by": "item.kind", "on_enter": 'record("size", item.size * now)'}
    elements = {"door": door, "done": done}
    model = sluice.from_dict({"run": {"start": "2024-03-01"}, "elements": elements, "connect": ["door -> done"]})
    model.start().save("start.snap")
    assert shell("sluice run --resume start.snap --json").stdout == model.run().to_json()
