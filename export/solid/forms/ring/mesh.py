"""The mesh of a ring: a band, a band with a spinner, or a signet."""

from dataclasses import replace

import numpy as np

from mazesmith.core.maze import Maze, Solution
from mazesmith.export.solid.forms.ring import spinner
from mazesmith.export.solid.forms.ring.options import RingOptions
from mazesmith.export.solid.forms.ring.sizes import inner_diameter
from mazesmith.export.solid.forms.tube.mesh import built
from mazesmith.export.solid.model import Solid


def ring_solid(ring: RingOptions, maze: Maze, solution: Solution) -> Solid:
    """Build a ring. Its dimensions are those that it has when it is finished."""
    if ring.signet:
        from mazesmith.export.solid.forms.ring.signet_mesh import signet_solid

        solid = signet_solid(ring, maze)
    else:
        solid = _band(ring, maze, solution)
    if not (ring.shrinkage or ring.polish):
        return solid
    modelled = (inner_diameter(ring.ring_size) - 2 * (ring.polish or 0)) * ring.enlargement
    return replace(solid, dimensions={**solid.dimensions, "modelled_inner_diameter": modelled})


def _band(ring: RingOptions, maze: Maze, solution: Solution) -> Solid:
    tube = ring.tube()
    if ring.spinner:
        ends = maze.layout.vertices[maze.layout.walls[maze.standing]]
        along_walls = np.linspace(ends[:, 0], ends[:, 1], 5).reshape(-1, 2)
        tube = spinner.fitted(tube, ring.gap, maze.layout, along_walls)
    solid, roll = built(tube, maze)
    outer = solid.dimensions["diameter"] - 2 * tube.polish
    if ring.spinner:
        solid = spinner.with_band(solid, roll, ring.gap, solution, ring.verify)
        outer = solid.dimensions["diameter"]
    inner = inner_diameter(ring.ring_size)
    sizes = {
        "inner_diameter": inner,
        "diameter": outer,
        "band_width": ring.width,
        "thickness": (outer - inner) / 2,
    }
    others = {name: mm for name, mm in solid.dimensions.items() if name not in (*sizes, "height")}
    return replace(solid, dimensions=sizes | others)
