"""Marks for the ends, stops and stairs: arrows at doors, dots in cells, or the user's pictures.

Points are complex numbers here, so that a product turns a shape.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.geometry.strokes import Strokes
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.maze import ELSEWHERE, Maze
from mazesmith.core.messages import Message
from mazesmith.core.pictures.names import SUBJECTS, refuse_a_wrong_name
from mazesmith.export.drawing.model import BASELINE_DROP, Label, Layer, Picture, Point
from mazesmith.export.drawing.options import Look, StyleOptions
from mazesmith.export.drawing.stairs import LEGIBLE, POINTER, Outline, stair_mark

# An arrow one unit long that points along x.
_ARROW = np.array([0.07j, 0.52 + 0.07j, 0.52 + 0.28j, 1, 0.52 - 0.28j, 0.52 - 0.07j, -0.07j])
_STAR = np.tile([1, 0.44], 5) * np.exp(1j * (np.arange(10) * math.tau / 10 - math.pi / 2))
_DOT = 0.7 * np.exp(1j * np.arange(32) * math.tau / 32)
_TARGET = (1.35 * _DOT, 1.0 * _DOT[::-1], 0.55 * _DOT)

# In mark sizes.
_GAP = 0.2  # between a door and its mark
_ARROW_LENGTH = 0.85
_PICTURE = 2.4
_FIGURE = 1.6
_FIGURE_BY_ARTWORK = 2.4
_WORD = 0.62
_BEFORE_A_WORD = 0.15
WORD_BESIDE = 1.3  # by which a word at a door in the side reaches further than one above
_MOUTH = 0.4  # by which a winding path stands out of its door
_WIDEST_IN_A_CELL = 3

# As shares of the room in a cell. They were set by eye.
_DOT_SHARE = 0.38
_PICTURE_SHARE = 0.72
_BADGE_SHARE = 0.62
_STAIR_IN_A_SQUARE = 1.06  # its corners leave room
_STAIR_IN_ANOTHER_CELL = 0.97

_LARGEST_ON_ARTWORK = 0.06  # of its longest side
_ILLEGIBLE = Message("The letters of the stairs are hard to read. Give a larger --cell-size.")

# Given a mark's middle and width, and whether it is at a door, it returns a new middle and width.
Fit = Callable[[complex, float, bool], tuple[complex, float]]


class Marks(NamedTuple):
    """All that marks a maze's ends, stops and stairs, in mm."""

    outlines: Strokes
    pictures: tuple[Picture, ...]
    notes: tuple[str, ...]
    badges: Strokes  # blanks behind the numbers of the stops and the letters of the stairs
    prize: tuple[Layer, ...] = ()  # and any other built-in pictures
    words: tuple[Label, ...] = ()

    @property
    def corners(self) -> Floats:
        """Points whose bounding box holds every mark."""
        points = [self.outlines.points]
        points += [np.cumsum([picture.corner, picture.size], axis=0) for picture in self.pictures]
        for word in self.words:
            box = [[-word.width / 2, -0.85 * word.size], [word.width / 2, 0.2 * word.size]]
            points.append(word.middle + np.array(box))
        points += [layer.strokes.points for layer in self.prize]
        return np.vstack(points)


def reach(style: StyleOptions) -> float:
    """Return how far marks may stand out from the maze, in mark sizes."""
    has_picture = style.start_picture or style.goal_picture
    beyond = _GAP + (1.25 * _PICTURE if has_picture else _ARROW_LENGTH)
    if style.style == "corridors":
        beyond += _MOUTH
    if style.marks == "words":
        beyond += _FIGURE + _BEFORE_A_WORD if style.has_figures and not has_picture else 1.3 * _WORD
    return beyond


def mark_size(span: float, cell: float) -> float:
    """Return the size of a mark: one cell, or up to two in a maze so large that it would hide."""
    return max(cell, min(span / 40, 2 * cell))


