"""From a model to a layout on it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints, offsets_of
from mazesmith.core.draped import Draped
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import graph_of, pieces
from mazesmith.core.kernel import report_progress
from mazesmith.core.layout import OUTSIDE
from mazesmith.core.meshes.drape import CURVE_POINTS, Drape, grain_of
from mazesmith.core.meshes.surface import Surface, tree_of
from mazesmith.core.meshes.topology import sums, twins, unit
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message, listed
from mazesmith.core.paths import costs_from
from mazesmith.core.randomness import Rng
from mazesmith.shapes.models.borders import Borders, are_discs, borders
from mazesmith.shapes.models.cells import polygon_cells, voronoi_cells
from mazesmith.shapes.models.room import Needs, Room, room_on

_FEWEST = 3
# For cells that were laid, in cell sizes or their squares.
_AREAS, _SHORTEST_OPENING, _NARROWEST = (0.55, 1.6), 0.38, 0.42
_NOTICEABLE, _MUCH = 0.002, 0.3  # of the surface


def draped(model: Mesh, needs: Needs, on_faces: bool, rng: Rng) -> tuple[Draped, tuple[str, ...]]:
    """Cover what can be covered, with the model's own faces or even cells. Also gives notes."""
    surface = Surface(model, grain_of(model, needs.cell))
    room = room_on(surface, needs)
    report_progress(0.1)
    if on_faces:
        cover = _Cover(surface, model, polygon_cells(model), needs, on_faces)
        is_kept = (room.is_fit | room.is_foot)[cover.nearest_vertices]
        is_kept &= cover.centres[:, 2] > needs.foot + needs.wall
    else:
        is_fit = np.asarray(room.is_fit[surface.mesh.faces].all(axis=1))
        labels = voronoi_cells(surface, is_fit, needs.cell, rng)
        cover = _Cover(surface, surface.mesh, labels, needs, on_faces)
        is_kept = (_AREAS[0] < (areas := cover.areas / needs.cell**2)) & (areas < _AREAS[1])
    is_kept &= are_discs(cover.mesh, cover.twins, cover.labels, len(is_kept))
    while is_kept.sum() >= _FEWEST:
        walls = cover.walls(is_kept)
        is_wide = cover.is_wide(walls)
        if (is_sound := cover.sound_cells(walls, is_kept, is_wide)).sum() == is_kept.sum():
            walls = cover.on_surface(walls)  # which is slower, so it comes last
            is_wide = cover.is_clear(walls, is_wide)
            is_sound = _largest_piece(is_kept, walls.sides[is_wide])
        if is_sound.sum() == is_kept.sum():
            layout = cover.layout(walls, is_kept, is_wide, model, room)
            vars(layout.drape)["surface"] = surface
            return layout, _plain_notes(surface, room, cover.areas[is_kept].sum())
        is_kept = is_sound
    if on_faces:
        raise OptionError.about(
            f"Too few of the model's faces have room for walls {needs.wall:g} mm wide. Give a "
            "smaller --wall-width and --wall-height, or --layout=voronoi."
        )
    if needs.height < 0 and room.is_fit.mean() < 0.2:
        raise OptionError.about(
            f"There is no room for a maze: the model is too thin for grooves {-needs.height:g} mm "
            "deep. Give a smaller --wall-height, a larger --size, or --relief=raised."
        )
    raise OptionError.about(
        f"There is no room for a maze: the model is too thin or too tightly curved for cells of "
        f"{needs.cell:g} mm. Give a larger --size or a smaller --cell-size."
    )


