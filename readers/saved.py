"""Opening a saved maze. Everything is checked, since a file may be damaged or edited."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazesmith.core import limits
from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.draped import Draped
from mazesmith.core.errors import InputError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import NO_WALL, OUTSIDE, Layout
from mazesmith.core.levels import stacked
from mazesmith.core.maze import FORMAT_NAME, FORMAT_VERSION, Maze, Traits, passages_of
from mazesmith.core.meshes.drape import CURVE_POINTS, Drape
from mazesmith.core.meshes.topology import half_edges
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.options.kinds import parse_colour
from mazesmith.core.pictures.artwork import Artwork, Patch
from mazesmith.core.pictures.tone import Tone
from mazesmith.shapes.artwork.names import ANIMALS
from mazesmith.shapes.assemble import grid_positions

_FARTHEST = 1e8  # cell sizes from the origin


class _DamageError(Exception):
    """Says what is wrong with the document."""


def saved_maze(document: dict[str, Any], name: str) -> Maze:
    if document.get("format") != FORMAT_NAME:
        raise InputError(f"{name} is not a saved maze: its 'format' is not {FORMAT_NAME!r}.")
    try:
        version = int(_wholes(document, "version", (), 1, 2**31))
        if version > FORMAT_VERSION:
            raise InputError(
                f"{name} was saved by a later mazesmith, in format version {version}; this one "
                f"reads up to version {FORMAT_VERSION}. Upgrade mazesmith."
            )
        return _maze(document)
    except _DamageError as damage:
        raise InputError(f"The saved maze {name} is inconsistent: {damage}.") from None


def _maze(document: dict[str, Any]) -> Maze:
    cells = int(_wholes(document, "cells", (), 1, 2**31))
    table = _table(document, "layout")
    layout = _draped(table, cells) if "model" in table else _layout(table, cells)
    if "levels" in table and "model" not in table:
        layout = _on_levels(table, layout)
    opened, tunnels = _passages(document, layout)
    start = int(_wholes(document, "start", (), 0, cells))
    goals = tuple(_wholes(document, "goals", (None,), 0, cells).tolist())
    doors = document.get("doors")
    if not goals or not isinstance(doors, list) or len(doors) != 1 + len(goals):
        raise _DamageError("it needs a goal, and an entry in 'doors' for the start and each goal")
    for cell, door in zip((start, *goals), doors, strict=True):
        own_walls = layout.boundary[layout.sides[layout.boundary, 0] == cell].tolist()
        if door is not None and (isinstance(door, bool) or door not in own_walls):
            raise _DamageError(f"the door of cell {cell} is not one of its outer walls")
    doors = tuple(None if door is None else int(door) for door in doors)
    recipe = _table(document, "recipe")
    maze = Maze(layout, opened, start, goals, doors, tunnels, recipe, traits=_traits(recipe))
    if "via" in document:
        maze = replace(maze, via=tuple(_wholes(document, "via", (None,), 0, cells).tolist()))
    return maze if document.get("blocks") is None else replace(maze, blocks=_blocks(document, maze))


def _traits(recipe: dict[str, Any]) -> Traits:
    """Work out what kind of maze it is. The saved format records that only in its recipe."""
    return Traits(
        is_carved=bool(recipe),
        hides_picture="reveal" in recipe or "reveal_text" in recipe,
        is_lettering="text" in recipe,
        fits_a_vase="grid" not in recipe,
    )


def _blocks(document: dict[str, Any], maze: Maze) -> Flags:
    layout = maze.layout
    rows, columns = (layout.positions[-1] + 1).tolist()
    if (
        layout.repeats
        or not layout.is_flat
        or rows * columns != maze.cells
        or not np.array_equal(layout.centres - 0.5, grid_positions(columns, rows)[:, ::-1])
    ):
        raise _DamageError("it has 'blocks', but is not a plain grid of squares")
    blocks = np.zeros(maze.cells, np.bool_)
    blocks[_wholes(document, "blocks", (None,), 0, maze.cells)] = True
    if blocks[maze.passages].any() or blocks[[maze.start, *maze.goals]].any():
        raise _DamageError("a passage, the start or a goal is inside one of its 'blocks'")
    return blocks.reshape(rows, columns)


def _passages(document: dict[str, Any], layout: Layout) -> tuple[Ints, Ints]:
    passages = _wholes(document, "passages", (None, 2), 0, layout.cells)
    edge_at = np.full(len(layout.walls), -1)
    edge_at[layout.edge_walls] = np.arange(len(layout.edge_walls))
    least = NO_WALL if layout.repeats else 0
    walls = _wholes(document, "passage_walls", (None,), least, len(layout.walls))
    opened, stairs = edge_at[walls], np.flatnonzero(walls[: len(passages)] == NO_WALL)
    stair_under = np.full(layout.cells, -1)
    stair_under[layout.stairs[:, 0]] = len(layout.edge_walls) + np.arange(len(layout.stairs))
    opened[stairs] = stair_under[passages[stairs].min(axis=1)]
    tunnels = edge_at[_wholes(document, "tunnel_walls", (None, 2), 0, len(layout.walls))]
    used = np.concatenate((opened, tunnels.ravel()))
    if (used < 0).any() or not np.array_equal(
        np.sort(passages_of(layout.graph, opened, tunnels)), np.sort(passages)
    ):
        raise _DamageError("'passages' and the walls that they open don't agree")
    if len(used) and np.bincount(used).max() > 1:
        raise _DamageError("a passage is listed twice")
    if len(tunnels) and not layout.is_rectilinear:
        raise _DamageError("it has tunnels, but its cells are not square")
    return opened, tunnels


def _layout(table: dict[str, Any], cells: int) -> Layout:
    vertices = _reals(table, "vertices", (None, 2))
    walls = _wholes(table, "walls", (None, 2), 0, len(vertices))
    count = len(walls)
    top, bottom = _reals(table, "rims", (2,)).tolist()
    is_straight = table.get("curvature") is None
    layout = Layout(
        vertices=vertices,
        walls=walls,
        sides=_wholes(table, "sides", (count, 2), OUTSIDE, cells),
        curvature=np.zeros(count) if is_straight else _reals(table, "curvature", (count,)),
        centres=_reals(table, "centres", (cells, 2)),
        positions=_wholes(table, "positions", (cells, 2), 0, 2**31),
        seams=_wholes(table, "seams", (None, 2), 0, count),
        period=float(_reals(table, "period", ())),
        rims=(top, bottom),
        sealed=_wholes(table, "sealed", (None,), 0, count),
        ringed=table.get("ringed") is True,
        hub=None if table.get("hub") is None else int(_wholes(table, "hub", (), 0, cells)),
    )
    _check_geometry(layout)
    if "artwork" in table:
        layout = replace(layout, artwork=_artwork(_table(table, "artwork")))
    return replace(layout, tone=_tone(table["tone"], layout)) if "tone" in table else layout


def _tone(rows: Any, layout: Layout) -> Tone:
    try:
        darkness = np.stack([np.frombuffer(bytes.fromhex(it), np.uint8) for it in rows])
    except (TypeError, ValueError):
        darkness = np.zeros((0, 0), np.uint8)
    if not darkness.size:
        raise _DamageError("'tone' is not rows of hex digits, all of one length")
    return Tone(darkness, layout.bounds)


def _artwork(table: dict[str, Any]) -> Artwork:
    import shapely

    def area(text: str) -> shapely.Geometry:
        with np.errstate(all="ignore"):
            found = shapely.from_wkt(text.strip())
        if not (np.abs(shapely.get_coordinates(found)) < 1e6).all():
            raise ValueError
        if found.is_valid and "Polygon" in found.geom_type:
            return found
        return shapely.make_valid(found, method="structure", keep_collapsed=False).buffer(0)

    def patches(key: str) -> tuple[Patch, ...]:
        return tuple(Patch(parse_colour(colour), area(it)) for colour, it in table[key])

    try:
        silhouette, story = area(table["silhouette"]), table.get("story")
        rim = float(table.get("rim", Artwork.rim_share))
        if silhouette.is_empty or story not in (None, *ANIMALS) or not 0 < rim < 1:
            raise ValueError
        ground = parse_colour(table["ground"])
        return Artwork(silhouette, patches("patches"), ground, patches("prize"), story, rim)
    except (AttributeError, KeyError, TypeError, ValueError, shapely.errors.ShapelyError):
        raise _DamageError("its 'artwork' is not polygons in WKT, with their colours") from None


def _draped(table: dict[str, Any], cells: int) -> Draped:
    points = _reals(_table(table, "model"), "vertices", (None, 3))
    faces = _wholes(table["model"], "faces", (None, 3), 0, len(points)).astype(np.int64)
    vertices = _reals(table, "vertices", (None, 3))
    walls = _wholes(table, "walls", (None, 2), 0, len(vertices))
    layout = Draped(
        vertices=vertices,
        walls=walls,
        sides=_wholes(table, "sides", (len(walls), 2), OUTSIDE, cells),
        curvature=np.zeros(len(walls)),
        centres=_reals(table, "centres", (cells, 3)),
        positions=_wholes(table, "positions", (cells, 2), 0, cells),
        sealed=_wholes(table, "sealed", (None,), 0, len(walls)),
        drape=Drape(
            model=Mesh(points, faces),
            cell_size=float(_reals(table, "cell_size", ())),
            curves=_reals(table, "curves", (len(walls), CURVE_POINTS, 3)),
            facing=_reals(table, "facing", (cells, 3)),
            in_view=_wholes(table, "in_view", (None,), 0, cells),
            is_smooth=table.get("is_smooth") is True,
            stands=table.get("stands") is True,
        ),
    )
    drape = layout.drape
    tails, heads = half_edges(faces)
    forth, back = np.sort(tails << 32 | heads), np.sort(heads << 32 | tails)
    if not len(faces) or not np.array_equal(forth, back) or not np.diff(forth).all():
        raise _DamageError("its 'model' is not closed")
    if drape.model.volume <= 0 or drape.model.area > 2 * limits.MODEL_CELLS * drape.cell_size**2:
        raise _DamageError("its 'model' is inside out, or far too large for its 'cell_size'")
    counts = np.bincount(layout.sides.ravel() + 1, minlength=cells + 1)[1:]
    if counts.min() < 3 or (layout.sides[:, 0] == OUTSIDE).any() or not len(drape.in_view):
        raise _DamageError("a cell has fewer than three walls, or none is 'in_view'")
    spots = np.vstack((drape.curves.reshape(-1, 3), layout.centres)) * drape.cell_size
    is_on_model = ((spots > points.min(axis=0) - 1) & (spots < points.max(axis=0) + 1)).all()
    if not is_on_model or not np.allclose(drape.curves[:, [0, -1]], vertices[walls], atol=0.01):
        raise _DamageError("its 'curves' don't lie on its model, between the ends of their walls")
    return layout


def _on_levels(table: dict[str, Any], whole: Layout) -> Layout:
    """Take the first level as the plan. The others must repeat it."""
    levels = _wholes(table, "levels", (whole.cells,), 1, limits.LEVELS + 1)
    count = int(levels.max())
    cells, walls = whole.cells // count, len(whole.walls) // count
    plan = replace(
        whole,
        vertices=whole.vertices[: len(whole.vertices) // count],
        **{name: getattr(whole, name)[:walls] for name in ("walls", "sides", "curvature")},
        **{name: getattr(whole, name)[:cells] for name in ("centres", "positions")},
        seams=whole.seams[: len(whole.seams) // count],
        sealed=whole.sealed[: len(whole.sealed) // count],
        hub=None if whole.hub is None else whole.hub % max(cells, 1),
    )
    layout = stacked(plan, count)
    shared = ("vertices", "walls", "sides", "curvature", "centres", "positions", "seams", "sealed")
    is_repeated = all(np.array_equal(getattr(layout, it), getattr(whole, it)) for it in shared)
    if count < 2 or not is_repeated or not np.array_equal(layout.levels + 1, levels):
        raise _DamageError("its 'levels' are not two or more copies of one layout, in order")
    stairs = _wholes(table, "stairs", (None, 2), 0, whole.cells)
    if (stairs[:, 1] - stairs[:, 0] != cells).any() or len(np.unique(stairs[:, 0])) < len(stairs):
        raise _DamageError("'stairs' must each join another cell to the one just under it")
    return replace(layout, stairs=stairs)


def _check_geometry(layout: Layout) -> None:
    sides, seams = layout.sides, layout.seams
    if (sides[:, 0] == OUTSIDE).any() or (sides[:, 0] == sides[:, 1]).any():
        raise _DamageError("a wall has no cell on its first side, or one cell on both")
    chords = layout.chords(np.arange(len(layout.walls)))
    lengths = norms(chords)
    if (lengths < 1e-9).any() or (lengths * np.abs(layout.curvature) >= 2).any():
        raise _DamageError("a wall has no length, or is more curved than a half circle")
    # Going once round a closed outline adds up to no move at all.
    for axis in (0, 1):
        right, left = (np.bincount(s + 1, chords[:, axis], layout.cells + 1) for s in sides.T)
        if np.abs(right - left).max() > 1e-4:
            raise _DamageError("the walls of a cell don't close around it")
    if np.bincount(sides.ravel() + 1, minlength=layout.cells + 1).min() < 3:
        raise _DamageError("a cell has fewer than three walls")
    top, bottom = layout.bounds[:, 1]
    if layout.period and not layout.rims[0] - 1e-4 < top < bottom < layout.rims[1] + 1e-4:
        raise _DamageError("the maze does not lie between its 'rims'")
    ends = layout.vertices[layout.walls[seams]]
    if layout.period or len(layout.boundary):
        is_glued = np.allclose(ends[:, 0] + (layout.period, 0), ends[:, 1, ::-1], atol=1e-4)
        is_glued &= bool(len(layout.boundary))
    else:  # a closed surface
        is_glued = np.allclose(lengths[seams[:, 0]], lengths[seams[:, 1]], atol=1e-4)
    is_distinct = len(np.unique(seams)) == seams.size
    if layout.period < 0 or not is_glued or not is_distinct or (sides[seams, 1] != OUTSIDE).any():
        raise _DamageError("'seams' are not pairs of outer walls that lie one 'period' apart")


def _table(table: dict[str, Any], key: str) -> dict[str, Any]:
    value = table.get(key)
    if not isinstance(value, dict):
        raise _DamageError(f"{key!r} is missing or is not an object")
    return value


def _wholes(
    table: dict[str, Any], key: str, shape: tuple[int | None, ...], least: int, beyond: int
) -> Ints:
    array = _numbers(table, key, shape)
    if ((array < least) | (array >= beyond) | (array % 1 != 0)).any():
        raise _DamageError(f"{key!r} must hold whole numbers from {least} to {beyond - 1}")
    return array.astype(np.int32)


def _reals(table: dict[str, Any], key: str, shape: tuple[int | None, ...]) -> Floats:
    array = _numbers(table, key, shape)
    if (np.abs(array) > _FARTHEST).any():
        raise _DamageError(f"{key!r} holds a number that is far too large")
    return array.astype(np.float64)


def _numbers(table: dict[str, Any], key: str, shape: tuple[int | None, ...]) -> NDArray[Any]:
    """Read an array of finite numbers with this shape, in which None stands for any length."""
    if key not in table:
        raise _DamageError(f"{key!r} is missing")
    try:
        array = np.array(table[key])
    except ValueError:
        raise _DamageError(f"the rows of {key!r} differ in length") from None
    if array.shape == (0,) and len(shape) == 2:
        array = array.reshape(0, shape[1] or 0)
    if array.dtype.kind not in "if" or not np.isfinite(array).all():
        raise _DamageError(f"{key!r} holds something other than finite numbers")
    if array.ndim != len(shape) or any(
        size not in (None, found) for size, found in zip(shape, array.shape, strict=True)
    ):
        raise _DamageError(f"{key!r} has the wrong number of entries")
    return array
