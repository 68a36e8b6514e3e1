"""Pictures of rectangular mazes: find the lattice, read it, and check that it explains the ink."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.errors import InputError
from mazesmith.core.pictures import on_white, open_picture
from mazesmith.core.squares import WallGrid
from mazesmith.readers.puzzle import Puzzle
from mazesmith.readers.sketch import GAP, Markers, block_puzzle, thin_puzzle

_UNCLEAR = (0.3, 0.7)  # a patch with a share of ink between these is neither wall nor floor
# Above the middle first, so that a hairline that is spread over two pixels still counts.
_THRESHOLDS = (0.6, 0.5)


def read_picture(data: bytes, invert: bool, name: str) -> Puzzle:
    picture = on_white(open_picture(data, name))
    picture = ImageOps.invert(picture) if invert else picture
    advice = f"If its walls are {'dark, leave out' if invert else 'light on dark, add'} --invert."
    for threshold in _THRESHOLDS:
        ink = _squared(_cropped(_wall_pixels(picture, threshold, name), name))
        size = min(_usual_run(ink), _usual_run(~ink))
        if size < 4 and threshold != _THRESHOLDS[0]:
            break  # so few pixels fit some lattice by chance
        if size <= 1.2 and _usual_run(~ink) < 2.5 and _is_blurred(picture, name):
            break
        puzzle = _read_lattice(ink, name)
        if puzzle and puzzle.guesses[0] == GAP:
            return puzzle
        if puzzle and threshold == _THRESHOLDS[0]:
            note = f"Found no way in and out of {name}. See the reading with -o read.svg. {advice}"
            return replace(puzzle, notes=(*puzzle.notes, note))
    raise InputError(
        f"Can't find a regular grid of walls in {name}. It must show one upright rectangular maze. "
        + advice
    )


def _is_blurred(picture: Image.Image, name: str) -> bool:
    """A picture with one pixel to a block has hardly any of a middle tone."""
    if picture.getcolors(2):
        return False
    dark, not_light = (_wall_pixels(picture, it, name).sum() for it in _UNCLEAR)
    return bool(dark < 0.8 * not_light)


def _read_lattice(ink: Flags, name: str) -> Puzzle | None:
    wall, passage = _usual_run(ink), _usual_run(~ink)
    size = min(wall, passage)
    is_even = abs(wall - passage) <= max(0.25 * max(wall, passage), 1.0 if size >= 3 else 0.0)
    if not is_even and wall < passage and (walls := _thin_walls(ink, wall, passage)):
        present = np.ones((len(walls.upright), walls.across.shape[1]), np.bool_)
        return _noted(
            thin_puzzle(walls, present, Markers(), name), present, "cells with thin walls"
        )
    # Every picture is a grid of pixels, so that reading needs both to be a pixel or two wide.
    if size > 1.2 or (max(wall, passage) < 2.5 and not _repeats_lines(ink)):
        blocks = ink if size <= 1.2 else _blocks(ink, (wall + passage) / 2 if is_even else size)
        if blocks is not None and (is_even or wall < passage or size <= 1.2):
            return _noted(block_puzzle(blocks, Markers(), name), blocks, "blocks")
    return None


def _repeats_lines(ink: Flags) -> bool:
    """A picture that is scaled by less than two has many of its rows and columns twice."""
    shares = [
        (lines[1:] == lines[:-1]).all(axis=1).mean() for lines in (ink, ink.T) if len(lines) > 12
    ]
    return len(shares) == 2 and min(shares) > 0.15 and ink.mean() > 0.4


def _noted(puzzle: Puzzle, cells: Flags, what: str) -> Puzzle:
    note = f"Read the picture as {cells.shape[1]}x{cells.shape[0]} {what}."
    return replace(puzzle, notes=(note, *puzzle.notes))


def _wall_pixels(picture: Image.Image, threshold: float, name: str) -> Flags:
    grey = np.asarray(picture.convert("L"))
    darkest, lightest = int(grey.min()), int(grey.max())
    if lightest - darkest < 40:
        raise InputError(f"The picture {name} is all one tone, so it shows no walls.")
    ink = grey < darkest + threshold * (lightest - darkest)
    bands = [np.asarray(band) for band in picture.split()]
    if np.array_equal(bands[0], bands[1]) and np.array_equal(bands[1], bands[2]):
        return ink
    red, green, blue = (band[ink] for band in bands)
    is_coloured = (
        np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue) > 90
    )
    if is_coloured.mean() < 0.6:  # a solution or a marker, drawn on grey or black walls
        ink[ink] = ~is_coloured
    return ink


def _border(ink: Flags) -> float:
    """The share of ink along the four sides."""
    return float(np.concatenate((ink[0], ink[-1], ink[:, 0], ink[:, -1])).mean())


def _cropped(ink: Flags, name: str) -> Flags:
    """The maze without the frame, the rules and the writing that a worksheet has around it."""
    inside = _unframed(ink)
    gap = 1.3 * _usual_run(~inside)
    parts = [part.T for band in _bands(inside, gap) for part in _bands(band.T, gap)]
    parts = [_without_margin(np.pad(part, 1)) for part in parts if min(part.shape) > 4 * gap]
    mazes = [part for part in parts if 0.8 <= _border(part) < 1 and part.sum() > inside.sum() / 8]
    if len(mazes) > 1:
        raise InputError(f"{name} shows {len(mazes)} mazes. Crop it to one.")
    return mazes[0] if mazes and mazes[0].sum() > inside.sum() / 3 else _without_margin(ink)


def _unframed(ink: Flags) -> Flags:
    """What a closed rectangle holds, if nothing touches it."""
    frame = _trimmed(ink, ink)
    inside = _trimmed(frame, ~frame)
    is_framed = _border(frame) == 1 and _border(inside) == 0 and inside.any()
    return inside if is_framed else ink


def _trimmed(ink: Flags, kept: Flags) -> Flags:
    rows, columns = (np.flatnonzero(kept.any(axis=axis)) for axis in (1, 0))
    return ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else ink


def _bands(ink: Flags, gap: float) -> list[Flags]:
    """The stretches of rows that are more than `gap` blank rows apart."""
    rows = np.flatnonzero(ink.any(axis=1))
    groups = np.split(rows, np.flatnonzero(np.diff(rows) > gap + 1) + 1)
    return [ink[group[0] : group[-1] + 1] for group in groups if len(group)]


def _squared(ink: Flags) -> Flags:
    """Undo the stretch of a picture that was resized more one way than the other."""
    across, down = _usual_run(~ink, ways=1), _usual_run(~ink.T, ways=1)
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


def _usual_run(pixels: Flags, ways: int = 2) -> float:
    """The length of the shortest common stretch of pixels: across, and with two `ways` down."""
    runs = []
    for lines in (pixels, pixels.T)[:ways]:
        flat = np.pad(lines[:: max(1, len(lines) // 400)], ((0, 0), (1, 1))).ravel()
        runs.append(np.diff(np.flatnonzero(flat[1:] != flat[:-1]))[::2])
    lengths = np.concatenate(runs)
    if not len(lengths):
        return 1.0
    short = float(np.percentile(lengths, 12, method="lower"))
    slack = (
        0
        if short == 1 and np.mean(lengths == 2) < 0.5
        else max(1 if short > 2 else 0, 0.15 * short)
    )
    return float(lengths[np.abs(lengths - short) <= slack].mean())


def _count(changes: Floats, span: float, pitch: float) -> int:
    """The number of steps, about `pitch` apart, that best lines up with where the ink changes."""
    at = np.flatnonzero(changes)
    counts = np.arange(max(1, int(span / pitch * 0.78)), int(span / pitch * 1.28) + 2)
    fits = [abs(changes[at] @ np.exp(2j * np.pi * at * count / span)) for count in counts.tolist()]
    return int(counts[np.argmax(fits)])


def _shares(ink: Flags, ys: Floats, height: float, xs: Floats, width: float) -> Floats:
    """The share of ink in a patch of this size about each of the rows and columns."""
    shares = ink.astype(np.float32)
    for middles, size in ((ys, height), (xs, width)):
        low = np.clip(np.floor(middles - size / 2 + 0.5), 0, len(shares) - 1).astype(np.int64)
        high = np.clip(np.floor(middles + size / 2 + 0.5), low + 1, len(shares)).astype(np.int64)
        sums = np.pad(shares.cumsum(axis=0), ((1, 0), (0, 0)))
        shares = ((sums[high] - sums[low]) / (high - low)[:, None]).T
    return shares


def _is_clear(shares: Floats) -> bool:
    return not ((shares > _UNCLEAR[0]) & (shares < _UNCLEAR[1])).any()


def _blocks(ink: Flags, size: float) -> Flags | None:
    middles = []
    for lines in (ink, ink.T):
        count = _count((lines[1:] != lines[:-1]).sum(axis=1), len(lines), size)
        middles.append((np.arange(count) + 0.5) * len(lines) / count)
    shares = _shares(ink, middles[0], 0.6 * size, middles[1], 0.6 * size)
    return shares > 0.5 if _is_clear(shares) else None


def _thin_walls(ink: Flags, wall: float, passage: float) -> WallGrid | None:
    lines, middles = [], []
    for pixels in (ink, ink.T):
        span = len(pixels) - wall
        count = _count((pixels[:-1] & ~pixels[1:]).sum(axis=1), max(span, 1), wall + passage)
        lines.append(wall / 2 + np.arange(count + 1) * span / count)
        middles.append((lines[-1][1:] + lines[-1][:-1]) / 2)
    # A wall may lie a pixel to either side of where the lattice has it.
    shifts = (-1, 0, 1) if passage >= 4 else (0,)
    stretch = 0.7 * passage
    across, upright = (
        np.max([_shares(pixels, at + shift, 1, along, stretch) for shift in shifts], axis=0)
        for pixels, at, along in ((ink, lines[0], middles[1]), (ink.T, lines[1], middles[0]))
    )
    floors = _shares(ink, middles[0], stretch, middles[1], stretch)
    border = np.concatenate((across[[0, -1]].ravel(), upright[[0, -1]].ravel()))
    if (
        not (_is_clear(across) and _is_clear(upright))
        or np.sum(floors > 0.1) > 4
        or border.mean() < 0.45
    ):
        return None
    return WallGrid(across > 0.5, upright.T > 0.5)
