"""Step 6: solving a scan in its pixels, and judging whether the answer can be trusted.

It runs steps 2 to 5, and takes the cheapest way along the middle lines. A doubt becomes
an `UnsureError`, which can draw what was understood.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import counted
from mazesmith.core.messages import Message, Named
from mazesmith.core.pictures.filters import grown, points_of, sampled
from mazesmith.core.pictures.source import Source
from mazesmith.core.places import Pixel, Place
from mazesmith.readers.pictures.checking import doubt_about
from mazesmith.readers.pictures.clues import Clue, Clues, End
from mazesmith.readers.pictures.ends import EndChooser
from mazesmith.readers.pictures.errors import PlainMazeError, UnsureError
from mazesmith.readers.pictures.floors.floor import Floor, find_floor
from mazesmith.readers.pictures.floors.middle_lines import MiddleLines
from mazesmith.readers.pictures.scanning.ink import bold_lines, every_line
from mazesmith.readers.pictures.scanning.scan import Scan
from mazesmith.readers.pictures.understood import understood

# What can be read at all.
_NARROWEST_PASSAGE = 3.0  # pixels of the user's picture: blur may shut a narrower one
_NOISIEST = 0.45  # darkness of the grain: with more, it is hard to tell from solid ink
_BLOCK_WALL = 0.55  # passages: thicker walls are blocks, which look much like their floor

# What counts as a maze.
_LEAST_FLOOR = 0.2  # of all that is within the outer wall
_BLANK = 0.25  # darkness: paler is blank paper
_BLANK_SHARE = 0.75  # of the band round a maze: with more of it blank, the maze stands alone
_FEWEST_CELLS_ALONE = 7  # square passages of floor
_FEWEST_CELLS = 60  # likewise, amid clutter, since any photograph has a few winding gaps

# When to believe that there is no way.
_SHARP_PASSAGE = 6  # pixels of the user's picture
_MOST_OF_THE_HALLS = 0.9  # of their area, which the rooms of the two ends must hold


@dataclass(frozen=True, eq=False)
class Tracing:
    """A maze as it was read from pixels, with its ends and the way between them."""

    lines: MiddleLines
    start: End
    goal: End
    way: Ints  # nodes of the lines; none if there is no path
    on_floor: Flags  # for each room, whether it is part of the maze's floor
    notes: tuple[str, ...]

    @property
    def floor(self) -> Floor:
        return self.lines.floor

    @property
    def has_way(self) -> bool:
        return len(self.way) > 0

    @property
    def is_guessed(self) -> bool:
        """Whether the ends are corners, for want of any clue."""
        return self.start.clue is self.goal.clue is Clue.CORNER

    @property
    def is_from_door_to_door(self) -> bool:
        return self.start.clue is self.goal.clue is Clue.DOOR

    @property
    def needs_no_doors(self) -> bool:
        """Whether it found a way between ends that are marked or given."""
        return self.has_way and {self.start.clue, self.goal.clue} <= {Clue.MARK, Clue.GIVEN}

    @property
    def is_clear(self) -> bool:
        """Whether it found a way between ends that are more than guesses."""
        sure = (Clue.GIVEN, Clue.DOOR, Clue.MARK)
        return self.has_way and self.start.clue in sure and self.goal.clue in sure

    @property
    def is_blocks(self) -> bool:
        """Whether the walls are about as thick as the passages."""
        return self.floor.scan.wall > _BLOCK_WALL * self.floor.passage

    @property
    def ends_on_floor(self) -> Floats:
        """The start and the goal, as points of the floor: (2, 2)."""
        return np.array([self.start.at, self.goal.at])

    @property
    def ends(self) -> Floats:
        """The start and the goal, as points of the user's picture: (2, 2)."""
        return self.floor.to_picture(self.ends_on_floor)

    @property
    def end_rooms(self) -> Ints:
        """The rooms of the start and the goal."""
        return sampled(self.floor.rooms.labels, self.ends_on_floor)

    @property
    def reached(self) -> Flags:
        """For each room, whether the start or the goal leads to it."""
        return self.lines.joined_to(self.end_rooms)

    @property
    def wholeness(self) -> float:
        """The share of all rooms' area that the ends lead to. Walls, taken for floor, have less."""
        sizes = self.floor.rooms.sizes
        return float(sizes[self.reached].sum() / sizes.sum())

    def end_notes(self) -> Iterator[str]:
        """Yield a note on each end that the user did not give."""
        for name, end in (("start", self.start), ("goal", self.goal)):
            if end.what:
                at = self.floor.text(end.at)
                yield Message("The {} is {}, at {}. {} moves it.", name, end.what, at, Named(name))

    def source(self, picture: Image.Image) -> Source:
        """Return the user's picture with the way through it, as a smooth line."""
        floor = self.floor
        line: Floats = np.empty((0, 2))
        if self.has_way:
            line = floor.to_picture(self.lines.smooth_line(self.start.at, self.way, self.goal.at))
        return Source(picture, np.eye(3), floor.passage / floor.scan.scale[0], line + 0.5)


