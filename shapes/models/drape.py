"""The steps from a model to a layout that lies on it."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, offsets_of
from mazesmith.core.draped import Draped
from mazesmith.core.errors import OptionError
from mazesmith.core.graph import graph_of, pieces
from mazesmith.core.kernel import report_progress
from mazesmith.core.layout import OUTSIDE
from mazesmith.core.meshes.drape import Drape, grain_of
from mazesmith.core.meshes.surface import Surface
from mazesmith.core.meshes.topology import sums
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message, Remark, listed
from mazesmith.core.paths import costs_from
from mazesmith.core.randomness import Rng
from mazesmith.shapes.models.borders import Borders
from mazesmith.shapes.models.cells import PROGRESS_BEFORE, polygon_cells, voronoi_cells
from mazesmith.shapes.models.cover import Cover
from mazesmith.shapes.models.room import Needs, Room, room_on

_FEWEST_CELLS = 3  # for a maze
# In cell areas. A Voronoi cell beyond these would look out of place, and is left plain.
_LEAST_AREA = 0.55
_MOST_AREA = 1.6

# For a cell to be in view, and so a good place for the start or the goal.
_LOWEST_FACING = -0.3  # the z of its outward direction; lower ones face the table
_FULL_SIZE = 0.95  # of the median cell's area, so that a mark fits in it
_ENOUGH_IN_VIEW = 4  # cells. With fewer there is too little choice, and the terms are eased.

# Shares of the surface.
_NOTICEABLE = 0.002  # a smaller plain part is not worth a note
_MUCH = 0.3  # if more is plain that could be seen, the note gives advice
_HARDLY_ANY = 0.2  # if less has room for grooves, their depth is taken to be the trouble


class _Selection(NamedTuple):
    """The cells of a cover that make the maze."""

    is_kept: Flags  # for each cell
    walls: Borders  # of the kept cells, on the surface
    may_open: Flags  # for each wall


def draped(model: Mesh, needs: Needs, on_faces: bool, rng: Rng) -> tuple[Draped, tuple[str, ...]]:
    """Cover what can be covered, with the model's own faces or even cells. Also return notes."""
    # 1. Find where there is room for walls.
    surface = Surface(model, grain_of(model, needs.cell))
    room = room_on(surface, needs)
    report_progress(PROGRESS_BEFORE)

    # 2. Share the surface out among cells.
    if on_faces:
        cover, is_usable = _cover_with_polygons(model, surface, room, needs)
    else:
        cover, is_usable = _cover_with_voronoi(surface, room, needs, rng)

    # 3. Drop the cells that won't do.
    selection = _select_cells(cover, is_usable & cover.disc_cells())
    if selection is None:
        raise _no_room(room, needs, on_faces)

    # 4. Make a layout of the rest, and say what stays plain.
    covered_area = cover.areas[selection.is_kept].sum()
    return _layout(model, cover, selection, room), _plain_notes(surface, room, covered_area)


def _cover_with_polygons(
    model: Mesh, surface: Surface, room: Room, needs: Needs
) -> tuple[Cover, Flags]:
    """Make cells of the model's polygons. Also return which have their centres where walls fit."""
    cover = Cover(surface, model, polygon_cells(model), needs, on_faces=True)
    # A polygon may reach into the foot, for its walls can be lifted out of that.
    has_room = (room.is_fit | room.is_foot)[cover.nearest_vertices]
    is_above_foot = cover.centres[:, 2] > needs.foot + needs.wall
    return cover, has_room & is_above_foot


def _cover_with_voronoi(
    surface: Surface, room: Room, needs: Needs, rng: Rng
) -> tuple[Cover, Flags]:
    """Lay even cells where walls fit. Also return which came out at about the right size."""
    face_is_fit = np.asarray(room.is_fit[surface.mesh.faces].all(axis=1))
    labels = voronoi_cells(surface, face_is_fit, needs.cell, rng)
    cover = Cover(surface, surface.mesh, labels, needs, on_faces=False)
    areas = cover.areas / needs.cell**2
    return cover, (areas > _LEAST_AREA) & (areas < _MOST_AREA)


def _select_cells(cover: Cover, is_kept: Flags) -> _Selection | None:
    """Drop cells that are unsound or cut off, until none is. Return None if too few are left.

    Dropping a cell changes its neighbours' walls, so all are then traced and tested again.
    """
    while is_kept.sum() >= _FEWEST_CELLS:
        walls = cover.walls(is_kept)
        is_wide = cover.wide_walls(walls)
        passes = _largest_piece(cover.sound_cells(walls, is_kept, is_wide), walls.sides[is_wide])
        if np.array_equal(passes, is_kept):
            # This test is slower, so it waits until the others are passed.
            walls = cover.on_surface(walls)
            may_open = cover.clear_walls(walls, is_wide)
            passes = _largest_piece(is_kept, walls.sides[may_open])
            if np.array_equal(passes, is_kept):
                return _Selection(is_kept, walls, may_open)
        is_kept = passes
    return None


