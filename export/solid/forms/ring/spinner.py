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
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Solution
from mazesmith.export.solid.forms.form import check_clearance
from mazesmith.export.solid.forms.moving import way_through_gates
from mazesmith.export.solid.forms.tube.dimensions import Tube
from mazesmith.export.solid.forms.tube.mesh import Roll
from mazesmith.export.solid.mesh import relief
from mazesmith.export.solid.model import Part, Solid
from mazesmith.export.solid.process import rounded_up

# In mm.
_WIDTH = 2.0  # at the least
_OVER_A_ROW = 0.5  # by which it is wider than any lane between the walls
_TILT = 1.6  # how far the band's side can rise
_THICKNESS = 0.9
_ROUNDING = 0.3  # the radius of the band's edges
_NUB = 0.9  # its diameter
_HOLD = 0.6  # how far the nub still reaches below the wall tops, with the band pushed aside
_SPARE = 0.1  # between the band and a rim
_PIP = 0.5  # the radius of a bump on the band, which shows where the nub is

# Of a turn: 100 degrees. Where no more is bare, the band shifts by at most 1.6 times its clearance.
_LONGEST_ARC = 0.28
_ARCS = 48  # that are tried
_PHASES = 12  # of a tilt
_FITTINGS = 4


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
        margin=tube.margin + max(_WIDTH / 2 + gap - passage / 2, 0) + _SPARE,
        least_passage=passage,
        loose_band=_WIDTH,
    )


def fitted(tube: Tube, gap: float, layout: Layout, walls: Floats) -> Tube:
    """Widen the band until it can't sink into the maze, and the margins until it reaches each cell.

    `walls` are points of the layout at which a wall stands. Where a long arc of the band covers
    none, it can drop towards the floor, which lifts its nub out on the other side.
    """
    widest_row = _widest_lane(layout, walls, _TILT / tube.panel.scale_for(layout)[1])
    to_a_rim = float(np.abs(layout.centres[:, 1, None] - layout.rims).min())
    for _ in range(_FITTINGS):  # wider margins leave lower rows, which need a narrower band
        _, down = tube.panel.scale_for(layout)
        width = max(_WIDTH, rounded_up(widest_row * down - tube.wall_width + _OVER_A_ROW))
        needed = width / 2 + gap - (to_a_rim * down - tube.wall_width / 2) + tube.polish + _SPARE
        tube = replace(tube, loose_band=width)
        if needed <= tube.margin:
            break
        tube = replace(tube, margin=rounded_up(needed))
    return tube


def _widest_lane(layout: Layout, points: Floats, tilt: float) -> float:
    """Return the width of the widest lane between the points that an arc of the band could lie in.

    Lengths are in cell sizes. A band that is tilted waves up and down by up to `tilt`.
    """
    turns, heights = points[:, 0] / layout.period % 1, points[:, 1]
    phases = np.arange(_PHASES) / _PHASES
    waves = np.cos(math.tau * (turns - phases[:, None]))
    levelled = heights - np.vstack((np.zeros(len(turns)), tilt / 2 * waves, tilt * waves))
    widest = 0.0
    for begin in np.arange(_ARCS) / _ARCS:
        under_the_arc = levelled[:, (turns - begin) % 1 < _LONGEST_ARC]
        rims = np.broadcast_to(layout.rims, (len(levelled), 2))
        lanes = np.diff(np.sort(np.hstack((under_the_arc, rims)).clip(*layout.rims)))
        widest = max(widest, float(lanes.max()))
    return widest


def with_band(solid: Solid, roll: Roll, gap: float, solution: Solution, verify: bool) -> Solid:
    """Add the loose band to a ring, with its nub at the start."""
    tube, layout = roll.tube, solid.maze.layout
    if solution.moves is None:
        raise OptionError("That maze has no way through, so the band would go nowhere.")
    start = roll.flat(layout.centres[[solid.maze.start]] * roll.scale)[0]
    bearing = start[0] / tube.floor_radius
    placed = _band(roll, gap).translate((0, 0, start[1])).rotate((0, 0, math.degrees(bearing)))
    band = Part("band", relief.finished(placed.scale([tube.enlargement] * 3), genus=1))
    proofs = _proofs(solid, band, roll, solution) if verify else ()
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
        is_one_print=True,
    )


def _proofs(solid: Solid, band: Part, roll: Roll, solution: Solution) -> tuple[str, ...]:
    from mazesmith.export.solid.proofs.nubs import Track, prove_spinner

    tube, maze, layout = roll.tube, solid.maze, solid.maze.layout

    def flat(points: Floats) -> Floats:
        unrolled = roll.flat(points.reshape(-1, 2) * roll.scale).reshape(points.shape)
        return unrolled * tube.enlargement

    radius, period = tube.floor_radius * tube.enlargement, tube.panel.width * tube.enlargement
    way = flat(way_through_gates(maze, solution))
    way[:, 0] = np.unwrap(way[:, 0], period=period)
    walls = flat(layout.vertices[layout.walls[maze.standing]])
    track = Track(radius, period, way[0], way[0, 0] / radius, way, flat(layout.centres), walls)
    return prove_spinner(solid.parts[0].mesh, band.mesh, track)


def _band(roll: Roll, gap: float) -> Manifold:
    """Build the band about z = 0, with its nub and its pip on the x axis."""
    tube, facets = roll.tube, relief.facets_for(roll.tube.outer_radius + 2)
    bore = relief.bore_corners(tube.floor_radius + tube.wall_height + gap, facets)
    profile = shapely.box(bore, -tube.loose_band / 2, bore + _THICKNESS, tube.loose_band / 2)
    profile = profile.buffer(-_ROUNDING).buffer(_ROUNDING, quad_segs=3)
    tip = tube.floor_radius + gap
    nub = Manifold.cylinder(bore + _THICKNESS / 2 - tip, _NUB / 2, quality=16).rotate((0, 90, 0))
    pip = Manifold.sphere(_PIP, 16).translate((bore + _THICKNESS - 0.2, 0, 0))
    return relief.union([relief.section(profile).revolve(facets), nub.translate((tip, 0, 0)), pip])
