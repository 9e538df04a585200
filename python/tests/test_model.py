import datetime
import math
import os
import pickle
import signal
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sluice

BANK = Path(__file__).parents[2] / "examples/bank.yaml"
ENDLESS = """
sluice: 1
run: {until: 1e9}
elements: {door: {type: source, interarrival: exponential(0.001)}, done: {type: sink}}
connect: [door -> done]
"""


def replay(arrivals, **run):
    door = {"type": "source", "arrivals": arrivals}
    done = {"type": "sink", "on_enter": 'record("size", item.size)'}
    return {"time_unit": "min", "run": run, "elements": {"door": door, "done": done}, "connect": ["door -> done"]}


def test_everything_equals_the_command_line(shell):
    options = f"{BANK} --reps 3 --seed 7 --set extra_tellers=1 --until '5 h'"
    results = sluice.load(BANK).run({"extra_tellers": 1}, reps=3, seed=7, until="5 h", records=True, trace=True)
    assert results.to_json() == shell(f"sluice run {options} --json --records r.csv --trace t.csv").stdout
    assert repr(results) == shell(f"sluice run {options}").stdout
    for frame, file in [(results.records, "r.csv"), (results.trace, "t.csv")]:
        written = pd.read_csv(file)
        pd.testing.assert_frame_equal(frame.astype(written.dtypes), written, atol=1e-9, rtol=0)
    assert results["wait.mean"]._asdict() == results.data["results"]["wait.mean"]
    assert list(results) == list(results.table.index) == list(results.data["results"])


def test_a_dict_and_text_give_the_same_model():
    text = """
    sluice: 1
    parameters: {gap: 2, wider: gap * 2, kinds: ["a, b", "é"]}
    run: {until: 40}
    elements:
      door: {type: source, interarrival: wider, limit: inf}
      done: {type: sink, on_enter: 'record("n", 1 if kinds[1] == "é" else 0)'}
    connect: [door -> done]
    """
    model = {
        "parameters": {"gap": np.int64(2), "wider": "gap * 2", "kinds": ["a, b", "é"]},
        "run": {"until": datetime.timedelta(seconds=40)},
        "elements": {
            "door": {"type": "source", "interarrival": "wider", "limit": math.inf},
            "done": {"type": "sink", "on_enter": 'record("n", 1 if kinds[1] == "é" else 0)'},
        },
        "connect": ["door -> done"],
    }
    assert sluice.from_dict(model).run().to_json() == sluice.loads(text).run().to_json()
    assert sluice.from_dict(model).run({"gap": np.float32(0.5)})["n.sum"].mean == 40
    assert sluice.from_dict(model).parameters == {"gap": 2, "wider": 4, "kinds": None}


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
@pytest.mark.parametrize("indexed", [False, True])
def test_a_frame_of_dates_gives_the_arrivals(zone, indexed):
    times = pd.to_datetime(["2024-03-01 08:30", "2024-03-01 09:00"]).tz_localize(zone)
    frame = pd.DataFrame({"size": [3, 4]}, index=times) if indexed else pd.DataFrame({"time": times, "size": [3, 4]})
    records = sluice.from_dict(replay(frame, start=datetime.datetime(2024, 3, 1, 8))).run(records=True).records
    assert records[["time", "value"]].values.tolist() == [[30, 3], [60, 4]]
    assert list(records["date"]) == list(times.tz_localize(None))


def test_a_frame_stands_in_for_a_file(tmp_path):
    (tmp_path / "log.csv").write_text("time,size\n1,1\n")
    model = sluice.from_dict(replay("log.csv"), folder=tmp_path)
    frame = pd.DataFrame({"time": np.arange(10.0), "size": np.arange(10)})[::2]
    assert model.replace(tables={"log.csv": frame}).run()["size.sum"].mean == 20
    assert model.run()["size.sum"].mean == 1
    with pytest.raises(sluice.ModelError, match=r"no table 'lag.csv'"):
        model.replace(tables={"lag.csv": frame})
    with pytest.raises(sluice.ModelError, match="row 2"):
        model.replace(tables={"log.csv": pd.DataFrame({"time": [1, None], "size": [1, 2]})})


def test_watched_text_has_its_own_column():
    model = replay([{"time": 1, "size": 1}]) | {"watch": ["done.state", "done.entered"]}
    records = sluice.from_dict(model).run(records=True).records.set_index("name")
    assert records.loc["done.state", "text"] == "idle"
    assert records.loc["done.entered", "value"].tolist() == [0, 1]


def test_a_run_with_no_records_gives_an_empty_table():
    assert sluice.loads(ENDLESS).run(until=0, reps=1, records=True).records.shape == (0, 4)


def test_errors_have_the_command_lines_text_and_place(shell):
    Path("m.yaml").write_text(ENDLESS.replace("interarrival", "interarival"))
    with pytest.raises(sluice.ModelError) as caught:
        sluice.load("m.yaml")
    error = pickle.loads(pickle.dumps(caught.value))
    assert f"{error}\n" == shell("sluice run m.yaml", status=2).stderr
    assert (error.file, error.line, error.column) == ("m.yaml", 4, 33)

    Path("m.yaml").write_text(ENDLESS.replace("exponential(0.001)", "2 - now * 2"))
    with pytest.raises(sluice.RunError) as failed:
        sluice.load("m.yaml").run(seed=5)
    assert f"{failed.value}\n" == shell("sluice run m.yaml --seed 5", status=3).stderr
    assert (failed.value.time, failed.value.elements, failed.value.seed) == (2, ["door"], 5)


@pytest.mark.parametrize("options", [{"reps": 0}, {"seed": -1}, {"reps": 1.5}, {"extra_tellers": 1}])
def test_bad_options_are_named(options):
    with pytest.raises((TypeError, ValueError)):
        sluice.load(BANK).run(**options)


@pytest.mark.parametrize("job", [lambda model: model.run(threads=2), lambda model: model.start().advance()])
def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_job(job):
    model = sluice.loads(ENDLESS)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        job(model)
    signal.signal(signal.SIGINT, before)
    assert model.run(until=1, reps=1)["done.entered"].mean > 0


def test_a_notebook_gets_a_table_and_charts_in_which_text_stays_text():
    model = replay([{"time": 1, "size": 1}, {"time": 2, "size": 3}]) | {"outputs": {"<script>": 1}}
    shown = sluice.from_dict(model).run(charts=True)._repr_html_()
    assert "<table" in shown and "<img" in shown
    assert "&lt;script&gt;" in shown and "<script>" not in shown
