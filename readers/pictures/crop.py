"""Finding the maze in a picture of a page."""

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Flags
from mazesmith.core.errors import InputError
from mazesmith.readers.pictures.lattice import usual_run
from mazesmith.shapes.masks.picture import border_pixels


def cropped(ink: Flags, name: str) -> Flags:
    """Crop to the maze, dropping the frame, ruled lines and writing of a worksheet."""
    inside = _unframed(ink)
    gap = 1.3 * usual_run(~inside)
    parts = [part.T for band in _bands(inside, gap) for part in _bands(band.T, gap)]
    parts = [_without_margin(np.pad(part, 1)) for part in parts if min(part.shape) > 4 * gap]
    walled = [part for part in parts if 0.8 <= border_pixels(part).mean() < 1]
    mazes = [part for part in walled if part.sum() > inside.sum() / 8]
    if len(mazes) > 1:
        raise InputError(f"{name} shows {len(mazes)} mazes. Crop it to one.")
    return mazes[0] if mazes and mazes[0].sum() > inside.sum() / 3 else _without_margin(ink)


def _unframed(ink: Flags) -> Flags:
    """Remove a closed rectangular frame, if there is one and nothing touches it."""
    frame = _trimmed(ink, ink)
    inside = _trimmed(frame, ~frame)
    is_framed = border_pixels(frame).all() and not border_pixels(inside).any() and inside.any()
    return inside if is_framed else ink


def _trimmed(ink: Flags, kept: Flags) -> Flags:
    """Crop `ink` to the bounding box of `kept`."""
    rows, columns = (np.flatnonzero(kept.any(axis=axis)) for axis in (1, 0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else ink


def _bands(ink: Flags, gap: float) -> list[Flags]:
    """Split into bands of rows wherever there are more than `gap` blank rows."""
    rows = np.flatnonzero(ink.any(axis=1))
    groups = np.split(rows, np.flatnonzero(np.diff(rows) > gap + 1) + 1)
    return [ink[group[0] : group[-1] + 1] for group in groups if len(group)]


def squared(ink: Flags) -> Flags:
    """Undo the stretch of a picture that was resized more one way than the other."""
    across, down = usual_run(~ink, ways=1), usual_run(~ink.T, ways=1)
    if min(across, down) < 4 or not 1.15 < max(across, down) / min(across, down) < 1.9:
        return ink
    size = np.array(ink.shape[::-1]) * max(across, down) / (across, down)
    return np.asarray(Image.fromarray(ink).resize((round(size[0]), round(size[1]))))


def _without_margin(ink: Flags) -> Flags:
    """Crop to the outer wall, which leaves out arrows and captions. Open borders stay whole."""
    spans = []
    for axis in (1, 0):
        counts = ink.sum(axis=axis)
        long = np.flatnonzero(counts >= 0.55 * counts.max())
        spans.append(slice(long[0], long[-1] + 1))
    inner = ink[spans[0], spans[1]]
    has_margin = not (ink[[0, -1]].any() and ink[:, [0, -1]].any())
    return inner if has_margin and inner.sum() >= 0.75 * ink.sum() else ink