@dataclass(frozen=True, eq=False)
class _Cover:
    """A mesh whose faces are shared out among cells, of which some will be kept."""

    surface: Surface
    mesh: Mesh
    labels: Ints
    needs: Needs
    on_faces: bool

    @cached_property
    def twins(self) -> Ints:
        return twins(self.mesh.faces)

    @cached_property
    def areas(self) -> Floats:
        return np.bincount(self.labels + 1, norms(self.mesh.normals) / 2)[1:].astype(np.float64)

    @cached_property
    def _spots(self) -> tuple[Floats, Floats]:
        moments = self.mesh.corners.mean(axis=0) * norms(self.mesh.normals)[:, None] / 2
        middles = sums(self.labels + 1, moments)[1:] / self.areas.clip(1e-9)[:, None]
        return self.surface.nearest_facing(
            middles, unit(sums(self.labels + 1, self.mesh.normals)[1:])
        )

    @property
    def centres(self) -> Floats:
        return self._spots[0]

    @cached_property
    def nearest_vertices(self) -> Ints:
        return np.asarray(tree_of(self.surface.mesh.vertices).query(self.centres)[1])

    def walls(self, is_kept: Flags) -> Borders:
        """With paths that are smooth, but lie only near the surface."""
        labels = np.where(np.append(is_kept, False)[self.labels], self.labels, OUTSIDE)
        ends, sides, paths = borders(self.mesh, self.twins, labels, CURVE_POINTS, self.on_faces)
        if not self.on_faces:
            is_edge, corners = sides[:, 1] == OUTSIDE, self.mesh.vertices.copy()
            # A junction on the edge of the maze moves only along that edge.
            pulls = np.vstack((ends, ends[:, ::-1]))
            pulls = pulls[np.tile(is_edge, 2) | ~np.isin(pulls[:, 0], ends[is_edge])]
            counts = np.bincount(pulls[:, 0], minlength=len(corners)).clip(1)[:, None]
            rates = np.where(np.isin(pulls[:, :1], ends[is_edge]), 0.1, 0.3)
            for _ in range(2):
                offsets = rates * (corners[pulls[:, 1]] - corners[pulls[:, 0]])
                corners += sums(pulls[:, 0], offsets, len(corners)) / counts
            paths[:, [0, -1]] = corners[ends]
            for _ in range(6):
                paths[:, 1:-1] = (paths[:, :-2] + 2 * paths[:, 1:-1] + paths[:, 2:]) / 4
            chords = np.linspace(paths[:, 0], paths[:, -1], CURVE_POINTS, axis=1)
            paths = np.where(is_edge[:, None, None], paths, chords)
        paths[..., 2] = paths[..., 2].clip(self.needs.foot)
        return Borders(ends, sides, paths)

    def is_wide(self, walls: Borders) -> Flags:
        """Which walls are long enough to be opened."""
        needs = self.needs
        least = max(
            needs.wall + needs.passage + 0.1, _SHORTEST_OPENING * needs.cell * (not self.on_faces)
        )
        is_inner = walls.sides[:, 1] != OUTSIDE
        return np.asarray(is_inner & (norms(walls.paths[:, -1] - walls.paths[:, 0]) >= least))

    def sound_cells(self, walls: Borders, is_kept: Flags, is_wide: Flags) -> Flags:
        """Those with room about a centre that sees their walls, and then in the largest piece."""
        needs, (centres, facing), is_sound = self.needs, self._spots, is_kept.copy()
        wall, side = np.nonzero(walls.sides != OUTSIDE)
        cells = walls.sides[wall, side]
        offsets = walls.paths[wall] - centres[cells, None]
        least = max(needs.wall + needs.passage, _NARROWEST * needs.cell * (not self.on_faces))
        turns = (np.cross(offsets[:, 0], offsets[:, -1]) * facing[cells]).sum(axis=1)
        is_behind = ((turns > 0) != side) & is_wide[wall]
        is_sound[cells[is_behind | (2 * norms(offsets).min(axis=1) < least)]] = False
        is_sound &= np.bincount(cells, minlength=len(is_kept)) > 2
        return _largest_piece(is_sound, walls.sides[is_wide])

    def on_surface(self, walls: Borders) -> Borders:
        paths = self.surface.nearest_facing(walls.paths, self._spots[1][walls.sides[:, :1]])[0]
        for _ in range(2 * self.on_faces):  # a slanting side takes a wall down again
            paths[..., 2] = paths[..., 2].clip(self.needs.foot)
            paths = self.surface.nearest(paths)[0]
        return walls._replace(paths=paths)

    def is_clear(self, walls: Borders, is_wide: Flags) -> Flags:
        """Which of these have a way from centre to centre that keeps clear of all other walls."""
        wide, needs = np.flatnonzero(is_wide), self.needs
        first, second = self.centres[walls.sides[wide].T]
        gates = walls.paths[wide, CURVE_POINTS // 2]
        ways = self.surface.between(np.stack((first, gates, second), axis=1), 2)
        # Of so many points, at least one is not the wall's own.
        apart, near = tree_of(walls.paths.reshape(-1, 3)).query(ways, CURVE_POINTS + 1, workers=-1)
        apart[near // CURVE_POINTS == wide[:, None, None]] = np.inf
        is_clear = is_wide.copy()
        is_clear[wide] = apart.min(axis=(1, 2), initial=np.inf) > (needs.wall + needs.passage) / 2
        return is_clear

    def layout(
        self, walls: Borders, is_kept: Flags, is_wide: Flags, model: Mesh, room: Room
    ) -> Draped:
        size, curves = self.needs.cell, walls.paths
        _, first, ends = np.unique(walls.ends, return_index=True, return_inverse=True)
        sides = np.append(np.cumsum(is_kept) - 1, OUTSIDE)[walls.sides]
        centres, facing = (it[is_kept] for it in self._spots)
        is_on_show = room.is_on_show[self.nearest_vertices[is_kept]] & (facing[:, 2] > -0.3)
        is_on_show &= self.areas[is_kept] >= 0.95 * np.median(self.areas[is_kept])
        is_on_show = is_on_show if is_on_show.sum() > 3 else facing[:, 2] > -0.3
        return Draped(
            vertices=np.round(curves[:, [0, -1]].reshape(-1, 3)[first] / size, 4),
            walls=ends.reshape(-1, 2),
            sides=sides,
            curvature=np.zeros(len(sides)),
            centres=np.round(centres / size, 4),
            positions=_rings(centres, sides[is_wide]),
            sealed=np.flatnonzero(~is_wide),
            drape=Drape(
                model=model,
                cell_size=size,
                curves=np.round(curves / size, 4),
                facing=np.round(facing, 4),
                in_view=np.flatnonzero(is_on_show | (is_on_show.sum() < 2)),
                is_smooth=not self.on_faces,
                stands=self.needs.stands,
            ),
        )


def _largest_piece(is_kept: Flags, pairs: Ints) -> Flags:
    piece = pieces(len(is_kept), pairs[is_kept[pairs].all(axis=1)])
    return np.asarray(is_kept & (piece == np.bincount(piece, is_kept).argmax()))


def _rings(centres: Floats, pairs: Ints) -> Ints:
    """Rows by the moves from the highest cell, and columns in turn about the upright."""
    graph, top = graph_of(len(centres), pairs), np.argmax(centres[:, 2])
    rows = costs_from(graph, np.ones(len(graph.neighbours)), np.array([top]))[0].astype(np.int32)
    x, y, _ = (centres - (sums(rows, centres) / np.bincount(rows)[:, None])[rows]).T
    places = np.argsort(np.lexsort((np.arctan2(y, x), rows)))
    return np.column_stack((rows, places - offsets_of(np.bincount(rows))[rows]))


def _plain_notes(surface: Surface, room: Room, covered: float) -> tuple[str, ...]:
    reasons = {
        "its foot": room.is_foot,
        "what can't be seen": room.is_hidden & ~room.is_foot,
        "what is too thin or too tightly curved": room.is_tight & ~room.is_hidden & ~room.is_foot,
    }
    shares = {
        name: float(np.average(it[surface.mesh.faces].any(axis=1), weights=surface.areas))
        for name, it in reasons.items()
    }
    plain = 1 - covered / surface.areas.sum()
    shares["cells that are too small, misshapen or cut off"] = plain - sum(shares.values())
    shares["its foot"] += _NOTICEABLE * bool(room.is_foot.any())
    parts = [f"{name} ({_share(it)})" for name, it in shares.items() if it >= _NOTICEABLE]
    note = "Part of the model stays plain: {}."
    if plain - shares["its foot"] - shares["what can't be seen"] > _MUCH:
        note += " A larger --size or a smaller --cell-size covers more."
    return (Message(note, listed(parts, "and")),) if parts else ()


def _share(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"