def room_in(layout: Layout, cell: int, scale: Scale) -> float:
    """Return the diameter of a circle about the cell's centre that reaches its nearest wall."""
    own_walls = np.flatnonzero((layout.sides == cell).any(axis=1))
    return 2 * float(norms((layout.midpoints(own_walls) - layout.centres[cell]) * scale).min())


def marks(maze: Maze, scale: Scale, wall_width: float, look: Look, fit: Fit | None = None) -> Marks:
    """Mark the ends, the stops and the stairs.

    `fit` moves or shrinks an end's mark, for a style whose walls leave the cell's own lines.
    """
    marker = _Marker(maze, scale, wall_width, look, fit)
    for index, (cell, door) in enumerate(maze.ends):
        if cell != ELSEWHERE:
            marker.mark_end(cell, door, is_goal=index > 0)
    if look.style.marks != "none":
        for number, cell in enumerate(maze.via, start=1):
            if cell != ELSEWHERE:
                marker.mark_stop(cell, number)
    marker.mark_stairs()
    return marker.finished()


def _subject_of(maze: Maze) -> str:
    """Name the picture that stands at a child's start: that of its shape, or one by its seed."""
    artwork, seed = maze.layout.artwork, maze.recipe.get("seed")
    if artwork and artwork.story in SUBJECTS:
        return artwork.story
    if maze.recipe.get("outline") in SUBJECTS:
        return str(maze.recipe["outline"])
    return SUBJECTS[seed % len(SUBJECTS) if isinstance(seed, int) else 0]


