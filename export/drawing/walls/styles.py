"""The ways of drawing walls. Layers are in the layout's own units, and widths in mm."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.segments import joined, rounded
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.geometry.walls import standing_walls
from mazesmith.core.layout import SHORTEST_OPENING, Scale
from mazesmith.core.maze import Maze, tunnel_cells
from mazesmith.core.pictures.artwork import lightness
from mazesmith.export.drawing.marks import room_in
from mazesmith.export.drawing.model import PAPER, Cap, Layer
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.export.drawing.walls.woven import THICKNESS, woven_walls
from mazesmith.export.geometry.centre_lines import all_openings, centre_lines
from mazesmith.export.geometry.ribbons import Ribbons

# In cell sizes.
WALL_ROUNDING, PATH_ROUNDING = 0.36, 0.38
_WALL_SHARES = {"lines": 0.1, "hollow": 0.28, "rounded": 0.18, "corridors": 0.07, "organic": 0.19}
_WOVEN_SHARE, _LASER_SHARE = 1 / 16, 0.25
_WIDEST_PATH, _WIDEST_RING_PATH = 0.76, 0.66

CURVED = ("rounded", "organic")
_TINT = 0.15
HOLLOW_CORE = 0.62  # of the wall's width


class Pen(NamedTuple):
    """The size at which a maze is drawn, in mm."""

    scale: Scale
    wall_width: float

    @property
    def cell(self) -> float:
        return min(self.scale)


def wall_share(look: Look, maze: Maze) -> float:
    """Return the usual width of walls, in cell sizes."""
    if look.tool.machine == "laser":
        return _LASER_SHARE
    if maze.is_woven or maze.layout.tone:
        return _WOVEN_SHARE
    if look.style.style in ("lines", "rounded") and look.age:
        return look.age.wall_share
    return _WALL_SHARES[look.style.style]


def clear_width(maze: Maze, pen: Pen, style: str) -> float:
    """Return a lower bound on the passages' clear width, or refuse walls that are too thick."""
    body = THICKNESS * pen.cell if maze.is_woven and style != "corridors" else 0.0
    if style == "corridors":
        opening = path_width(maze, pen) - pen.wall_width
    elif pen.wall_width <= pen.cell / 8 and not body:
        opening = SHORTEST_OPENING * pen.cell  # such walls close nothing, so there is no measuring
    else:
        opening = maze.layout.narrowest(pen.scale) - body
    if pen.wall_width >= opening - 1e-9:
        raise OptionError.about(
            f"--wall-width={pen.wall_width:g} would close the passages, at a cell size of "
            f"{pen.cell:.3g} mm. Give thinner walls or larger cells."
        )
    if body and pen.wall_width > body / 2:
        raise OptionError.about(
            f"--wall-width={pen.wall_width:g} would hide the crossings of a woven maze. Give at "
            f"most {body / 2:.3g}, or a larger --cell-size."
        )
    return opening - pen.wall_width


def path_width(maze: Maze, pen: Pen) -> float:
    """Return the width of a winding path with its outlines, narrow enough to touch no other."""
    widest = _WIDEST_RING_PATH if maze.layout.ringed else _WIDEST_PATH
    return min(widest * pen.cell, 0.92 * maze.layout.narrowest(pen.scale))


def wall_lines(maze: Maze, style: str, left_out: Flags | None = None) -> tuple[Strokes, Cap]:
    """Return the middle lines of the walls in a style, and the shape of their ends."""
    walls = standing_walls(maze.layout, maze.standing, left_out)
    if style not in CURVED:
        return joined(*walls), "square" if maze.layout.is_rectilinear else "round"
    if maze.is_woven or maze.blocks is not None:
        raise OptionError.about(f"Blocks and woven walls can't be {style}. Try --style=corridors.")
    if style == "organic":
        from mazesmith.export.geometry.flowing import flow_of

        return flow_of(maze).walls, "round"
    if maze.layout.artwork:  # its outline stays as it was drawn
        rim = np.unique(maze.layout.walls[maze.layout.boundary])
        return joined(*rounded(walls, WALL_ROUNDING, rim)), "round"
    return joined(*rounded(walls, WALL_ROUNDING)), "round"


def brushed_walls(maze: Maze, pen: Pen, style: str) -> Ribbons | None:
    """Return the walls in cell sizes if their width changes along them, and else None."""
    if maze.layout.tone and style in ("hollow", "corridors"):
        raise OptionError.about(f"--style={style} can't show the tones of --shade. Give another.")
    if not maze.layout.tone and style != "organic":
        return None
    from mazesmith.export.drawing.walls.brush import brushed

    return brushed(maze, wall_lines(maze, style)[0], pen.wall_width / pen.cell, style == "organic")


