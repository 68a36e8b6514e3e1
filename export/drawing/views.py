"""A maze on a model, pictured from six sides."""

import io
from dataclasses import replace
from typing import NamedTuple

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
_FLAT_ONLY = (
    "machine",
    "animate",
    "style",
    "start_picture",
    "goal_picture",
    "level_per_page",
    "width",
    "cell_size",
    "wall_width",
)
_HIDDEN = "Where no side shows the way, it is drawn pale, as if seen through the model."
_MARK_COLOUR = "#0a7d3b"
_PIXELS = 700  # along the side of each picture
_CAPTION, _GAP = 0.05, 0.09  # of the model's longest side

# Widths of lines, as shares of a cell. They stop growing at the largest cell.
_WALL_SHARE, _WAY_SHARE = 0.14, 0.26
_LARGEST_CELL = 12  # mm

_LEAST_FACING = 0.12  # the cosine below which a surface is seen too nearly edge on
_MOST_OF_A_MARK = 0.6  # must be in sight for it to be drawn
_LIGHT = (-0.2, 0.25, 0.94)  # from over the viewer's left shoulder


class _Lines(NamedTuple):
    """Lines on the model, and the layer that they are to be drawn as."""

    layer: Layer  # as yet without strokes
    points: Floats  # (lines, points, 3)
    outward: Floats  # the surface's normal at each point


def views(maze: Maze, drape: Drape, look: Look, findings: Findings, room: Point | None) -> Drawing:
    """Picture the model from each side, at true size or filling the room."""
    _refuse_flat_options(look)
    cameras = {name: camera(*angles) for name, angles in _SIDES.items()}
    sizes = np.array(
        [np.ptp(drape.model.vertices @ view[:2].T, axis=0) for view in cameras.values()]
    )
    span = float(sizes.max())
    zoom, widths, heights = _table(sizes + span * np.array([_GAP, _GAP + 2 * _CAPTION]), room)

    whole = Drawing(widths.sum() * zoom, heights.sum() * zoom, look.style.paper_colour)
    sides = []
    for index, (name, view) in enumerate(cameras.items()):
        row, column = divmod(index, len(widths))
        x, top = widths[: column + 1].sum() - widths[column] / 2, heights[:row].sum()
        middle = zoom * np.array([x, top + heights[row] / 2 + _CAPTION * span])
        sides.append(_Side(drape, maze.centres, view, middle, zoom))
        at, size = (zoom * x, zoom * (top + 1.5 * _CAPTION * span)), zoom * span * _CAPTION
        words, ink = look.sheet.say(name), look.style.wall_colour
        whole = whole.labelled(look.sheet.label(name, words, at, size, ink, bold=True))

    all_lines = _lines(maze, drape, look, findings)
    layers = [side.layer(lines, side.sees(lines)) for side in sides for lines in all_lines]
    for lines in all_lines:
        if lines.layer.name == "solution":
            pale_layers, notes = _hidden_way(lines, sides)
            layers += pale_layers
            whole = replace(whole, notes=notes)
    pictures = tuple(side.picture(findings) for side in sides)
    return replace(whole, layers=merged(layers), pictures=pictures)


def _refuse_flat_options(look: Look) -> None:
    declared, values = look.declared(), look.values()
    for name in _FLAT_ONLY:
        default = declared[name].default
        if values.get(name, default) != default:
            what = Message(", with no {}", Named(name)) if name in look.given else ""
            raise OptionError.about(
                "A maze on a model is pictured from six sides, as SVG, PDF or PNG{}.", what
            )


def _table(slots: Floats, room: Point | None) -> tuple[float, Floats, Floats]:
    """Set slots of these sizes in three columns or two, whichever makes them larger.

    Returns the zoom that fills the room, the widths of the columns and the heights of the rows.
    """
    tables = []
    for columns in (3, 2):
        rows = slots.reshape(-1, columns, 2)
        widths, heights = rows[..., 0].max(axis=0), rows[..., 1].max(axis=1)
        zoom = float(min(room[0] / widths.sum(), room[1] / heights.sum())) if room else 1.0
        tables.append((zoom, widths, heights))
    return max(tables, key=lambda table: table[0])


