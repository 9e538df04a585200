"""What every benchmark uses: a way to register itself, and a way to time a process."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODELS = ROOT / "bench/models"


@dataclass(frozen=True)
class Timing:
    """Medians over the rounds, for a whole process."""

    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str

    def result(self, name: str) -> float:
        """A result's mean, if the process was `sluice run --json`."""
        return float(json.loads(self.output)["results"][name]["mean"])


@dataclass(frozen=True)
class Bench:
    program: Path
    scratch: Path
    rounds: int

    def time(self, *command: object) -> Timing:
        rounds = [self._time_once([str(word) for word in command]) for _ in range(self.rounds)]
        return Timing(
            statistics.median(one.wall_seconds for one in rounds),
            statistics.median(one.cpu_seconds for one in rounds),
            statistics.median(one.peak_megabytes for one in rounds),
            rounds[0].output,
        )

    def sluice(self, *arguments: object) -> Timing:
        return self.time(self.program, *arguments)

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text, encoding="utf-8")
        return path

    def _time_once(self, command: list[str]) -> Timing:
        # GNU time gives the peak, since a direct child's would start from that of this process.
        peak = self.scratch / "peak"
        started = time.perf_counter()
        with subprocess.Popen(["time", "-f", "%M", "-o", peak, *command], stdout=subprocess.PIPE, text=True) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        if status != 0:
            raise SystemExit(f"failed: {' '.join(command)}")
        return Timing(wall, usage.ru_utime + usage.ru_stime, int(peak.read_text()) * 1024 / 1e6, output)


Figures = Iterator[tuple[str, str]]
BENCHMARKS: dict[str, Callable[[Bench], Figures]] = {}


def benchmark(function: Callable[[Bench], Figures]) -> Callable[[Bench], Figures]:
    """Registers a function that yields (label, figure) pairs. Its docstring, of one line, is its title."""
    BENCHMARKS[function.__name__] = function
    return function


def expect_near(what: str, found: float, wanted: float, share: float) -> None:
    """A speed means nothing if the answer is wrong."""
    if not abs(found - wanted) <= share * abs(wanted):
        raise SystemExit(f"{what} is {found:.6g}, not about {wanted:.6g}")
