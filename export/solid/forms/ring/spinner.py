"""The loose band of a spinner ring. It lies between two flanges, and its nub travels the maze.

┌─┐ ┌──────┐        ┌─┐
│ │ └─┐  ┌─┘        │ │   band
│ └─┐ │  │ ┌─┐ ┌────┘ │
│   │ └──┘ │ │ │      │   walls
│   └──────┘ └─┘      │
└─────────────────────┘
"""

import math
from dataclasses import replace

import numpy as np
import shapely
from manifold3d import Manifold

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.errors import OptionError
from mazesmith.core.maze import Solution
from mazesmith.export.solid.forms.form import check_clearance
from mazesmith.export.solid.forms.moving import SWAY_SHARE, way_through_gates
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.mesh import Roll
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.model import Part, Solid

# In mm.
_WIDTH = 2.0
_THICKNESS = 0.9
_ROUNDING = 0.3  # the radius of the band's edges
_NUB = 0.9  # its diameter
_HOLD = 0.6  # how far the nub still reaches below the wall tops, with the band pushed aside
_PIP = 0.5  # the radius of a bump on the band, which shows where the nub is


def wall_height(gap: float) -> float:
    """Return the height at which walls hold the nub, even when the band is pushed to one side."""
    return round(2 * gap + _HOLD, 2)


def with_flanges(tube: Tube, gap: float) -> Tube:
    """Give a tube the rims that keep a band on, and passages that take its nub."""
    check_clearance(gap, 0.15, "the band would bind or rattle")
    if tube.wall_height < wall_height(gap):
        cure = Cure.at_least("wall_height", wall_height(gap))
        raise UnfitError.because("The nub would ride over these walls.", [cure])
    passage = _NUB + 2 * gap
    return replace(
        tube,
        flange=tube.wall_height + gap + _THICKNESS,
        margin=tube.margin + max(_WIDTH / 2 + gap - passage / 2, 0) + 0.1,
        least_passage=passage,
    )


def with_band(solid: Solid, roll: Roll, gap: float, solution: Solution, verify: bool) -> Solid:
    """Add the loose band to a ring, with its nub at the start."""
    tube, layout = roll.tube, solid.maze.layout
    if solution.moves is None:
        raise OptionError("That maze has no way through, so the band would go nowhere.")
    start = roll.flat(layout.centres[[solid.maze.start]] * roll.scale)[0]
    at_rest = _band(roll, gap)

    def move(at: Floats, is_swayed: bool = False) -> Manifold:
        swayed = at_rest.translate((SWAY_SHARE * gap if is_swayed else 0, 0, at[1]))
        turned = swayed.rotate((0, 0, math.degrees(at[0] / tube.floor_radius)))
        return turned.scale([tube.enlargement] * 3)

    band = Part("band", relief.finished(move(start), genus=1))
    proofs: tuple[str, ...] = ()
    if verify:
        from mazesmith.export.solid.proofs import prove_spinner

        way = roll.flat(way_through_gates(solid.maze, solution) * roll.scale)
        way[:, 0] = np.unwrap(way[:, 0], period=tube.panel.width)
        walls = layout.edge_walls[solid.maze.standing[layout.edge_walls]]
        middles = roll.flat(layout.midpoints(walls) * roll.scale)
        proofs = prove_spinner(solid.parts[0].mesh, band.mesh, move, way, middles)
    note = f"The band is made in place, {gap:g} mm clear of the ring, and never comes off."
    if tube.process.is_cast:
        note += " Ask whether the foundry casts linked parts."
    across = 2 * (tube.floor_radius + tube.wall_height + gap + _THICKNESS)
    return replace(
        solid,
        parts=(*solid.parts, band),
        dimensions={**solid.dimensions, "diameter": across, "clearance": gap},
        notes=(*solid.notes, note),
        proofs=proofs,
    )


def _band(roll: Roll, gap: float) -> Manifold:
    """Build the band about z = 0, with its nub and its pip on the x axis."""
    tube, facets = roll.tube, relief.facets_for(roll.tube.outer_radius + 2)
    bore = relief.bore_corners(tube.floor_radius + tube.wall_height + gap, facets)
    profile = shapely.box(bore, -_WIDTH / 2, bore + _THICKNESS, _WIDTH / 2)
    profile = profile.buffer(-_ROUNDING).buffer(_ROUNDING, quad_segs=3)
    tip = tube.floor_radius + gap
    nub = Manifold.cylinder(bore + _THICKNESS / 2 - tip, _NUB / 2, quality=16).rotate((0, 90, 0))
    pip = Manifold.sphere(_PIP, 16).translate((bore + _THICKNESS - 0.2, 0, 0))
    return relief.union([relief.section(profile).revolve(facets), nub.translate((tip, 0, 0)), pip])
