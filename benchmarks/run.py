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
        m, i = speed.spanning_tree_seconds(), install.run("-c", "import numpy", runs=15)[0]
        parts = {
            "everyday": everyday(install, i),
            "larger": larger(install),
            "carving": speed.in_process(m),
            "mazelib": speed.beside_mazelib(),
            "processes": speed.whole_processes(install, m),
            "scale": speed.ten_million(install),
            "models": covering(install, i),
            "photograph": photograph(install),
            "tours": tours(install, i),
            "batches": batches(install, i),
            "plotter": plotter(),
            "growth": growth(install),
        }
        print("| Work | Measured | Target |\n|---|---|---|")
        print(Row("yardstick M", m, "s"), Row("yardstick I", i, "s"), sep="\n")
        for name in sys.argv[1:] or parts:
            for row in parts[name]:
                print(row, flush=True)
