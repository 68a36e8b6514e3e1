"""A maze on a model, as whole processes."""

import sys
from collections.abc import Iterator

from growth import TIMES
from timing import PROJECT, Install, Row

sys.path.append(str(PROJECT / "tests"))
from models import scan


def covering(install: Install) -> Iterator[Row]:
    for name, count in (("scan", 60), ("dense", 730)):
        scan(count).export(install.folder / f"{name}.stl")
    line = "surface --model {}.stl --size {} --cell-size 4.9 --seed 1 -o a.stl"
    seconds, megabytes = install.mazesmith(line.format("scan", 100), 2)
    i = install.yardstick_i()
    yield Row(f"process: a model of 100 mm with 1,000 cells: {seconds:.1f} s", seconds / i, "I", 40)
    yield Row("… its memory", megabytes, "MB", 1000)
    yield Row("… its mesh", (install.size("a.stl") - 84) / 50, "triangles", 300_000)
    larger = install.mazesmith(line.format("scan", 316), 1)
    yield Row("… ten times the cells", larger[0] / seconds, f"{TIMES} time", 13)
    yield Row("…", larger[1] / megabytes, f"{TIMES} memory", 13)
    seconds, megabytes = install.mazesmith(line.format("dense", 100), 1)
    yield Row("process: the same from 2.1 million triangles", seconds, "s")
    yield Row("… its memory", megabytes, "MB")
