"""The mirror image of a maze, for a stamp, a seal or a roller."""

from dataclasses import replace

import shapely

from mazesmith.core.arrays import Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Maze


def mirrored(maze: Maze) -> Maze:
    """Swap left and right. Cells, walls and passages keep their numbers."""
    layout = maze.layout
    if layout.artwork or layout.repeats:
        raise OptionError.about(
            "A maze with artwork or levels has no --mirror image. Leave it out."
        )

    def across(points: Floats) -> Floats:
        return points * (-1, 1) + (layout.period, 0)

    plaque = layout.plaque
    if plaque:
        plaque = plaque._replace(letters=shapely.transform(plaque.letters, across))
    image = replace(
        layout,
        vertices=across(layout.vertices),
        centres=across(layout.centres),
        walls=layout.walls[:, ::-1],  # so that each still has its first side on the right
        seams=layout.seams[:, ::-1],
        plaque=plaque,
    )
    return replace(maze, layout=image)
