"""Strokes and pen-up travel at 40x40, beside vpype's `linemerge linesort` of the same walls."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import Row

import mazesmith


def compared(layout: str, algorithm: str) -> tuple[float, float]:
    """Ours as a share of vpype's: strokes, and travel."""
    import vpype
    from vpype_cli import execute

    maze = mazesmith.make(layout=layout, grid="40x40", algorithm=algorithm, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        (file,) = mazesmith.save(maze, Path(folder, "a.svg"), machine="plotter", marks="none")
        ours = vpype.read_svg(str(file), quantization=0.1)[0]
    pixels = 8 * vpype.convert_length("1mm")
    walls = maze.layout.vertices[maze.layout.walls[maze.standing]] @ (pixels, 1j * pixels)
    theirs = execute("linemerge linesort", vpype.Document(vpype.LineCollection(walls))).layers[1]
    return len(ours) / len(theirs), ours.pen_up_length()[0] / theirs.pen_up_length()[0]


def plotter() -> Iterator[Row]:
    cases = [(a, b) for a in ("square", "hex") for b in ("backtracker", "kruskal", "division")]
    strokes, travel = map(max, zip(*(compared(*case) for case in cases), strict=True))
    yield Row(
        "plotter, worst of six at 40x40: strokes", strokes, "\N{MULTIPLICATION SIGN} vpype", 1
    )
    yield Row("… pen-up travel", travel, "\N{MULTIPLICATION SIGN} vpype", 1)
