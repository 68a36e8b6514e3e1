"""Step 6: checking a way against the picture itself, by other means than found it.

The way was found in thresholded ink. Here nothing is thresholded: the picture's own greys are read
along the way, and a line that it crosses shows as a dip, however that line was broken or missed.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.pictures.filters import grown, sampled
from mazesmith.readers.pictures.clues import Clue, End
from mazesmith.readers.pictures.errors import PlainMazeError, UnsureError
from mazesmith.readers.pictures.floors.floor import Floor
from mazesmith.readers.pictures.floors.middle_lines import MiddleLines

# In passages.
_DOORWAY = 1.5  # at each end, where the way may rightly be tight or pass over a mark
_BY_A_MARK = 0.3
_GRAIN = 0.05  # a blur that takes out the noise, and leaves a line
_WIDEST_LINE = 1.0
_WALL_REACH = 1.0  # within which the wall beside the way is sought

# Doubts about a way.
_FEWEST_SURE_BRIDGES = 3  # in a photograph: fewer may all be pinches in the blur
_SQUEEZE = 0.12  # passages of clearance: a tighter gap may be a break in a wall
_CROSSING = 0.45  # of a wall's depth: a deeper dip along the way is a line
_BOLD_CROSSING = 0.65  # likewise, where faint lines are meant to be crossed
_DOORPOSTS = 0.12  # of the maze's side, between the two sides of a door
_WIDEST_AT_THE_EDGE = 1.8  # passages: a wider door there is where the picture cuts the maze off


class Crossing(NamedTuple):
    """The place at which a way looks most like crossing a line."""

    at: Floats
    depth: float  # of the dip, as a share of that of the walls beside it


def _deepest_crossing(lines: MiddleLines, way: Ints) -> Crossing | None:
    """Find the deepest dip along a way, apart from bridges and marks. None if it is too short."""
    floor = lines.floor
    scan, passage = floor.scan, floor.passage
    points = lines.points[way]
    grey = ndimage.gaussian_filter(
        np.asarray(scan.picture.convert("L"), np.float32), _GRAIN * passage
    )
    tones = sampled(grey, points + floor.origin)
    clear = ndimage.grey_closing(tones, round(_WIDEST_LINE * passage) | 1)
    darkest = ndimage.minimum_filter(grey, 2 * round(_WALL_REACH * passage) + 1)
    contrast = clear - sampled(darkest, points + floor.origin)
    dips = (clear - tones) / np.maximum(contrast, max(np.median(contrast) / 2, 1))

    is_marked = np.zeros_like(floor.walls)
    for mark in floor.marks:
        x, y = mark.points.clip(0, np.subtract(is_marked.shape[::-1], 1)).T
        is_marked[y, x] = True
    is_excused = sampled(grown(is_marked, _BY_A_MARK * passage), points)
    is_excused |= sampled(grown(scan.coloured, _BY_A_MARK * passage), points + floor.origin)
    for end in points[[0, -1]]:
        is_excused |= norms((points - end).astype(np.float64)) < _DOORWAY * passage
    is_excused |= lines.is_between_bridges[way]
    if is_excused.all():
        return None
    deepest = np.where(is_excused, -1, dips).argmax()
    return Crossing(points[deepest].astype(np.float64), float(dips[deepest]))


def doubt_about(
    lines: MiddleLines, way: Ints, ends: tuple[End, End], only_bold: bool, name: str
) -> tuple[UnsureError, list[Floats]] | None:
    """Return the refusal of a way that may be wrong, and the places that it speaks of."""
    floor = lines.floor
    if any(_is_cut_off(floor, end) for end in ends):
        message = (
            "{} cuts the maze off, so its doors can't be told. Give --start and --goal as X,Ypx."
        )
        return UnsureError.about(message, name), []
    if _may_follow_the_walls(floor, ends):
        message = "Can't tell the walls from the floor in {}. Give a clearer picture."
        return UnsureError.about(message, name), []
    if only_bold and ends[1].clue is Clue.CENTRE:  # a faint mark may have been left out
        return UnsureError.about("Can't tell where {} ends. Give --goal as X,Ypx.", name), []
    doorway = round(floor.passage)  # nodes at each end, where the way may rightly be tight
    inner = way[doorway:-doorway]
    if not len(inner):
        return None

    # In a blurred picture, a pinch between two passages can pass for a bridge to a bay outside.
    may_be_pinches = floor.scan.is_photograph and lines.bridges < _FEWEST_SURE_BRIDGES
    takes_tunnel = len(np.unique(lines.rooms[way])) > 1
    if takes_tunnel and (only_bold or may_be_pinches):
        return UnsureError.about(
            "Can't tell whether {} is woven. Give a sharp scan of it.", name
        ), []

    # What nearly shuts a passage may have shut a door, and leaving out lines may open a wall.
    squeezes = lines.clearance[inner].min() < _SQUEEZE
    if squeezes and (ends[1].clue is Clue.CENTRE or only_bold):
        return UnsureError.about("{} is too blurred to read. Give a sharper picture.", name), []
    crossing = _deepest_crossing(lines, way)
    if crossing and crossing.depth > (_BOLD_CROSSING if only_bold else _CROSSING):
        message = (
            "The only way in {} seems to cross a wall at {}. Give a sharper picture, or other "
            "ends as --start and --goal."
        )
        return PlainMazeError.about(message, name, floor.text(crossing.at)), [crossing.at]
    return None


def _may_follow_the_walls(floor: Floor, ends: tuple[End, End]) -> bool:
    """Tell whether light and dark may be swapped, so that the two doors are one door's posts."""
    start, goal = ends
    is_unmarked = all(end.clue is Clue.DOOR and not end.hint.is_colour for end in ends)
    if not (floor.scan.is_inverted and is_unmarked):
        return False
    return bool(start.distance_to(goal) < _DOORPOSTS * np.sqrt(floor.inside.sum()))


def _is_cut_off(floor: Floor, end: End) -> bool:
    """Tell whether a door is only a gap at the picture's edge, where that cuts the maze off."""

    def to_the_edge(points: Floats | Ints) -> float:
        in_scan = points + floor.origin
        return float(min(in_scan.min(), (floor.scan.picture.size - in_scan).min()))

    if end.clue is not Clue.DOOR or end.hint or to_the_edge(end.at) > floor.passage:
        return False
    has_loose_walls = any(
        mark.colour is None and to_the_edge(mark.points) < 2 for mark in floor.marks
    )
    return has_loose_walls or floor.gap_at(end.at) > _WIDEST_AT_THE_EDGE
