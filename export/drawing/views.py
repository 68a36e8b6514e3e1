"""A maze on a model, pictured from six sides."""

import io
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.segments import joined
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.maze import Maze
from mazesmith.core.meshes.drape import Drape
from mazesmith.core.meshes.surface import tree_of
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message, Named
from mazesmith.export.drawing.draw import Findings
from mazesmith.export.drawing.lesson.overlays import heat_colours
from mazesmith.export.drawing.model import PAPER, Drawing, Layer, Picture, Point, merged
from mazesmith.export.drawing.options import Look
from mazesmith.export.drawing.walls.styles import tint
from mazesmith.export.geometry.draped_lines import marks_of, passage_lines, wall_lines
from mazesmith.export.geometry.raster import camera, rasterise

# The elevation and the turn of each, in degrees.
_SIDES = {
    "front": (0, 0),
    "right": (0, 90),
    "back": (0, 180),
    "left": (0, 270),
    "top": (89.99, 0),
    "bottom": (-89.99, 0),
}
_HIDDEN = "Where no side shows the way, it is drawn pale, as if seen through the model."
_MARKS = "#0a7d3b"
_PIXELS = 700
_CAPTION, _GAP = 0.05, 0.09  # of the model's longest side
_FLAT_ONLY = (
    *("machine", "animate", "style", "start_picture", "goal_picture"),
    *("level_per_page", "width", "cell_size", "wall_width"),
)


def views(maze: Maze, drape: Drape, look: Look, findings: Findings, room: Point | None) -> Drawing:
    """At true size, or filling the room."""
    declared = look.declared()
    for name in _FLAT_ONLY:
        if look.values().get(name, declared[name].default) != declared[name].default:
            what = Message(", with no {}", Named(name)) if name in look.given else ""
            raise OptionError.about(
                "A maze on a model is pictured from six sides, as SVG, PDF or PNG{}.", what
            )
    cameras = {name: camera(*it) for name, it in _SIDES.items()}
    sizes = np.array([np.ptp(drape.model.vertices @ it[:2].T, axis=0) for it in cameras.values()])
    span = float(sizes.max())
    slots = sizes + span * np.array([_GAP, _GAP + 2 * _CAPTION])

    def grid(columns: int) -> tuple[Floats, Floats]:
        table = slots.reshape(-1, columns, 2)
        return table[..., 0].max(axis=0), table[..., 1].max(axis=1)

    def fit(columns: int) -> float:
        return float(np.min(np.divide(room, [it.sum() for it in grid(columns)]))) if room else 1

    columns = max((3, 2), key=fit)
    zoom, (widths, heights) = fit(columns), grid(columns)
    whole = Drawing(widths.sum() * zoom, heights.sum() * zoom, look.style.paper_colour)
    lines, parts = list(_lines(maze, drape, look, findings)), list[Layer]()
    sides = []
    for index, (name, view) in enumerate(cameras.items()):
        row, column = divmod(index, columns)
        x, top = widths[: column + 1].sum() - widths[column] / 2, heights[:row].sum()
        middle = zoom * np.array([x, top + heights[row] / 2 + _CAPTION * span])
        side = _Side(drape, maze.centres, view, middle, zoom)
        at = (zoom * x, zoom * (top + 1.5 * _CAPTION * span))
        ink, size = look.style.wall_colour, zoom * span * _CAPTION
        whole = whole.labelled(
            look.sheet.label(name, look.sheet.say(name), at, size, ink, bold=True)
        )
        whole = replace(whole, pictures=(*whole.pictures, side.picture(findings)))
        parts += [side.layer(layer, points, side.sees(points, out)) for layer, points, out in lines]
        sides.append(side)
    for layer, points, outward in (it for it in lines if it[0].name == "solution"):
        # What no side shows, such as the inside of a hole, is seen through the model.
        is_hidden = ~np.any([side.sees(points, outward) for side in sides], axis=0)
        best = np.argmax([outward.mean(axis=1) @ side.view[2] for side in sides], axis=0)[:, None]
        pale = replace(layer, name="hidden-solution", colour=tint(layer.colour, PAPER, 0.45))
        parts += [it.layer(pale, points, is_hidden & (best == n)) for n, it in enumerate(sides)]
        whole = replace(whole, notes=(_HIDDEN,) * bool(is_hidden.all(axis=1).any()))
    return replace(whole, layers=merged(parts))


