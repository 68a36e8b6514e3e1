"""Solving a picture in its pixels, and judging whether the answer can be trusted."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageOps

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import InputError, counted
from mazesmith.core.messages import Message, Named
from mazesmith.core.pictures.filters import grown, sampled
from mazesmith.core.pictures.source import Source
from mazesmith.core.places import Pixel, Place
from mazesmith.readers.pictures.ends import CENTRE, CORNER, DOOR, End, EndFinder, OneEndError
from mazesmith.readers.pictures.floor import Floor, UnsureError, find_floor
from mazesmith.readers.pictures.middle_lines import MiddleLines
from mazesmith.readers.pictures.retouching import (
    all_alike,
    is_ruled,
    without_hairlines,
    without_pale_lines,
)
from mazesmith.readers.pictures.scan import Scan, lightness_of_lines

_NARROWEST = 3.0  # pixels of the user's picture
_NOISIEST = 0.45
_EVEN = 0.35  # lines that are less clearly light or dark than this may be either
_PLAINLY_DARK, _WHOLE, _MOSTLY_FLOOR = -2.0, 0.9, 0.65
_RETOUCHED: dict[Callable[[Image.Image], Image.Image | None], str] = {
    all_alike: "Lines of every colour and weight are taken for walls.",
    without_hairlines: "Thin lines between the blocks are not taken for walls.",
    without_pale_lines: "Pale lines, such as those of ruled paper, are not taken for walls.",
}


@dataclass(frozen=True, eq=False)
class Tracing:
    lines: MiddleLines
    start: End
    goal: End
    way: Ints  # points of the lines; none if there is no path
    on_floor: Flags  # for each room
    notes: tuple[str, ...]

    @property
    def floor(self) -> Floor:
        return self.lines.floor

    @property
    def is_guessed(self) -> bool:
        return self.start.what == self.goal.what == CORNER

    @property
    def is_from_door_to_door(self) -> bool:
        return self.start.what == self.goal.what == DOOR

    @property
    def ends(self) -> Floats:
        """In the user's picture."""
        return self.floor.to_picture(np.array([self.start.at, self.goal.at]))

    @property
    def reached(self) -> Flags:
        """The rooms that the start or the goal leads to."""
        groups = self.lines.groups
        ends = sampled(self.floor.rooms.labels, np.array([self.start.at, self.goal.at]))
        return np.isin(groups, groups[ends])

    @property
    def is_clear(self) -> bool:
        """Whether it found a way between ends that are more than guesses."""
        ends = (self.start.what, self.goal.what)
        return bool(len(self.way)) and all(it in (DOOR, None) or "mark" in str(it) for it in ends)

    @property
    def wholeness(self) -> float:
        """The share of the floor that the ends lead to. Walls, taken for floor, are in pieces."""
        sizes = self.floor.rooms.sizes
        return float(sizes[self.reached].sum() / sizes.sum())

    def end_notes(self) -> Iterator[str]:
        for name, end in (("start", self.start), ("goal", self.goal)):
            if end.what:
                at = self.floor.text(end.at)
                yield Message("The {} is {}, at {}. {} moves it.", name, end.what, at, Named(name))

    def cautions(self) -> Iterator[str]:
        """Between outlined corridors, a bay can pass for a passage and a pinch for a bridge."""
        if len(self.way) and (self.lines.bridges or self.wholeness < _MOSTLY_FLOOR):
            yield "Walls that are drawn double are sometimes misread. Check the way by eye."

    def source(self, picture: Image.Image) -> Source:
        floor, way = self.floor, np.empty_like(self.ends[:0])
        if len(self.way):
            way = floor.to_picture(self.lines.smooth_line(self.start.at, self.way, self.goal.at))
        return Source(picture, np.eye(3), floor.passage / floor.scan.scale[0], way + 0.5)


def traced(
    picture: Image.Image, invert: bool, start: Place | None, goal: Place | None, name: str
) -> Tracing:
    """Read it as it seems. Any other reading must find clear ends, and a floor in one piece."""

    def read(view: Image.Image, is_light: bool) -> Tracing | InputError:
        try:
            return _in_one_tone(Scan.of(view, is_light), start, goal, name)
        except InputError as error:
            return error

    def retouched(change: Callable[[Image.Image], Image.Image | None]) -> Tracing | None:
        view = change(ImageOps.invert(picture) if is_light else picture)
        reading = view and read(ImageOps.invert(view) if is_light else view, is_light)
        if isinstance(reading, Tracing) and reading.is_clear and reading.wholeness > _WHOLE:
            return replace(reading, notes=(*reading.notes, _RETOUCHED[change]))
        return None

    lightness, on_rules = lightness_of_lines(picture), is_ruled(picture)
    is_light = invert or lightness > _EVEN
    if on_rules and (reading := retouched(without_pale_lines)):
        return reading
    first, may_be_either = read(picture, is_light), not invert and lightness > -_EVEN
    if isinstance(first, Tracing) and len(first.way):
        is_blocks = first.floor.scan.wall > 0.55 * first.floor.passage
        is_doubtful = (is_blocks and first.wholeness < _WHOLE) or (
            may_be_either and not first.is_clear
        )
        if invert or not is_doubtful:
            return first
    other = None if invert or lightness < _PLAINLY_DARK else read(picture, not is_light)
    if isinstance(other, Tracing) and other.is_clear:
        is_blocks = other.floor.scan.wall > 0.55 * other.floor.passage
        is_first_clear = isinstance(first, Tracing) and first.is_clear
        if (is_blocks and other.wholeness > _WHOLE) or (may_be_either and not is_first_clear):
            return other
    if isinstance(first, Tracing):
        return first
    for change in () if on_rules else _RETOUCHED:
        reading = retouched(change)
        # Rubbing out lines can open a door where an outer wall is thin.
        if reading and not (isinstance(first, OneEndError) and reading.is_from_door_to_door):
            return reading
    raise first