def path_lines(maze: Maze) -> Strokes:
    """Return the middle of every passage, with rounded bends."""
    return joined(*rounded(centre_lines(maze.layout, all_openings(maze)), PATH_ROUNDING))


def wall_layers(maze: Maze, pen: Pen, style: StyleOptions) -> Iterator[Layer]:
    """Draw the walls in their style, from the back to the front."""
    ink, paper = style.wall_colour, style.paper_colour or PAPER
    is_hollow = style.style == "hollow"
    if ribbons := brushed_walls(maze, pen, style.style):
        yield Layer("walls", ribbons.outlines(), ink, filled=True)
    elif style.style == "corridors":
        yield from _corridor_layers(maze, pen, ink, tint(ink, paper))
    elif maze.is_woven and style.style not in CURVED:
        bodies, walls = woven_walls(maze)
        body = paper if is_hollow else tint(ink, paper)
        yield Layer("wall-bodies", bodies, body, THICKNESS * pen.cell, "square")
        yield Layer("walls", walls, ink, pen.wall_width, "square")
    else:
        drawn = None
        if maze.layout.artwork and lightness(paper) > 0.5:
            from mazesmith.export.drawing.artwork import is_drawn

            drawn = is_drawn(maze.layout, maze.layout.artwork)
        walls, cap = wall_lines(maze, style.style, drawn)
        if maze.blocks is not None and not is_hollow:
            yield Layer("blocks", _block_outlines(maze.blocks), ink, filled=True)
        yield Layer("walls", walls, ink, pen.wall_width, cap)
        if is_hollow:
            yield Layer("wall-cores", walls, paper, HOLLOW_CORE * pen.wall_width, cap)


def _block_outlines(blocks: Flags) -> Strokes:
    """Return a rectangle for each run of blocks in a row."""
    row, edges = np.nonzero(np.diff(blocks, prepend=False, append=False))
    left, right, top = edges[0::2], edges[1::2], row[0::2]
    x = np.column_stack((left, right, right, left, left)).ravel()
    y = np.column_stack((top, top, top + 1, top + 1, top)).ravel()
    points = np.column_stack((x, y)).astype(np.float64)
    return Strokes(points, np.zeros(len(x)), np.arange(0, len(x) + 1, 5))


def tint(ink: str, paper: str, share: float = _TINT) -> str:
    """Mix so much of the ink's colour into the paper's."""
    dark, light = (np.array(list(bytes.fromhex(colour[1:]))) for colour in (ink, paper))
    return "#" + bytes(np.rint(light + share * (dark - light)).astype(np.uint8)).hex()


def _corridor_layers(maze: Maze, pen: Pen, ink: str, floor: str) -> Iterator[Layer]:
    """Draw passages as a broad line in ink, under a narrower one in the floor's colour.

    An end that has no door gets a round clearing.
    """
    layout, width = maze.layout, path_width(maze, pen)
    core = width - 2 * pen.wall_width
    tunnels = layout.midpoints(layout.edge_walls[maze.tunnels].ravel()).reshape(-1, 2, 2)
    paths = Strokes.together([path_lines(maze), Strokes.straight(list(tunnels))])
    yield Layer("walls", paths, ink, width)
    stops = all_openings(maze).stops
    spots = Strokes.straight(list(layout.centres[stops, None] + [[0, 0], [0.001, 0]]))
    across = 0.95 * min((room_in(layout, cell, pen.scale) for cell in stops), default=width)
    yield Layer("clearing-walls", spots, ink, max(across, width))
    yield Layer("paths", paths, floor, core)
    yield Layer("clearings", spots, floor, max(across, width) - 2 * pen.wall_width)

    # Pieces with open ends go on top: bridges, and the mouths that hide the round ends at doors.
    bridges = layout.centres[tunnel_cells(layout.graph, maze.tunnels)[:, 1]]
    spans = (tunnels[:, 1] - tunnels[:, 0])[:, ::-1]
    doors = mouths(maze, width / 2 / pen.cell + 0.01)
    pieces = np.vstack((bridges[:, None] + spans[:, None] * [[-0.5], [0.5]], doors))
    longer = pieces + (pieces - pieces[:, ::-1]) * 0.04
    yield Layer("openings", Strokes.straight(list(pieces)), ink, width, "butt")
    yield Layer("opening-paths", Strokes.straight(list(longer)), floor, core, "butt")


def mouths(maze: Maze, length: float) -> Floats:
    """Return (n, 2, 2): a line outward from each door, and from each passage across a seam."""
    layout = maze.layout
    walls = np.flatnonzero(~maze.standing & (layout.sides[:, 1] < 0))
    if maze.blocks is not None:
        walls = np.intersect1d(walls, [door for door in maze.doors if door is not None])
    gates = layout.midpoints(walls.astype(np.int32))
    return np.stack((gates, gates + length * layout.normals(walls.astype(np.int32))), axis=1)