def _largest_piece(is_kept: Flags, neighbours: Ints) -> Flags:
    """Find the largest piece of the kept cells, given the (n, 2) pairs that a passage can join."""
    piece = pieces(len(is_kept), neighbours[is_kept[neighbours].all(axis=1)])
    return np.asarray(is_kept & (piece == np.bincount(piece, is_kept).argmax()))


def _no_room(room: Room, needs: Needs, on_faces: bool) -> OptionError:
    """Return the error for a model on which too few cells are sound, with the likeliest cure."""
    if on_faces:
        return OptionError.about(
            f"Too few of the model's faces have room for walls {needs.wall:g} mm wide. Give a "
            "smaller --wall-width and --wall-height, or --layout=voronoi."
        )
    if needs.height < 0 and room.is_fit.mean() < _HARDLY_ANY:
        return OptionError.about(
            f"There is no room for a maze: the model is too thin for grooves {-needs.height:g} mm "
            "deep. Give a smaller --wall-height, a larger --size, or --relief=raised."
        )
    return OptionError.about(
        f"There is no room for a maze: the model is too thin or too tightly curved for cells of "
        f"{needs.cell:g} mm. Give a larger --size or a smaller --cell-size."
    )


def _layout(model: Mesh, cover: Cover, selection: _Selection, room: Room) -> Draped:
    """Number the kept cells and their corners afresh, and turn mm into cell sizes."""
    is_kept, walls, may_open = selection
    size = cover.needs.cell
    _, first_use, ends = np.unique(walls.ends, return_index=True, return_inverse=True)
    vertices = walls.paths[:, [0, -1]].reshape(-1, 3)[first_use]
    sides = np.append(np.cumsum(is_kept) - 1, OUTSIDE)[walls.sides]
    centres = cover.centres[is_kept]
    drape = Drape(
        model=model,
        cell_size=size,
        curves=np.round(walls.paths / size, 4),
        facing=np.round(cover.facing[is_kept], 4),
        in_view=_cells_in_view(cover, is_kept, room),
        is_smooth=not cover.on_faces,
        stands=cover.needs.stands,
    )
    vars(drape)["surface"] = cover.surface  # fills a cached property, which is slow to work out
    return Draped(
        vertices=np.round(vertices / size, 4),
        walls=ends.reshape(-1, 2),
        sides=sides,
        curvature=np.zeros(len(sides)),
        centres=np.round(centres / size, 4),
        positions=_ring_positions(centres, sides[may_open]),
        sealed=np.flatnonzero(~may_open),
        drape=drape,
    )


def _cells_in_view(cover: Cover, is_kept: Flags, room: Room) -> Ints:
    """Find the kept cells in which a mark would be well seen: at least two, for the two ends."""
    areas = cover.areas[is_kept]
    is_large = areas >= _FULL_SIZE * np.median(areas)
    faces_up = cover.facing[is_kept, 2] > _LOWEST_FACING
    is_best = room.is_on_show[cover.nearest_vertices[is_kept]] & faces_up & is_large
    if is_best.sum() >= _ENOUGH_IN_VIEW:
        return np.flatnonzero(is_best)
    if faces_up.sum() >= 2:
        return np.flatnonzero(faces_up)
    return np.arange(len(areas))


def _ring_positions(centres: Floats, neighbours: Ints) -> Ints:
    """Give cells rows by their moves from the highest, and columns by their bearing."""
    graph = graph_of(len(centres), neighbours)
    highest = np.argmax(centres[:, 2])
    moves, _ = costs_from(graph, np.ones(len(graph.neighbours)), np.array([highest]))
    rows = moves.astype(np.int32)
    row_sizes = np.bincount(rows)
    row_middles = sums(rows, centres) / row_sizes[:, None]
    x, y, _ = (centres - row_middles[rows]).T
    ranks = np.argsort(np.lexsort((np.arctan2(y, x), rows)))
    return np.column_stack((rows, ranks - offsets_of(row_sizes)[rows]))


def _plain_notes(surface: Surface, room: Room, covered_area: float) -> tuple[str, ...]:
    """Say how much of the model has no maze, and why."""

    def share_of(vertices: Flags) -> float:
        return float(np.average(vertices[surface.mesh.faces].any(axis=1), weights=surface.areas))

    plain = 1 - covered_area / surface.areas.sum()
    foot = share_of(room.is_foot)
    hidden = share_of(room.is_hidden & ~room.is_foot)
    tight = share_of(room.is_tight & ~room.is_hidden & ~room.is_foot)
    dropped = plain - (foot + hidden + tight)
    if room.is_foot.any():
        foot += _NOTICEABLE  # so that even a small foot is named
    shares = {
        "its foot": foot,
        "what can't be seen": hidden,
        "what is too thin or too tightly curved": tight,
        "cells that are too small, misshapen or cut off": dropped,
    }
    parts = [
        f"{name} ({_in_words(share)})" for name, share in shares.items() if share >= _NOTICEABLE
    ]
    if not parts:
        return ()
    note = "Part of the model stays plain: {}."
    if plain - foot - hidden > _MUCH:
        note += " A larger --size or a smaller --cell-size covers more."
        return (Message(note, listed(parts, "and")),)
    return (Remark(note, listed(parts, "and")),)


def _in_words(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"
