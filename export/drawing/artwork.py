"""The artwork about a maze, with its doors cut through, and the prize beyond its goal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
import shapely

from mazesmith.core.arrays import Flags
from mazesmith.core.layout import Layout
from mazesmith.core.maze import Maze
from mazesmith.core.options.kinds import MM_PER_UNIT
from mazesmith.core.pictures.artwork import (
    BLACK,
    Artwork,
    Patch,
    lightness,
    shown_parts,
    unit_sized,
)
from mazesmith.export.drawing.model import PAPER, Layer, Picture, Point
from mazesmith.export.drawing.options import StyleOptions
from mazesmith.export.geometry.polygons import cell_area, outlines

PRIZE = 0.2  # of the artwork's longest side
LINE = 0.006  # the same, for a line that is drawn between two colours

_BOLDER = 0.005  # of a small picture's size, on each side of its lines
_WIDEST_DARK = 8  # lines: half the width of a dark area that stays filled in black ink
# In lightness.
_LIGHTEST_LINE = 0.4
_AS_DARK = 0.1
_LIGHTEST_FILL = 0.98  # that needs a line round it

# How far a door's gap overshoots the outline, in cell sizes, so that no sliver of it is left.
_INSIDE_A_DOOR = 0.05
_OUTSIDE_A_DOOR = 0.1
_GROUND_OVERLAP = 0.02
_SOFT_EDGE = 0.1  # of a door's depth

# The search for a place beside the artwork. The costs were set by eye, on the built-in pictures.
_ANGLES = np.radians(np.arange(-75, 76, 15))  # from straight outward
_DISTANCES = np.linspace(0.1, 2.5, 37)  # in sizes of the box
_PADDING = 0.12  # of the box's shorter side
_COST_OF_DISTANCE = 3
_COST_OF_SWERVING = 1 / 3
_COST_OF_WIDENING = 1.5
_COST_OF_OVERLAP = 1e6


def with_doors(maze: Maze, artwork: Artwork, style: StyleOptions | None = None) -> list[Patch]:
    """Return the artwork's patches in cell sizes, with a gap in its outline at each door."""
    layout = maze.layout
    if style:
        line = LINE * float(np.ptp(artwork.bounds, axis=0).max())
        # A line between two colours within the maze would be one more wall.
        clear = cell_area(layout, (1, 1)).buffer(-line / 2) if style.ink == "black" else None
        patches = inked(artwork.patches, style, line, clear)
        ground = PAPER if style.ink == "black" else artwork.ground
        artwork = replace(artwork, patches=tuple(patches), ground=ground)
    doors = np.array([door for door in maze.doors if door is not None], np.int32)
    ends = layout.vertices[layout.walls[doors]]
    outward = layout.normals(doors)[:, None]
    bulges = np.einsum("nj,nj->n", layout.midpoints(doors) - ends.mean(axis=1), outward[:, 0])
    inner = np.minimum(bulges, 0) - _INSIDE_A_DOOR
    outer = np.maximum(bulges, 0) + artwork.rim + _OUTSIDE_A_DOOR
    near = ends + outward * inner[:, None, None]
    far = ends[:, ::-1] + outward * outer[:, None, None]
    gaps = shapely.union_all([shapely.Polygon(), *shapely.polygons(np.hstack((near, far)))])

    floor = Patch(artwork.ground, gaps.buffer(_GROUND_OVERLAP).intersection(artwork.silhouette))
    return [floor, *(Patch(patch.colour, patch.area.difference(gaps)) for patch in artwork.patches)]


def artwork_parts(
    maze: Maze, artwork: Artwork, style: StyleOptions, cell: float
) -> tuple[list[Layer], tuple[Picture, ...]]:
    """Return the layers to draw, in cell sizes, and any picture behind them, in mm."""
    painting = artwork.painting
    pictures: tuple[Picture, ...] = ()
    if painting and style.ink != "black":
        (x, y), (width, height) = cell * painting.bounds[0], cell * np.ptp(painting.bounds, axis=0)
        if painting.pixels[0] >= style.least_dpi * width / MM_PER_UNIT["in"]:
            pictures = (Picture(painting.png, painting.pixels, "artwork", (x, y), (width, height)),)
            # The doors are painted over it, and over the soft edge of its outline too.
            silhouette = artwork.silhouette.buffer(_SOFT_EDGE * artwork.rim, 1)
            artwork = replace(artwork, patches=painting.details, silhouette=silhouette)
    return patch_layers("artwork", with_doors(maze, artwork, style)), pictures


def ink_of(maze: Maze, artwork: Artwork) -> shapely.Geometry:
    """Return its dark lines and areas, for a machine that has no colours."""
    dark = [patch.area for patch in with_doors(maze, artwork) if patch.is_ink]
    return shapely.union_all([shapely.Polygon(), *dark])


def patch_layers(name: str, patches: Sequence[Patch]) -> list[Layer]:
    """Turn each patch into a filled layer, numbered from 1."""
    return [
        Layer(f"{name}-{number}", outlines(patch.area), patch.colour, filled=True)
        for number, patch in enumerate(patches, start=1)
        if patch.area.area
    ]


