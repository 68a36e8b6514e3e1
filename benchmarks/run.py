"""Measure everything beside its yardstick, and print the table of docs/performance.md.

uv run --with mazelib --with vpype python benchmarks/run.py [PART ...]
"""

import sys
import tempfile
from pathlib import Path

import speed
from batches import batches, tours
from covering import covering
from everyday import everyday, larger
from growth import growth
from pictures import photograph
from plotter import plotter
from timing import Install, Row

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        install = Install(Path(folder))
        parts = {
            "everyday": everyday(install),
            "larger": larger(install),
            "carving": speed.in_process(),
            "mazelib": speed.beside_mazelib(),
            "processes": speed.whole_processes(install),
            "scale": speed.ten_million(install),
            "models": covering(install),
            "photograph": photograph(install),
            "tours": tours(install),
            "batches": batches(install),
            "plotter": plotter(),
            "growth": growth(install),
        }
        print("| Work | Measured | Target |\n|---|---|---|")
        print(Row("yardstick M", speed.yardstick_m(), "s"))
        print(Row("yardstick I", 1000 * install.yardstick_i(), "ms"))
        for name in sys.argv[1:] or parts:
            for row in parts[name]:
                print(row, flush=True)