def _in_one_tone(scan: Scan, start: Place | None, goal: Place | None, name: str) -> Tracing:
    """Take every line for a wall. Only if that gives no answer, take just the bold ones."""
    if scan.passage / scan.scale[0] < _NARROWEST:
        raise UnsureError(f"Can't make out passages in {name}. Give a larger picture of the maze.")
    if scan.noise > _NOISIEST:
        raise UnsureError(f"Can't make out walls in {name}. Give a clearer picture of the maze.")
    readings: list[Tracing | UnsureError] = []
    for is_bold in (False, True):
        try:
            reading = _reading(scan, is_bold, start, goal, name)
            if len(reading.way) and not reading.is_guessed:
                return reading
            readings.append(reading)
        except UnsureError as error:
            readings.append(error)
    strict, bold = readings
    if isinstance(strict, UnsureError):
        raise strict
    if len(strict.way) or (isinstance(bold, Tracing) and not len(bold.way) and _is_plain(strict)):
        return strict
    raise UnsureError.about(
        "Found no way from {} to {} in {}, but the reading is not sure{}. Give a sharper picture, "
        "or other ends as --start and --goal.",
        *(strict.floor.text(strict.start.at), strict.floor.text(strict.goal.at), name),
        ": it looks woven" * bool(strict.lines.bridges),
    )


def _reading(
    scan: Scan, is_bold: bool, start: Place | None, goal: Place | None, name: str
) -> Tracing:
    near = next(
        (np.multiply(it, scan.scale) for it in (start, goal) if isinstance(it, Pixel)), None
    )
    floor = find_floor(scan, scan.bold_lines() if is_bold else scan.every_line(), name, near)
    no_maze = UnsureError(f"Can't find the passages of a maze in {name}.")
    if not len(floor.halls):
        raise no_maze
    lines = MiddleLines.of(floor)
    finder = EndFinder(lines, name)
    if not _is_maze(floor, finder.on_floor):
        raise no_maze
    first, last, notes = finder.ends(start, goal)
    way = lines.way(lines.node_at(first.at), lines.node_at(last.at))
    if lines.bridges:
        notes += (f"It looks woven: passages go under {counted(lines.bridges, 'bridge')}.",)
    if floor.cracks:
        notes += ("Small gaps between strokes are taken as closed.",)
    if len(way):
        notes += _doubts(lines, way, last, is_bold, name)
    return Tracing(lines, first, last, way, finder.on_floor, notes)


def _is_maze(floor: Floor, on_floor: Flags) -> bool:
    """A small one must stand on blank paper, since any photograph has a few winding gaps."""
    area = floor.rooms.sizes[on_floor].sum()
    cells, about = area / floor.passage**2, grown(floor.inside, floor.passage) & ~floor.inside
    is_alone = np.mean(floor.darkness[about] < 0.25) > 0.75
    return bool(area > 0.2 * floor.inside.sum() and cells > (7 if is_alone else 60))


def _doubts(lines: MiddleLines, way: Ints, goal: End, is_bold: bool, name: str) -> tuple[str, ...]:
    floor, notes = lines.floor, tuple[str, ...]()
    inner = way[round(floor.passage) : -round(floor.passage)]
    if not len(inner):
        return ()
    # In a blurred picture, a pinch between two passages can pass for a bridge to a bay outside.
    is_doubtful = is_bold or (floor.scan.is_photograph and lines.bridges < 3)
    if is_doubtful and np.ptp(lines.halls[way]):
        raise UnsureError.about("Can't tell whether {} is woven. Give a sharp scan of it.", name)
    tightest = inner[lines.clearance[inner].argmin()]
    if lines.clearance[tightest] < 0.12:
        # What nearly shuts a passage may have shut a door, and leaving out lines may open a wall.
        if goal.what == CENTRE or is_bold:
            raise UnsureError.about("{} is too blurred to read. Give a sharper picture.", name)
        at = floor.text(lines.points[tightest])
        notes += (f"The way squeezes through a gap at {at}, which may be a break in a wall.",)
    if is_bold:
        notes += ("Faint, hairline and coloured lines are not taken for walls.",)
    return notes


def _is_plain(reading: Tracing) -> bool:
    """Whether it is sharp and simple enough for the lack of a way to be the maze's own."""
    floor, scan = reading.floor, reading.floor.scan
    ends = sampled(floor.rooms.labels, np.array([reading.start.at, reading.goal.at]))
    sizes = floor.rooms.sizes
    is_large = scan.passage / scan.scale[0] >= 6
    is_whole = sizes[ends].sum() > 0.9 * sizes[floor.halls].sum()
    is_whole &= sum(len(floor.doors(it)) for it in set(ends.tolist())) <= 2
    return bool(is_large and is_whole and not scan.is_photograph and not reading.lines.bridges)