def trace_scan(scan: Scan, start: Place | None, goal: Place | None, name: str) -> Tracing:
    """Take every line for a wall. Only if that gives no answer, take just the bold ones."""
    if scan.passage / scan.scale[0] < _NARROWEST_PASSAGE:
        raise UnsureError(f"Can't make out passages in {name}. Give a larger picture of the maze.")
    if scan.noise > _NOISIEST:
        raise UnsureError(f"Can't make out walls in {name}. Give a clearer picture of the maze.")

    readings: list[Tracing | UnsureError] = []
    for only_bold in (False, True):
        try:
            tracing = _trace_lines(scan, only_bold, start, goal, name)
        except UnsureError as error:
            readings.append(error)
            continue
        if tracing.has_way and not tracing.is_guessed:
            return tracing
        readings.append(tracing)

    strict, bold = readings
    if isinstance(strict, UnsureError):
        raise strict
    if strict.has_way:
        return strict
    both_find_no_way = isinstance(bold, Tracing) and not bold.has_way
    if both_find_no_way and _is_plainly_blocked(strict):
        return strict
    kind = PlainMazeError if strict.lines.bridges else UnsureError
    refusal = kind.about(
        "Found no way from {} to {} in {}, but the reading is not sure{}. Give a sharper picture, "
        "or other ends as --start and --goal.",
        strict.floor.text(strict.start.at),
        strict.floor.text(strict.goal.at),
        name,
        ": it looks woven" if strict.lines.bridges else "",
    )
    raise _showing(refusal, strict.floor, strict.reached, list(strict.ends_on_floor))


def _showing(
    error: UnsureError, floor: Floor, on_floor: Flags, places: list[Floats]
) -> UnsureError:
    error.painter = partial(understood, floor=floor, on_floor=on_floor, places=places)
    return error


def _trace_lines(
    scan: Scan, only_bold: bool, start: Place | None, goal: Place | None, name: str
) -> Tracing:
    """Read and solve a scan once, with all its lines as walls or only the bold ones."""
    pixels = [place for place in (start, goal) if isinstance(place, Pixel)]
    near = np.multiply(pixels[0], scan.scale) if pixels else None
    ink = bold_lines(scan) if only_bold else every_line(scan)
    floor = find_floor(scan, ink, name, near)
    no_maze = UnsureError(f"Can't find the passages of a maze in {name}.")
    if not len(floor.halls):
        raise no_maze
    if floor.passage / scan.scale[0] < _NARROWEST_PASSAGE:
        raise UnsureError(f"Can't make out passages in {name}. Give a larger picture of the maze.")
    lines = MiddleLines.of(floor)
    clues = Clues(lines)
    if not _is_maze(floor, clues.on_floor):
        raise no_maze

    try:
        first, last, notes = EndChooser(clues, name).choose(start, goal)
    except UnsureError as error:
        places = [end.at for end in (*clues.doors, *clues.marks)]
        raise _showing(error, floor, clues.on_floor, places) from None
    way = lines.way(first.at, last.at)
    if lines.bridges:
        notes += (f"It looks woven: passages go under {counted(lines.bridges, 'bridge')}.",)
    if floor.cracks:
        notes += ("Small gaps between strokes are taken as closed.",)
    if only_bold:
        notes += ("Faint, hairline and coloured lines are not taken for walls.",)
    tracing = Tracing(lines, first, last, way, clues.on_floor, notes)
    if doubt := doubt_about(lines, way, (first, last), only_bold, name):
        refusal, places = doubt
        raise _showing(refusal, floor, clues.on_floor, [first.at, last.at, *places])
    return tracing


def _is_maze(floor: Floor, on_floor: Flags) -> bool:
    """Tell whether these rooms are enough floor for a maze. A small one must stand alone."""
    area = floor.rooms.sizes[on_floor].sum()
    band = grown(floor.inside, floor.passage) & ~floor.inside
    around = points_of(band) + floor.origin
    is_off_the_picture = ((around < 0) | (around >= floor.scan.picture.size)).any(axis=1)
    is_alone = np.mean(is_off_the_picture | (floor.darkness[band] < _BLANK)) > _BLANK_SHARE
    fewest_cells = _FEWEST_CELLS_ALONE if is_alone else _FEWEST_CELLS
    cells = area / floor.passage**2
    return bool(area > _LEAST_FLOOR * floor.inside.sum() and cells > fewest_cells)


def _is_plainly_blocked(tracing: Tracing) -> bool:
    """Tell whether a picture is sharp and simple enough for its lack of a way to be the maze's."""
    floor = tracing.floor
    scan = floor.scan
    is_sharp = scan.passage / scan.scale[0] >= _SHARP_PASSAGE and not scan.is_photograph
    if not is_sharp or tracing.lines.bridges:
        return False
    sizes = floor.rooms.sizes
    is_whole = sizes[tracing.end_rooms].sum() > _MOST_OF_THE_HALLS * sizes[floor.halls].sum()
    doors = sum(len(floor.doors(room)) for room in set(tracing.end_rooms.tolist()))
    return bool(is_whole and doors <= 2)
