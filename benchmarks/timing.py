"""Clocks and scales for the benchmarks, and the plain install that whole processes are run from."""

import os
import subprocess
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent


class Row(NamedTuple):
    work: str
    value: float
    unit: str
    target: float | None = None  # at most

    def __str__(self) -> str:
        target = "" if self.target is None else f"{self.target:,g}"
        digits = 0 if self.value >= 100 else 1 if self.value >= 10 else 2
        return f"| {self.work} | {self.value:,.{digits}f} {self.unit} | {target} |"


def best_of(runs: int, work: Callable[[], object]) -> float:
    """Return the least seconds of several runs, which noise can only add to."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """Measure what Python, numpy and numba's kernels allocate."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


class Install:
    """mazesmith and its dependencies alone, in a fresh environment."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.python = folder, folder / "env/bin/python"
        uv = os.environ.get("UV", "uv")
        subprocess.run([uv, "venv", "-q", "env"], cwd=folder, check=True)
        install = [uv, "pip", "install", "-q", "--compile-bytecode", "--python", "env", PROJECT]
        subprocess.run([*install, "--refresh-package", "mazesmith"], cwd=folder, check=True)

    def run(self, *arguments: str, runs: int = 3) -> tuple[float, float]:
        """Return the least seconds and MB of a whole process."""
        # A small parent, since a child's peak counts what it was forked from.
        meter = (
            "import os, subprocess, sys, time; began = time.perf_counter(); "
            "child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); "
            "_, status, usage = os.wait4(child.pid, 0); "
            "print(time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6); sys.exit(status > 0)"
        )
        command = [self.python, "-c", meter, self.python, *arguments]
        results = []
        for _ in range(runs):
            done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
            if done.returncode:
                raise SystemExit(f"{' '.join(arguments)} failed:\n{done.stderr}")
            results.append(done.stdout.split())
        return min(float(it[0]) for it in results), min(float(it[1]) for it in results)

    def mazesmith(self, line: str, runs: int = 3) -> tuple[float, float]:
        """Return the least seconds and MB of a command whose kernels are compiled already."""
        compiled = len(self.compiled_kernels())
        cost = self.run("-m", "mazesmith", *line.split(), runs=runs)
        if len(self.compiled_kernels()) > compiled:
            return self.mazesmith(line, runs)
        return cost

    def compiled_kernels(self) -> list[Path]:
        return list(self.folder.glob("env/**/mazesmith/**/*.nb[ic]"))

    def yardstick_i(self) -> float:
        """Time the yardstick I. Take it beside each figure, since a shared machine drifts."""
        return self.run("-c", "import numpy", runs=7)[0]

    def size(self, name: str) -> int:
        return (self.folder / name).stat().st_size