class _Marker:
    """Gathers the marks of one level."""

    def __init__(
        self, maze: Maze, scale: Scale, wall_width: float, look: Look, fit: Fit | None
    ) -> None:
        self.layout, self.landings = maze.layout, maze.level.landings
        self.subject = _subject_of(maze)
        self.scale, self.wall_width, self.look, self.fit = scale, wall_width, look, fit
        spans = np.ptp(self.layout.bounds, axis=0)
        self.longest_side = float(spans.max())  # in cell sizes
        self.size = mark_size(float(np.max(spans * scale)), min(scale))
        if self.layout.artwork:
            self.size = min(self.size, _LARGEST_ON_ARTWORK * self.longest_side * min(scale))

        self.outlines: list[Outline] = []
        self.badges: list[Outline] = []
        self.pictures: list[Picture] = []
        self.prize: list[Layer] = []
        self.words: list[Label] = []
        self.notes: list[str] = []

        # By cell. Where there are stairs, the marks stand in a row.
        self.stairs_in = Counter(landing.cell for landing in self.landings)
        self.marks_wanted: dict[int, int] = {}
        self.marks_placed = Counter[int]()

    def finished(self) -> Marks:
        return Marks(
            closed(self.outlines),
            tuple(self.pictures),
            tuple(self.notes),
            closed(self.badges),
            tuple(self.prize),
            tuple(self.words),
        )

    def mark_end(self, cell: int, door: int | None, is_goal: bool) -> None:
        style = self.look.style
        file = style.goal_picture if is_goal else style.start_picture
        if not file and style.marks == "none":
            return
        if door is None or (style.marks == "dots" and not file):
            self._mark_in_cell(cell, door is not None, is_goal, file)
        else:
            self._mark_at_door(door, is_goal, file)

    def mark_stop(self, cell: int, number: int) -> None:
        centre, room = self._place_in(cell)
        self.outlines += [centre + room * outline for outline in _numbered_disc(number)]
        self.badges.append(centre + _BADGE_SHARE * room * _DOT)

    def mark_stairs(self) -> None:
        if not self.landings:
            return
        rooms = np.minimum(self.layout.clearances(), 1.2) * min(self.scale)
        share = _STAIR_IN_A_SQUARE if self.layout.is_rectilinear else _STAIR_IN_ANOTHER_CELL
        for cell, leads_down, number in self.landings:
            centre, room = self._place_in(cell, stair_room=rooms[cell])
            room *= share
            self.outlines += [centre + room * outline for outline in stair_mark(number, leads_down)]
            self.badges.append(centre + 0.98 * room * (POINTER if leads_down else -POINTER))
        if np.median(rooms) - self.wall_width < LEGIBLE:
            self.notes.append(_ILLEGIBLE)

    def _mark_in_cell(
        self, cell: int, has_door: bool, is_goal: bool, file: str | Path | None
    ) -> None:
        centre, room = self._place_in(cell)
        if self.fit:
            centre, room = self.fit(centre, room, has_door)
        if file:
            self._add_picture(file, centre, _PICTURE_SHARE * room, outward=0)
            return
        shapes: tuple[Outline, ...] = (_DOT,)
        if is_goal:
            shapes = _TARGET if self.look.style.marks == "dots" else (_STAR,)
        self.outlines += [centre + _DOT_SHARE * room * shape for shape in shapes]

    def _mark_at_door(self, door: int, is_goal: bool, file: str | Path | None) -> None:
        artwork, style = self.layout.artwork, self.look.style
        gate, outward = self._outside(door)
        if file:
            width, height = self._add_picture(file, gate, _PICTURE * self.size, outward)
            edge = gate + outward * (abs(outward.real) * width + abs(outward.imag) * height)
        else:
            length = _ARROW_LENGTH * self.size * outward
            self.outlines.append(gate + length * (_ARROW if is_goal else 1 - _ARROW))
            edge = gate + length

        if is_goal and artwork and artwork.prize and not file:
            from mazesmith.export.drawing.artwork import PRIZE, figure_layers

            side = PRIZE * self.longest_side * self.scale[0]
            middle = self._beyond(edge, (side, side), outward)
            self.prize += figure_layers("prize", artwork.prize, middle, side, style)
        elif style.has_figures and not (style.goal_picture if is_goal else style.start_picture):
            self._add_figure_and_word(is_goal, edge, outward)
        elif style.marks == "words":
            self._add_word("goal" if is_goal else "start", edge, outward)

    def _outside(self, door: int) -> tuple[complex, complex]:
        """Return the point at which a door's mark begins, and the unit step away from the maze."""
        wall = np.array([door])
        outward = -1j * complex(*self.layout.chords(wall)[0] * self.scale)
        outward /= abs(outward)
        distance = _GAP * self.size
        if self.layout.artwork:
            distance += 0.45 * self.layout.artwork.rim * self.scale[0]
        if self.look.style.style == "corridors":
            distance += _MOUTH * self.size
        return complex(*self.layout.midpoints(wall)[0] * self.scale) + distance * outward, outward

    def _place_in(self, cell: int, stair_room: float = 0.0) -> tuple[complex, float]:
        """Return the middle and the width of the next mark in a cell."""
        stairs = self.stairs_in[cell]
        count = self.marks_wanted.setdefault(cell, stairs if stair_room else stairs + 1)
        before = self.marks_placed[cell] if stairs else 0
        self.marks_placed[cell] += 1
        room = stair_room or min(
            room_in(self.layout, cell, self.scale), _WIDEST_IN_A_CELL * self.size
        )
        width = (room - self.wall_width) / count
        centre = complex(*self.layout.centres[cell] * self.scale)
        return centre + (before - (count - 1) / 2) * width, width

    def _beyond(self, edge: complex, box: Point, outward: complex) -> complex:
        """Return the middle of a box just outside this point."""
        if self.layout.artwork:
            from mazesmith.export.drawing.artwork import place_beside

            return place_beside(self.layout.artwork, self.scale[0], edge, box, outward)
        slants = np.abs([outward.real, outward.imag])
        half = min(np.divide(box, 2 * slants.clip(1e-9))) + 0.5 * min(box) * slants.prod()
        return edge + float(half + _BEFORE_A_WORD * self.size) * outward

    def _add_word(self, key: str, edge: complex, outward: complex) -> None:
        sheet, ink = self.look.sheet, self.look.style.wall_colour
        if text := sheet.say(key):
            word = sheet.label(key, text, (0, 0), _WORD * self.size, ink, bold=True)
            middle = self._beyond(edge, (word.width, word.size), outward)
            at = (middle.real, middle.imag + BASELINE_DROP * word.size)
            self.words.append(replace(word, at=at))

    def _add_figure_and_word(self, is_goal: bool, edge: complex, outward: complex) -> None:
        """Set the word beside its picture, or under it at a door in the side."""
        key = "goal" if is_goal else "start"
        sheet, ink = self.look.sheet, self.look.style.wall_colour
        word = sheet.label(key, sheet.say(key), (0, 0), _WORD * self.size, ink, bold=True)
        side = (_FIGURE_BY_ARTWORK if self.layout.artwork else _FIGURE) * self.size
        if abs(outward.real) > abs(outward.imag):
            middle = self._beyond(edge, (max(side, word.width), side + word.size), outward)
            figure_at, word_at = middle - 0.5j * word.size, middle + 0.55j * side
        else:
            # The word lies towards the middle, where it takes none of the page's width.
            inward = math.copysign(1, self.layout.middle[0] * self.scale[0] - edge.real)
            aside = inward * (word.width + _BEFORE_A_WORD * self.size) / 2
            if self.layout.artwork:
                figure_at = self._beyond(edge, (side + 2 * abs(aside), side), outward) - aside
            else:
                figure_at = self._beyond(edge, (side, side), outward)
            word_at = figure_at + aside + inward * side / 2
            if not self.layout.artwork and self._covers_a_wall(word, word_at):
                word_at = 2 * figure_at - word_at
        self._add_built_in(self.subject, figure_at, side, is_prize=is_goal)
        if word.text:
            at = (word_at.real, word_at.imag + BASELINE_DROP * word.size)
            self.words.append(replace(word, at=at))

    def _covers_a_wall(self, word: Label, middle: complex) -> bool:
        offsets = np.abs(self.layout.vertices * self.scale - (middle.real, middle.imag))
        return bool((offsets < (word.width / 2 + word.size / 2, word.size)).all(axis=1).any())

    def _add_built_in(self, name: str, middle: complex, side: float, is_prize: bool) -> None:
        from mazesmith.export.drawing.artwork import figure_layers, small_picture

        layer = "goal-figure" if self.prize else "figure"
        patches = small_picture(name, is_prize)
        self.prize += figure_layers(layer, patches, middle, side, self.look.style)

    def _add_picture(self, file: str | Path, at: complex, side: float, outward: complex) -> Point:
        """Place a picture just beyond `at` in the direction `outward`, or on it if that is 0.

        Return its size.
        """
        if isinstance(file, str):
            reach = side * (abs(outward.real) + abs(outward.imag)) / 2
            self._add_built_in(file, at + outward * reach, side, is_prize=False)
            return side, side
        from mazesmith.export.drawing.stickers import sticker

        refuse_a_wrong_name(file)
        png, pixels, notes = sticker(file, self.look.style.encoding, side)
        width, height = (side * count / max(pixels) for count in pixels)
        middle = at + outward * (abs(outward.real) * width + abs(outward.imag) * height) / 2
        corner = (middle.real - width / 2, middle.imag - height / 2)
        self.pictures.append(Picture(png, pixels, str(file), corner, (width, height)))
        self.notes += notes
        return width, height


def closed(outlines: list[Outline]) -> Strokes:
    """Turn outlines into strokes that end where they begin."""
    loops = (np.append(outline, outline[0]) for outline in outlines)
    return Strokes.straight([np.column_stack((loop.real, loop.imag)) for loop in loops])


def _numbered_disc(number: int) -> list[Outline]:
    """Return a disc nearly one unit across, with the number cut out of it."""
    from manifold3d import CrossSection

    from mazesmith.core.fonts.glyphs import Font

    digits = CrossSection.non_zero(Font.open().contours(str(number)))
    low, high = np.reshape(digits.bounds(), (2, 2))
    digits = digits.translate(-(low + high) / 2).scale([0.76 / math.dist(low, high)] * 2)
    disc = CrossSection.circle(0.47, 32) - digits
    return [polygon @ (1, 1j) for polygon in disc.to_polygons()]