@cache
def small_picture(name: str, is_prize: bool) -> tuple[Patch, ...]:
    """Return a built-in picture or its prize, one unit across. Its lines are made bolder."""
    from mazesmith.core.pictures.built_in import subject

    if is_prize:
        return subject(name).prize
    *fills, black = unit_sized(subject(name).patches)
    return (*fills, Patch(BLACK, black.area.buffer(_BOLDER, 2)))


def figure_layers(
    name: str, patches: tuple[Patch, ...], middle: complex, side: float, style: StyleOptions
) -> list[Layer]:
    """Draw a picture that is one unit across in a square of this middle and side, in mm."""
    layers = _unit_layers(name, patches, style.ink, style.wall_colour)
    return [layer.scaled(side, (middle.real, middle.imag)) for layer in layers]


@lru_cache(maxsize=16)  # the marks are placed many times as a maze is fitted to its page
def _unit_layers(name: str, patches: tuple[Patch, ...], ink: str, wall_colour: str) -> list[Layer]:
    style = StyleOptions(ink=ink, wall_colour=wall_colour)
    return patch_layers(name, inked(patches, style, 2 * _BOLDER + LINE))


def inked(
    patches: Sequence[Patch],
    style: StyleOptions,
    line: float,
    clear: shapely.Geometry | None = None,
) -> list[Patch]:
    """Give a picture's black the colour of the walls, and for black ink keep only its lines.

    Where it has none between two colours, it gets one that is `line` wide, except within `clear`.
    """
    ink = style.wall_colour if lightness(style.wall_colour) < _LIGHTEST_LINE else BLACK
    if style.ink != "black":
        return [
            Patch(ink, area) if colour == BLACK else Patch(colour, area) for colour, area in patches
        ]
    shown = shown_parts(patches)
    whole = shapely.union_all([patch.area for patch in patches])
    # Only its darkest colours are lines. Any others would hide those, so they are fills.
    darkest = min(lightness(patch.colour) for patch in shown if patch.area.area)
    lines_end = min(darkest + _AS_DARK, _LIGHTEST_LINE)
    pieces = shapely.get_parts([area for colour, area in shown if lightness(colour) < lines_end])
    dark = shapely.union_all([shapely.Polygon(), *pieces])
    solid = shapely.union_all([shapely.Polygon(), *(_hollow_of(piece, line) for piece in pieces)])
    edges = [
        area.simplify(line / 20).boundary
        for colour, area in shown
        if area.area and lines_end <= lightness(colour) < _LIGHTEST_FILL
    ]
    missing = shapely.line_merge(shapely.union_all(edges).difference(dark.buffer(line / 2)))
    if clear is not None:
        missing = missing.difference(clear)
    lines = missing.buffer(line / 2).intersection(whole)
    return [Patch(PAPER, whole), Patch(ink, dark.difference(solid).union(lines))]


def _hollow_of(dark: shapely.Geometry, line: float) -> shapely.Geometry:
    """Return the part of a dark area that black ink leaves white. A line or a spot has none."""
    core = dark.buffer(-_WIDEST_DARK * line)
    if core.is_empty:
        return core
    wide = core.buffer((_WIDEST_DARK - 1) * line)
    return dark.buffer(-line) if wide.area > dark.area / 2 else wide


def place_beside(
    artwork: Artwork, cell: float, edge: complex, box: Point, outward: complex
) -> complex:
    """Find the middle of a box near `edge` that is off the artwork and adds little to its width.

    `cell` is the cell size. It, `edge`, `box` and the result are in mm.
    """
    half = (np.array(box) / 2 + _PADDING * min(box)) / cell
    origin = edge / cell
    directions = outward * np.exp(1j * _ANGLES)
    steps = (directions[:, None] * _DISTANCES * 2 * half.max()).ravel()
    middles = np.column_stack(((origin + steps).real, (origin + steps).imag))
    boxes = shapely.box(*(middles - half).T, *(middles + half).T)

    tail = origin - outward * artwork.rim
    arrow = shapely.LineString([(origin.real, origin.imag), (tail.real, tail.imag)])
    overlaps = shapely.intersects(boxes, artwork.silhouette.union(arrow.buffer(artwork.rim / 2)))

    left, right = artwork.bounds[:, 0]
    widening = np.maximum(left - middles[:, 0], middles[:, 0] - right) + half[0]
    distance = shapely.distance(boxes, shapely.Point(origin.real, origin.imag))
    swerving = np.abs(steps - outward * np.abs(steps))
    costs = _COST_OF_DISTANCE * distance + _COST_OF_SWERVING * swerving
    costs += _COST_OF_WIDENING * widening.clip(0)
    best = np.argmin(np.round(costs, 6) + _COST_OF_OVERLAP * overlaps)
    return complex(edge + cell * steps[best])


def is_drawn(layout: Layout, artwork: Artwork) -> Flags:
    """Tell for each wall whether the artwork has a dark line there already."""
    walls = layout.boundary
    just_outside = layout.midpoints(walls) + 0.05 * artwork.rim * layout.normals(walls)
    is_ink = np.zeros(len(layout.walls), np.bool_)
    for patch in artwork.patches:
        is_ink[walls[shapely.contains_xy(patch.area, *just_outside.T)]] = patch.is_ink
    return is_ink