def _lines(
    maze: Maze, drape: Drape, look: Look, findings: Findings
) -> Iterator[tuple[Layer, Floats, Floats]]:
    """Each layer as yet without strokes, with its lines and the outward direction along them."""
    style, size, nothing = look.style, min(drape.cell_size, 12), Strokes.straight([])
    lines = [(Layer("walls", nothing, style.wall_colour, 0.14 * size), wall_lines(maze, drape))]
    if findings.solution is not None and findings.solution.moves:
        way = passage_lines(maze, drape, findings.solution.edges, flow=True)
        lines.append((Layer("solution", nothing, style.solution_colour, 0.26 * size), way))
    if style.marks != "none":
        outlines = np.array([it.outline() for it in marks_of(maze, drape, -0.25 * size)])
        lines.append((Layer("marks", nothing, _MARKS, filled=True), outlines))
    return ((layer, points, drape.surface.nearest(points)[1]) for layer, points in lines)


class _Side:
    def __init__(
        self, drape: Drape, centres: Floats, view: Floats, middle: Floats, zoom: float
    ) -> None:
        self.drape, self.view, self.middle, self.zoom = drape, view, middle, zoom
        self.centres = centres  # of the cells, in cell sizes
        turned = drape.model.vertices @ view.T
        self.centre = (turned.min(axis=0) + turned.max(axis=0)) / 2
        self.size = np.ptp(turned[:, :2], axis=0)
        self.per_mm = (_PIXELS - 2) / self.size.max()
        self.mesh = Mesh(self._in_pixels(drape.model.vertices), drape.model.faces)
        self.faces, self.depths = rasterise(self.mesh, _PIXELS)

    def _in_pixels(self, points: Floats) -> Floats:
        return np.asarray((points @ self.view.T - self.centre) * self.per_mm + _PIXELS / 2)

    def sees(self, points: Floats, outward: Floats) -> Flags:
        x, y, z = np.moveaxis(self._in_pixels(points), -1, 0)
        rows, columns = (it.astype(np.int64).clip(0, _PIXELS - 1) for it in (y, x))
        slack = 4 + 0.25 * self.per_mm * self.drape.cell_size
        return np.asarray(
            (outward @ self.view[2] > 0.12) & (z > self.depths[rows, columns] - slack)
        )

    def layer(self, layer: Layer, points: Floats, is_seen: Flags) -> Layer:
        on_page = (points @ self.view.T - self.centre)[..., :2] * (1, -1) * self.zoom + self.middle
        if layer.filled:
            return replace(
                layer, strokes=Strokes.straight(list(on_page[is_seen.mean(axis=1) > 0.6]))
            )
        _, first, ids = np.unique(
            np.round(on_page, 3) @ (1, 1j), return_index=True, return_inverse=True
        )
        steps = np.stack((ids[:, :-1], ids[:, 1:]), axis=2)[is_seen[:, :-1] & is_seen[:, 1:]]
        steps = steps[steps[:, 0] != steps[:, 1]].astype(np.int32)
        strokes = joined(on_page.reshape(-1, 2)[first], steps, np.zeros(len(steps)))
        return replace(layer, strokes=strokes, width=self.zoom * (layer.width or 0))

    def picture(self, findings: Findings) -> Picture:
        """The model in a pale grey, or in the colours of a heat map."""
        rows, columns = np.nonzero(self.faces >= 0)
        light = 0.62 + 0.35 * (self.mesh.unit_normals @ (-0.2, 0.25, 0.94)).clip(0)
        paint = np.full((len(rows), 3), 255.0)
        if findings.distances is not None:
            seen = np.column_stack((columns, rows, self.depths[rows, columns]))
            centres = self._in_pixels(self.centres * self.drape.cell_size)
            apart, cells = tree_of(centres).query(seen)
            is_near = apart < 0.9 * self.drape.cell_size * self.per_mm
            paint[is_near] = heat_colours(findings.distances)[cells[is_near]]
        pixels = np.zeros((_PIXELS, _PIXELS, 4), np.uint8)
        pixels[rows, columns, :3] = paint * light[self.faces[rows, columns], None]
        pixels[rows, columns, 3] = 255
        cut = ((_PIXELS - self.size * self.per_mm) // 2).astype(int).tolist()
        picture = Image.fromarray(pixels[::-1]).crop((*cut, _PIXELS - cut[0], _PIXELS - cut[1]))
        picture.save(file := io.BytesIO(), "PNG")
        width, height = (it / self.per_mm * self.zoom for it in picture.size)
        corner = (self.middle[0] - width / 2, self.middle[1] - height / 2)
        return Picture(file.getvalue(), picture.size, "", corner, (width, height))
