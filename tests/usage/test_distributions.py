"""Each draw, as a model writes it, against SciPy's distribution: from one in 10,000 below to one in 10,000 above."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

DRAWS = 1_000_000
SHARES = np.array([1e-4, 1e-3, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 0.999, 0.9999])
LAWS = {
    "exponential(2)": stats.expon(scale=2),
    "exponential(two)": stats.expon(scale=2),
    "uniform(-1, 3)": stats.uniform(-1, 4),
    "triangular(1, 2, 5)": stats.triang(0.25, 1, 4),
    "normal(5, 2)": stats.norm(5, 2),
    "lognormal(5, 2)": stats.lognorm(np.sqrt(np.log(1.16)), scale=5 / np.sqrt(1.16)),
    "lognormal(1, two)": stats.lognorm(np.sqrt(np.log(5)), scale=1 / np.sqrt(5)),
    "erlang(3, 6)": stats.gamma(3, scale=2),
    "erlang(40, 2)": stats.gamma(40, scale=0.05),
    "gamma(0.2, 3)": stats.gamma(0.2, scale=3),
    "gamma(2.5, 3)": stats.gamma(2.5, scale=3),
    "weibull(0.7, 4)": stats.weibull_min(0.7, scale=4),
    "weibull(3, 4)": stats.weibull_min(3, scale=4),
    "beta(2, 3)": stats.beta(2, 3),
    "beta(0.4, 0.7)": stats.beta(0.4, 0.7),
    "poisson(4)": stats.poisson(4),
    "poisson(60)": stats.poisson(60),
    "bernoulli(0.0005)": stats.bernoulli(0.0005),
    "choice([1, 2, 3], [1, 997, 2])": stats.rv_discrete(values=([1, 2, 3], [0.001, 0.997, 0.002])),
    "empirical([4, 1, 3, 2])": stats.randint(1, 5),
    "empirical([2, 0, 1], smooth = true)": stats.uniform(0, 2),
    "normal(0, 1, min = -0.5, max = 2)": stats.truncnorm(-0.5, 2),
    "exponential(2, max = 3)": stats.truncexpon(1.5, scale=2),
    "weibull(2, 1, min = 1)": stats.truncweibull_min(2, 1, np.inf),
}


@pytest.mark.parametrize("draw", LAWS)
def test_a_draw_follows_its_distribution(shell, draw):
    points = LAWS[draw].ppf(SHARES)
    counting = "; ".join(f"below{i} += x <= {point:.17g}" for i, point in enumerate(points))
    model = {
        "sluice": 1,
        "variables": {"two": 2} | {f"below{i}": 0 for i in range(len(points))},
        "elements": {"done": {"type": "sink"}},
        "on_reset": f"for n in range({DRAWS}) {{ let x = {draw}; {counting} }}",
    }
    Path("draws.yaml").write_text(json.dumps(model))
    results = json.loads(shell("sluice run draws.yaml --reps 1 --json").stdout)["results"]
    for i, share in enumerate(LAWS[draw].cdf(points)):
        low, high = stats.binom(DRAWS, share).interval(1 - 1e-5)
        assert low <= results[f"below{i}.final"]["mean"] <= high, f"at {points[i]}"
