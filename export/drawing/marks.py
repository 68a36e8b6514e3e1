"""Marks for the ends, stops and stairs: arrows at doors, dots in cells, or the user's pictures."""

import math
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.levels import Storey
from mazesmith.core.maze import ELSEWHERE, Maze
from mazesmith.core.messages import Message
from mazesmith.export.drawing.model import Picture
from mazesmith.export.drawing.options import StyleOptions
from mazesmith.export.drawing.stairs import LEGIBLE, POINTER, stair_mark
from mazesmith.export.geometry.strokes import Strokes

# An arrow one unit long that points along x, as complex numbers so that a product turns it.
_ARROW = np.array([0.07j, 0.52 + 0.07j, 0.52 + 0.28j, 1, 0.52 - 0.28j, 0.52 - 0.07j, -0.07j])
_STAR = np.tile([1, 0.44], 5) * np.exp(1j * (np.arange(10) * math.tau / 10 - math.pi / 2))
_DOT = 0.7 * np.exp(1j * np.arange(32) * math.tau / 32)
_TARGET = (1.35 * _DOT, 1.0 * _DOT[::-1], 0.55 * _DOT)

# In mark sizes.
_GAP, _ARROW_LENGTH, _PICTURE = 0.2, 0.85, 2.4


class Marks(NamedTuple):
    outlines: Strokes
    pictures: tuple[Picture, ...]
    notes: tuple[str, ...]
    badges: Strokes  # blanks behind the numbers of the stops and the letters of the stairs

    @property
    def corners(self) -> Floats:
        boxes = [np.cumsum([it.corner, it.size], axis=0) for it in self.pictures]
        return np.vstack((self.outlines.points, *boxes))


def reach(style: StyleOptions) -> float:
    """How far marks may stand out from the maze, in mark sizes."""
    return _GAP + (1.25 * _PICTURE if style.start_picture or style.goal_picture else _ARROW_LENGTH)


def mark_size(span: float, cell: float) -> float:
    """The size of a mark: one cell, or up to two in a large maze, where it is hard to find."""
    return max(cell, min(span / 40, 2 * cell))


def room_in(layout: Layout, cell: int, scale: Scale) -> float:
    """The diameter of a circle about the cell's centre that reaches its nearest wall."""
    own_walls = np.flatnonzero((layout.sides == cell).any(axis=1))
    return 2 * float(norms((layout.midpoints(own_walls) - layout.centres[cell]) * scale).min())


def marks(maze: Maze, scale: Scale, wall_width: float, style: StyleOptions) -> Marks:
    layout = maze.layout
    size = mark_size(float(np.max(np.ptp(layout.bounds, axis=0) * scale)), min(scale))
    outlines, pictures, badges = [], [], []
    stairs = Storey.of(maze).landings
    landings, placed = Counter(it.cell for it in stairs), Counter[int]()
    counts: dict[int, int] = {}

    def spot(cell: int, room: float = 0.0) -> tuple[complex, float]:
        """The middle and the width of a mark in a cell. With a stair's, they stand in a row."""
        others = placed[cell] if landings[cell] else 0
        count = counts.setdefault(cell, landings[cell] + (not room))
        room = ((room or min(room_in(layout, cell, scale), 3 * size)) - wall_width) / count
        placed[cell] += 1
        return complex(*layout.centres[cell] * scale) + (others - (count - 1) / 2) * room, room

    for index, (cell, door) in enumerate(maze.ends):
        file = style.goal_picture if index else style.start_picture
        if cell == ELSEWHERE or (not file and style.marks == "none"):
            continue
        if door is None or (style.marks == "dots" and not file):
            centre, room = spot(cell)
            if file:
                pictures.append(_picture(file, style, centre, 0.72 * room, 0))
                continue
            goal = _TARGET if style.marks == "dots" else (_STAR,)
            outlines += [centre + 0.38 * room * shape for shape in (goal if index else (_DOT,))]
        else:
            outward = -1j * complex(*layout.chords(np.array([door]))[0] * scale)
            outward /= abs(outward)
            gate = complex(*layout.midpoints(np.array([door]))[0] * scale) + _GAP * size * outward
            if file:
                pictures.append(_picture(file, style, gate, _PICTURE * size, outward))
            else:
                arrow = _ARROW if index else 1 - _ARROW
                outlines.append(gate + _ARROW_LENGTH * size * outward * arrow)
    for number, cell in enumerate(maze.via * (style.marks != "none"), start=1):
        if cell != ELSEWHERE:
            centre, room = spot(cell)
            outlines += [centre + room * it for it in _badge(number)]
            badges.append(centre + 0.62 * room * _DOT)
    rooms = np.minimum(layout.clearances(), 1.2) * min(scale) if stairs else np.zeros(0)
    for cell, leads_down, number in stairs:
        centre, room = spot(cell, rooms[cell])
        room *= 1.06 if layout.is_rectilinear else 0.97
        outlines += [centre + room * it for it in stair_mark(number, leads_down)]
        badges.append(centre + 0.98 * room * (POINTER if leads_down else -POINTER))
    notes = sum((it for _, it in pictures), ())
    if stairs and np.median(rooms) - wall_width < LEGIBLE:
        notes += (
            Message("The letters of the stairs are hard to read. Give a larger --cell-size."),
        )
    return Marks(closed(outlines), tuple(it for it, _ in pictures), notes, closed(badges))


def closed(outlines: list[Any]) -> Strokes:
    loops = (np.append(outline, outline[0]) for outline in outlines)
    return Strokes.straight([np.column_stack((it.real, it.imag)) for it in loops])


def _badge(number: int) -> list[Any]:
    """A disc nearly one unit across, with the number cut out of it."""
    from manifold3d import CrossSection

    from mazesmith.core.geometry.glyphs import Font

    digits = CrossSection.non_zero(Font.open().contours(str(number)))
    low, high = np.reshape(digits.bounds(), (2, 2))
    digits = digits.translate(-(low + high) / 2).scale([0.76 / math.dist(low, high)] * 2)
    return [it @ (1, 1j) for it in (CrossSection.circle(0.47, 32) - digits).to_polygons()]


def _picture(
    file: Path, style: StyleOptions, at: complex, side: float, outward: complex
) -> tuple[Picture, tuple[str, ...]]:
    """Place a picture just beyond `at` in the direction `outward`, or on it if that is 0."""
    from mazesmith.export.drawing.stickers import sticker

    png, pixels, notes = sticker(file, style.encoding, side)
    width, height = (side * count / max(pixels) for count in pixels)
    middle = at + outward * (abs(outward.real) * width + abs(outward.imag) * height) / 2
    corner = (middle.real - width / 2, middle.imag - height / 2)
    return Picture(png, pixels, str(file), corner, (width, height)), notes
