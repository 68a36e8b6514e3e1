"""Marks for the ends, stops and stairs: arrows at doors, dots in cells, or the user's pictures."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.maze import ELSEWHERE, Maze
from mazesmith.core.messages import Message
from mazesmith.export.drawing.model import Label, Layer, Picture, Point
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.export.drawing.stairs import LEGIBLE, POINTER, stair_mark

# An arrow one unit long that points along x, as complex numbers so that a product turns it.
_ARROW = np.array([0.07j, 0.52 + 0.07j, 0.52 + 0.28j, 1, 0.52 - 0.28j, 0.52 - 0.07j, -0.07j])
_STAR = np.tile([1, 0.44], 5) * np.exp(1j * (np.arange(10) * math.tau / 10 - math.pi / 2))
_DOT = 0.7 * np.exp(1j * np.arange(32) * math.tau / 32)
_TARGET = (1.35 * _DOT, 1.0 * _DOT[::-1], 0.55 * _DOT)

# In mark sizes.
_GAP, _ARROW_LENGTH, _PICTURE, _WORD = 0.2, 0.85, 2.4, 0.62
_MOUTH = 0.4  # by which a winding path stands out of its door


Fit = Callable[[complex, float, bool], tuple[complex, float]]  # middle, width, and if at a door


class Marks(NamedTuple):
    outlines: Strokes
    pictures: tuple[Picture, ...]
    notes: tuple[str, ...]
    badges: Strokes  # blanks behind the numbers of the stops and the letters of the stairs
    prize: tuple[Layer, ...] = ()
    words: tuple[Label, ...] = ()

    @property
    def corners(self) -> Floats:
        boxes = [np.cumsum([it.corner, it.size], axis=0) for it in self.pictures]
        boxes += [
            it.middle + np.array([[-it.width / 2, -0.85 * it.size], [it.width / 2, 0.2 * it.size]])
            for it in self.words
        ]
        return np.vstack((self.outlines.points, *boxes, *(it.strokes.points for it in self.prize)))


def reach(style: StyleOptions) -> float:
    """How far marks may stand out from the maze, in mark sizes."""
    beyond = 1.25 * _PICTURE if style.start_picture or style.goal_picture else _ARROW_LENGTH
    beyond += _MOUTH * (style.style == "corridors")
    return _GAP + beyond + 1.3 * _WORD * (style.marks == "words")


def mark_size(span: float, cell: float) -> float:
    """The size of a mark: one cell, or up to two in a large maze, where it is hard to find."""
    return max(cell, min(span / 40, 2 * cell))


def room_in(layout: Layout, cell: int, scale: Scale) -> float:
    """The diameter of a circle about the cell's centre that reaches its nearest wall."""
    own_walls = np.flatnonzero((layout.sides == cell).any(axis=1))
    return 2 * float(norms((layout.midpoints(own_walls) - layout.centres[cell]) * scale).min())


def marks(maze: Maze, scale: Scale, wall_width: float, look: Look, fit: Fit | None = None) -> Marks:
    """`fit` moves or shrinks an end's mark, for a style whose walls leave the cell's own lines."""
    layout, style, artwork = maze.layout, look.style, maze.layout.artwork
    size = mark_size(float(np.max(np.ptp(layout.bounds, axis=0) * scale)), min(scale))
    if artwork:
        from mazesmith.export.drawing import artwork as art

        size = min(size, 0.06 * float(np.ptp(layout.bounds, axis=0).max()) * min(scale))
    outlines, pictures, badges, prize, words = [], [], [], [], []
    stairs = maze.level.landings
    landings, placed = Counter(it.cell for it in stairs), Counter[int]()
    counts: dict[int, int] = {}

    def spot(cell: int, room: float = 0.0) -> tuple[complex, float]:
        """The middle and the width of a mark in a cell. With a stair's, they stand in a row."""
        others = placed[cell] if landings[cell] else 0
        count = counts.setdefault(cell, landings[cell] + (not room))
        room = ((room or min(room_in(layout, cell, scale), 3 * size)) - wall_width) / count
        placed[cell] += 1
        return complex(*layout.centres[cell] * scale) + (others - (count - 1) / 2) * room, room

    def beyond(edge: complex, box: Point, outward: complex) -> complex:
        """The middle of a box just outside this point."""
        if artwork:
            return art.beside(artwork, scale[0], edge, box, outward)
        slants = np.abs([outward.real, outward.imag])
        half = min(np.divide(box, 2 * slants.clip(1e-9))) + 0.5 * min(box) * slants.prod()
        return edge + float(half + 0.15 * size) * outward

    for index, (cell, door) in enumerate(maze.ends):
        file = style.goal_picture if index else style.start_picture
        if cell == ELSEWHERE or (not file and style.marks == "none"):
            continue
        if door is None or (style.marks == "dots" and not file):
            centre, room = spot(cell)
            centre, room = fit(centre, room, door is not None) if fit else (centre, room)
            if file:
                pictures.append(_picture(file, style, centre, 0.72 * room, 0))
                continue
            goal = _TARGET if style.marks == "dots" else (_STAR,)
            outlines += [centre + 0.38 * room * shape for shape in (goal if index else (_DOT,))]
        else:
            outward = -1j * complex(*layout.chords(np.array([door]))[0] * scale)
            outward /= abs(outward)
            gate = complex(*layout.midpoints(np.array([door]))[0] * scale) + _GAP * size * outward
            gate += 0.45 * artwork.rim * scale[0] * outward if artwork else 0
            gate += _MOUTH * size * outward * (style.style == "corridors")
            if file:
                pictures.append(_picture(file, style, gate, _PICTURE * size, outward))
                width, height = pictures[-1][0].size
                edge = gate + outward * (abs(outward.real) * width + abs(outward.imag) * height)
            else:
                arrow, edge = _ARROW if index else 1 - _ARROW, gate + _ARROW_LENGTH * size * outward
                outlines.append(gate + _ARROW_LENGTH * size * outward * arrow)
            if index and artwork and artwork.prize and not file:
                side = art.PRIZE * float(np.ptp(layout.bounds, axis=0).max()) * scale[0]
                prize += art.prize_layers(artwork, beyond(edge, (side, side), outward), side)
            elif style.marks == "words" and (
                text := look.sheet.say(key := ("start", "goal")[index > 0])
            ):
                word = look.sheet.label(
                    key, text, (0, 0), _WORD * size, style.wall_colour, bold=True
                )
                at = beyond(edge, (word.width, word.size), outward)
                words.append(replace(word, at=(at.real, at.imag + 0.35 * word.size)))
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
    shown = tuple(it for it, _ in pictures)
    return Marks(closed(outlines), shown, notes, closed(badges), tuple(prize), tuple(words))


def closed(outlines: list[Any]) -> Strokes:
    loops = (np.append(outline, outline[0]) for outline in outlines)
    return Strokes.straight([np.column_stack((it.real, it.imag)) for it in loops])


def _badge(number: int) -> list[Any]:
    """A disc nearly one unit across, with the number cut out of it."""
    from manifold3d import CrossSection

    from mazesmith.core.fonts.glyphs import Font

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
