"""Times Sluice. With no NAME it runs every benchmark."""

import argparse
import importlib
import tempfile
from pathlib import Path

from bench.harness import BENCHMARKS, ROOT, Bench


def main() -> None:
    for file in sorted(Path(__file__).parent.glob("bench_*.py")):
        importlib.import_module(f"bench.{file.stem}")
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--list", action="store_true", help="name the benchmarks")
    parser.add_argument("--rounds", type=int, default=5, help="runs to take the median of (default: 5)")
    parser.add_argument("--sluice", type=Path, default=ROOT / "build/sluice", help="the program to time")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    for name in arguments.names or BENCHMARKS:
        print(f"{name}: {BENCHMARKS[name].__doc__}", flush=True)
        if arguments.list:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            for label, figure in BENCHMARKS[name](Bench(arguments.sluice, Path(scratch), arguments.rounds)):
                print(f"  {label:<44}{figure}", flush=True)


if __name__ == "__main__":
    main()
