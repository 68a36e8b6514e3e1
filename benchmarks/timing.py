"""Clocks for the benchmarks."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path


def best_of(runs: int, work: Callable[[], object]) -> float:
    """The least seconds, which noise can only add to."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def python(arguments: str, folder: Path | str | None = None) -> None:
    subprocess.run(
        [sys.executable, *arguments.split()], cwd=folder, check=True, capture_output=True
    )
