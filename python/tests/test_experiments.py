from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sluice

BANK = Path(__file__).parents[2] / "examples/bank.yaml"
BOWL = """
sluice: 1
parameters: {x: 0, n: 1}
elements: {door: {type: source, times: [n]}, done: {type: sink}}
connect: [door -> done]
outputs: {height: (x - 1.25) ^ 2 + (n - 3) ^ 2}
"""


def test_a_sweep_equals_the_command_line(shell):
    sweep = sluice.load(BANK).sweep({"extra_tellers": range(2)}, reps=2)
    assert sweep.to_json() == shell(f"sluice sweep {BANK} --vary extra_tellers=0,1 --reps 2 --json").stdout
    alone = sluice.load(BANK).run({"extra_tellers": 1}, reps=2)["wait.mean"]
    assert (sweep.table["wait.mean"][1], sweep.half_widths["wait.mean"][1]) == alone
    assert "<img" in sweep._repr_html_()


def test_scenarios_come_from_a_frame_and_failures_are_told():
    with pytest.warns(sluice.ModelWarning, match="scenario 2"):
        sweep = sluice.loads(BOWL).sweep(scenarios=pd.DataFrame({"x": [1.25, 0], "n": [5, -1]}))
    assert sweep.table["height"].fillna(-1).tolist() == [4, -1]


def test_a_search_equals_the_command_line(shell):
    Path("bowl.yaml").write_text(BOWL)
    optimum = sluice.load("bowl.yaml").optimize({"x": slice(0, 4), "n": slice(1, 6, 1)}, minimize="height")
    assert optimum.best == {"x": pytest.approx(1.25, abs=1e-3), "n": 3}
    assert optimum.results["height"].mean == optimum.objective == optimum.model.run()["height"].mean
    call = "sluice optimize bowl.yaml --vary x=0..4 --vary n=1..6:1 --minimize height --json"
    assert optimum.to_json() == shell(call).stdout


def test_a_fit_equals_the_command_line(shell):
    values = np.random.default_rng(1).exponential(4, 500)
    pd.DataFrame({"time": values}).to_csv("times.csv", index=False)
    assert sluice.fit("times.csv").to_json() == shell("sluice fit times.csv --json").stdout
    fit = sluice.fit(values)
    assert fit.expression == sluice.fit("times.csv").expression
    assert fit.expression.startswith("exponential(")
    assert len(fit.table) > 3


def test_arrivals_give_a_rate_for_each_step():
    fit = sluice.fit_arrivals(pd.date_range("2024-03-04", periods=4 * 24 * 3, freq="15min"), step=3600, period=86400)
    assert fit.table["rate"].tolist() == pytest.approx([4] * 24, rel=0.15)
    assert "profiles" in fit.expression
