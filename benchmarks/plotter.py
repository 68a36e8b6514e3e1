"""Strokes and pen-up travel at 40x40, beside vpype's `linemerge linesort` of the same walls.

uv run --with vpype python benchmarks/plotter.py
"""

import tempfile
from pathlib import Path

import vpype
from vpype_cli import execute

import mazesmith


def compared(layout: str, algorithm: str) -> tuple[float, float]:
    """Ours as a share of vpype's: strokes, and travel."""
    maze = mazesmith.make(layout=layout, grid="40x40", algorithm=algorithm, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        (file,) = mazesmith.save(maze, Path(folder, "a.svg"), machine="plotter", marks="none")
        ours = vpype.read_svg(str(file), quantization=0.1)[0]
    pixels = 8 * vpype.convert_length("1mm")
    walls = maze.layout.vertices[maze.layout.walls[maze.standing]] @ (pixels, 1j * pixels)
    theirs = execute("linemerge linesort", vpype.Document(vpype.LineCollection(walls))).layers[1]
    return len(ours) / len(theirs), ours.pen_up_length()[0] / theirs.pen_up_length()[0]


if __name__ == "__main__":
    for case in [(a, b) for a in ("square", "hex") for b in ("backtracker", "kruskal", "division")]:
        print("{:<8}{:<13}strokes {:.2f}, travel {:.2f} of vpype's".format(*case, *compared(*case)))
