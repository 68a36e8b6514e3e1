"""Step 3: telling the captions and drawings beside a maze from pieces of its outer wall."""

import numpy as np
from scipy import ndimage

from mazesmith.core.arrays import Flags
from mazesmith.core.pictures.filters import Pieces, grown
from mazesmith.readers.pictures.floors.rooms import inside_of, rate_rooms

_MARGIN = 4.0  # passages
_HEAVY = 0.3  # of the heaviest piece's perimeter: a piece with more is surely wall
_COARSE_PASSAGE = 8  # pixels, at which they are tried, for speed
_MOSTLY_OUTSIDE = 0.5  # of a piece
_SAME_HALL = 0.7  # of the floor, which must be left without them
_A_FIGURE = 1.8  # times its ink: an outline that holds more is a figure, even if it plugs a door
_WIDEST_DOOR = 2.2  # passages, by which a figure may have narrowed the mouth
_RECTANGLE = 0.9  # of its outline is wall
_ENCLOSED = 0.1  # of a figure is coloured or enclosed
_MOST_TRIED = 5  # pieces, one by one
_CLOSES = 1.0  # passages: a piece that shuts more of the floor's mouth is outer wall


def are_bystanders(pieces: Pieces, is_wall: Flags, passage: float) -> Flags:
    """Flag the captions and drawings that stand so near that they would make passages outside.

    Without a piece of its outer wall, a maze's floor lies more open. Without these it doesn't.
    """
    weights = np.where(is_wall, pieces.perimeters, 0)
    is_heavy = weights > _HEAVY * weights.max()
    none = np.zeros_like(is_wall)
    if not (is_wall & ~is_heavy).any():
        return none
    step = max(1, int(passage / _COARSE_PASSAGE))
    labels = np.where(is_wall[pieces.labels], pieces.labels, 0)
    labels = ndimage.maximum_filter(labels, step)[::step, ::step]
    passage /= step
    labels = np.pad(labels, round(_MARGIN * passage))

    def mouth_with(is_kept: Flags) -> tuple[float, Flags, Flags]:
        """Return how far the floor lies open, in passages; the floor; and all that is inside."""
        walls = is_kept[labels]
        inside = inside_of(walls, passage)
        rooms = Pieces(inside & ~walls, by_corners=False)
        rim = rooms.area & grown(~inside & ~walls, 1)
        merits, _ = rate_rooms(rooms, walls, rim)
        hall = merits.argmax()
        return rooms.counts(rim)[hall] / passage, rooms.labels == hall, inside

    *_, inside = mouth_with(is_heavy)
    sizes = np.bincount(labels.ravel(), minlength=len(is_wall))
    is_outside = np.bincount(labels[~inside], minlength=len(is_wall)) > _MOSTLY_OUTSIDE * sizes
    is_doubtful = is_wall & ~is_heavy & is_outside
    if not is_doubtful.any():
        return none
    mouth, *_ = mouth_with(is_wall & ~is_doubtful)
    heaviest = np.argsort(-weights * is_doubtful, kind="stable")[:_MOST_TRIED]
    for piece in heaviest[is_doubtful[heaviest]]:
        if ndimage.binary_fill_holes(pieces.cut_out(piece)).sum() > _A_FIGURE * pieces.sizes[piece]:
            continue
        is_doubtful[piece] = False
        narrower, *_ = mouth_with(is_wall & ~is_doubtful)
        if narrower < mouth - _CLOSES:
            mouth = narrower
        else:
            is_doubtful[piece] = True
    _, hall, _ = mouth_with(is_wall & ~is_doubtful)
    old_mouth, old_hall, inside = mouth_with(is_wall)
    is_same_hall = (hall & old_hall).sum() > _SAME_HALL * old_hall.sum()
    # Between outlined corridors lie bays, any of which may have passed for the floor.
    is_same_hall &= old_hall.sum() > _SAME_HALL * (inside & ~is_wall[labels]).sum()
    return is_doubtful if is_same_hall and mouth < old_mouth + _WIDEST_DOOR else none


def touching_figures(walls: Flags, inside: Flags, blots: Flags, wall: float) -> Flags:
    """Return the ink of any figures that lean on an upright, rectangular maze.

    A figure has a colour or closed outlines. A wing of the maze has neither.
    """
    spans = []
    for axis in (1, 0):
        counts = inside.sum(axis=axis)
        first, last = np.flatnonzero(counts > counts.max() / 2)[[0, -1]]
        spans.append(slice(first, last + 1))
    box = np.zeros_like(inside)
    box[tuple(spans)] = True
    beyond = inside & ~grown(box, wall)
    outline = box & grown(~box, 1)
    if not beyond.any() or grown(walls, wall)[outline].mean() < _RECTANGLE:
        return np.zeros_like(walls)
    parts = Pieces(beyond)
    is_enclosed = ndimage.binary_fill_holes(walls & beyond) & ~walls
    is_figure = parts.counts(blots | is_enclosed) > _ENCLOSED * parts.sizes
    return np.asarray(walls & grown(parts.only(is_figure), wall) & ~box)
