"""The mesh of a cylinder."""

from dataclasses import replace

import numpy as np

from mazesmith.core.maze import Maze, Solution
from mazesmith.core.messages import Message
from mazesmith.export.solid.forms.ball_tube.mesh import ball_tube_solid
from mazesmith.export.solid.forms.cylinder.options import CylinderOptions
from mazesmith.export.solid.forms.tube.mesh import built
from mazesmith.export.solid.model import Solid

_UNEVEN = 1.6  # from the neck to the belly, at which cells of one grid look stretched


def cylinder_solid(cylinder: CylinderOptions, maze: Maze, solution: Solution) -> Solid:
    tube = cylinder.tube()
    if cylinder.toy:
        return ball_tube_solid(cylinder.toy, tube, maze, cylinder.assembled, cylinder.verify)
    solid, _ = built(tube, maze)
    if tube.relief == "translucent":
        heights = np.linspace(0, tube.height, tube.bands + 1)
        bore = np.column_stack((heights, tube.bore_radius + tube.swell(heights)))
        solid = replace(solid, bore_of_a_lamp=bore)
    belly, neck = max(tube.panel.girths, default=1), min(tube.panel.girths, default=1)
    if tube.fit or maze.traits.fits_a_vase or belly <= _UNEVEN * neck:
        return solid
    note = Message(
        f"The cells are {belly / neck:.1f} times as wide at the belly as at the neck. With "
        "--layout=square and no --grid they stay even."
    )
    return replace(solid, notes=(*solid.notes, note))
