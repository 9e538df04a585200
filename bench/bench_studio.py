"""The studio, in Chromium. studio/bench/measure.ts drives the browser."""

import json
import os
import subprocess

from bench.harness import ROOT, Bench, Figures, benchmark, expect_near


def measure(bench: Bench, name: str) -> dict[str, float]:
    environment = {**os.environ, "SLUICE": str(bench.program.resolve())}
    output = subprocess.check_output(["npm", "run", "--silent", "bench", name], cwd=ROOT / "studio", env=environment)
    return dict(json.loads(output))


@benchmark
def studio_start(bench: Bench) -> Figures:
    """From `sluice studio MODEL` to its first picture, in a browser that is running."""
    figures = measure(bench, "first")
    yield "first picture", f"{figures['milliseconds']:.0f} ms (target: 1000)"
    yield "an empty page, for comparison", f"{figures['empty']:.0f} ms"


@benchmark
def studio_large(bench: Bench) -> Figures:
    """The page's own time with 1,000 elements and 10,000 items on belts, without filling the pixels."""
    figures = measure(bench, "large")
    expect_near("the number of items shown", figures["items"], 10_000, 0.02)
    yield "a frame", f"{figures['frame']:.1f} ms (target: 8)"
    yield "an edit", f"{figures['edit']:.0f} ms (target: 100)"


@benchmark
def studio_rate(bench: Bench) -> Figures:
    """The engine's speed with the view at full speed."""
    yield "of the command line's", f"{measure(bench, 'rate')['share']:.0%} (target: 80%)"