def _lines(maze: Maze, drape: Drape, look: Look, findings: Findings) -> list[_Lines]:
    """Return the walls, any way, and the marks."""
    style, size, nothing = look.style, min(drape.cell_size, _LARGEST_CELL), Strokes.straight([])

    def on_the_model(layer: Layer, points: Floats) -> _Lines:
        return _Lines(layer, points, drape.surface.nearest(points)[1])

    walls = Layer("walls", nothing, style.wall_colour, _WALL_SHARE * size)
    lines = [on_the_model(walls, wall_lines(maze, drape))]
    if findings.solution is not None and findings.solution.moves:
        way = Layer("solution", nothing, style.solution_colour, _WAY_SHARE * size)
        points = passage_lines(maze, drape, findings.solution.edges, flow=True)
        lines.append(on_the_model(way, points))
    if style.marks != "none":
        outlines = np.array([mark.outline() for mark in marks_of(maze, drape, -0.25 * size)])
        lines.append(on_the_model(Layer("marks", nothing, _MARK_COLOUR, filled=True), outlines))
    return lines


def _hidden_way(way: _Lines, sides: list["_Side"]) -> tuple[list[Layer], tuple[str, ...]]:
    """Draw pale what no side shows, such as the inside of a hole, on the side that it faces."""
    is_hidden = ~np.any([side.sees(way) for side in sides], axis=0)
    best_side = np.argmax([way.outward.mean(axis=1) @ side.view[2] for side in sides], axis=0)
    colour = tint(way.layer.colour, PAPER, 0.45)
    pale = way._replace(layer=replace(way.layer, name="hidden-solution", colour=colour))
    layers = [
        side.layer(pale, is_hidden & (best_side == index)[:, None])
        for index, side in enumerate(sides)
    ]
    if is_hidden.all(axis=1).any():
        return layers, (_HIDDEN,)
    return layers, ()


class _Side:
    """The model as one camera sees it, and its place on the page."""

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

    def sees(self, lines: _Lines) -> Flags:
        """Tell for each point whether it faces the camera, with nothing in front of it."""
        x, y, z = np.moveaxis(self._in_pixels(lines.points), -1, 0)
        rows = y.astype(np.int64).clip(0, _PIXELS - 1)
        columns = x.astype(np.int64).clip(0, _PIXELS - 1)
        slack = 4 + 0.25 * self.per_mm * self.drape.cell_size  # pixels
        faces_us = lines.outward @ self.view[2] > _LEAST_FACING
        return np.asarray(faces_us & (z > self.depths[rows, columns] - slack))

    def layer(self, lines: _Lines, is_seen: Flags) -> Layer:
        """Project the parts of the lines that are seen onto the page."""
        turned = lines.points @ self.view.T - self.centre
        on_page = turned[..., :2] * (1, -1) * self.zoom + self.middle
        if lines.layer.filled:
            shapes = on_page[is_seen.mean(axis=1) > _MOST_OF_A_MARK]
            return replace(lines.layer, strokes=Strokes.straight(list(shapes)))
        _, first, ids = np.unique(
            np.round(on_page, 3) @ (1, 1j), return_index=True, return_inverse=True
        )
        steps = np.stack((ids[:, :-1], ids[:, 1:]), axis=2)[is_seen[:, :-1] & is_seen[:, 1:]]
        steps = steps[steps[:, 0] != steps[:, 1]].astype(np.int32)
        strokes = joined(on_page.reshape(-1, 2)[first], steps, np.zeros(len(steps)))
        return replace(lines.layer, strokes=strokes, width=self.zoom * (lines.layer.width or 0))

    def picture(self, findings: Findings) -> Picture:
        """Shade the model in a pale grey, or in the colours of a heat map."""
        rows, columns = np.nonzero(self.faces >= 0)
        light = 0.62 + 0.35 * (self.mesh.unit_normals @ _LIGHT).clip(0)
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

        left, top = ((_PIXELS - self.size * self.per_mm) // 2).astype(int).tolist()
        picture = Image.fromarray(pixels[::-1]).crop((left, top, _PIXELS - left, _PIXELS - top))
        file = io.BytesIO()
        picture.save(file, "PNG")
        width, height = (count / self.per_mm * self.zoom for count in picture.size)
        corner = (self.middle[0] - width / 2, self.middle[1] - height / 2)
        return Picture(file.getvalue(), picture.size, "", corner, (width, height))
