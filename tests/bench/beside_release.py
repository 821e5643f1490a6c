"""Runs benchmarks of this build and of a released commit in turn, and prints the ratios.

Usage: beside_release.py OUR_BUILD THEIR_BUILD
"""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

TURNS = 3


class Benchmark(NamedTuple):
    program: str
    name: str
    rows: tuple[str, ...]
    target: float


BENCHMARKS = (
    Benchmark("bench_library", "searching", ("hunt 2 million frames on one thread",), 2),
    Benchmark("bench_window", "crowd", ("10,000, following one: work a frame", "all 10,000 in view: work a frame"), 2),
)


def milliseconds(build: str, benchmark: Benchmark) -> dict[str, float]:
    command = [str(Path(build) / "bin" / benchmark.program), benchmark.name]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return {row: float(output.split(row)[1].split()[0]) for row in benchmark.rows}


def main(our_build: str, their_build: str) -> None:
    for benchmark in BENCHMARKS:
        print(benchmark.name)
        turns = [(milliseconds(our_build, benchmark), milliseconds(their_build, benchmark)) for _ in range(TURNS)]
        for row in benchmark.rows:
            ours = min(turn[0][row] for turn in turns)
            theirs = min(turn[1][row] for turn in turns)
            verdict = "met" if theirs / ours >= benchmark.target else "MISSED"
            print(f"  {row:44} {ours:9.4g} ms   the release {theirs:9.4g} ms {theirs / ours:8.2f}x"
                  f"  target {benchmark.target}x: {verdict}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
