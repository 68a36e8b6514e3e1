"""Reading a picture as a grid of blocks or of thin walls, where one explains all that it shows."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.squares import WallGrid


class Lattice(NamedTuple):
    found: Flags | WallGrid  # blocks, or thin walls
    corner: Floats  # of the first cell, in pixels from the picture's own corner
    pitch: Floats
    passage: float  # its clear width

    @property
    def shape(self) -> tuple[int, ...]:
        if isinstance(self.found, WallGrid):
            return len(self.found.upright), self.found.across.shape[1]
        return self.found.shape


def lattice_of(solid: Flags, may_be_blocks: bool, passage: float = 0.0) -> Lattice | None:
    if not solid.any():
        return None
    solid, corner = trimmed(solid)
    widths = [(usual_run(it), usual_run(_gaps(it))) for it in (solid, solid.T)]
    is_even = may_be_blocks and all(_are_alike(*it) for it in widths)
    found = None if is_even else _thin_walls(solid, passage or min(it[1] for it in widths))
    if not found and may_be_blocks:
        sizes = [sum(it) / 2 if _are_alike(*it) else min(it) for it in widths]
        found = _blocks(solid, sizes if is_even else [min(sizes)] * 2)
    return found._replace(corner=found.corner + corner) if found else None


def trimmed(solid: Flags) -> tuple[Flags, Floats]:
    """Without a blank margin, unless the walls reach the edge both ways. Also its new corner."""
    if not solid.any() or (solid[[0, -1]].any() and solid[:, [0, -1]].any()):
        return solid, np.zeros(2)
    rows, columns = (np.flatnonzero(solid.any(axis=it)) for it in (1, 0))
    inner = solid[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return inner, np.array([columns[0], rows[0]], np.float64)


def _gaps(solid: Flags) -> Flags:
    """What is clear and has a wall on either hand, unlike the slivers beside a ragged border."""
    before, after = (np.logical_or.accumulate(it, axis=1) for it in (solid, solid[:, ::-1]))
    return np.asarray(~solid & before & after[:, ::-1])


def _are_alike(wall: float, passage: float) -> bool:
    return abs(wall - passage) <= max(0.25 * max(wall, passage), 1.0 * (min(wall, passage) >= 3))


def usual_run(pixels: Flags) -> float:
    """The shortest common run of set pixels along the rows: a wall's width, or a passage's."""
    flat = np.pad(pixels[:: max(1, len(pixels) // 400)], ((0, 0), (1, 1))).ravel()
    lengths = np.diff(np.flatnonzero(flat[1:] != flat[:-1]))[::2]
    if not len(lengths):
        return 1.0
    short = float(np.percentile(lengths, 12, method="lower"))
    slack = max(1 if short > 2 else 0, 0.15 * short)
    return float(lengths[np.abs(lengths - short) <= slack].mean())


def _blocks(solid: Flags, sizes: list[float]) -> Lattice | None:
    if max(sizes) <= 1.2:
        return Lattice(solid, np.zeros(2), np.ones(2), 1)
    shares, pitch = solid.astype(np.float32), []
    for size, lines in zip(sizes, (solid.T, solid), strict=True):
        changes = (lines[1:] != lines[:-1]).sum(axis=1)
        at, about = np.flatnonzero(changes), len(lines) / size
        counts = np.arange(max(1, int(about * 0.78)), int(about * 1.28) + 2)
        fits = [abs(changes[at] @ np.exp(2j * np.pi * at * it / len(lines))) for it in counts]
        pitch.append(len(lines) / counts[np.argmax(fits)])
        middles = (np.arange(counts[np.argmax(fits)]) + 0.5) * pitch[-1]
        shares = _means(shares.T, middles, 0.6 * pitch[-1])
    is_clear = not ((shares > 0.2) & (shares < 0.8)).any()
    if not is_clear or not 0.5 < pitch[0] / pitch[1] < 2:
        return None
    return Lattice(shares > 0.5, np.zeros(2), np.array(pitch), min(pitch))


def _means(values: Floats | Flags, middles: Floats, size: float) -> Floats:
    """Of the band of rows about each middle."""
    low = np.clip(np.floor(middles - size / 2 + 0.5), 0, len(values) - 1).astype(np.int64)
    high = np.clip(np.floor(middles + size / 2 + 0.5), low + 1, len(values)).astype(np.int64)
    sums = np.pad(values.cumsum(axis=0, dtype=np.float32), ((1, 0), (0, 0)))
    return np.asarray((sums[high] - sums[low]) / (high - low)[:, None])


class _Bands(NamedTuple):
    """The columns of cells, or the rows."""

    middles: Floats
    pitch: float
    width: float  # of the floor


def _thin_walls(solid: Flags, passage: float) -> Lattice | None:
    """Of the ways to divide it, those with the squarest cells are tried first."""
    across, down = (list(_bands(it, passage)) for it in (solid, solid.T))
    pairs = sorted(
        product(across, down), key=lambda it: round(abs(np.log(it[0].pitch / it[1].pitch)), 1)
    )
    for columns, rows in pairs[:4]:
        floors = _means(
            _means(solid, rows.middles, rows.width / 2).T, columns.middles, columns.width / 2
        )
        if floors.max() > 0.15 or not 0.5 < columns.pitch / rows.pitch < 2:
            continue
        upright, level = _walls(solid, columns, rows), _walls(solid.T, rows, columns)
        if upright is None or level is None:
            continue
        if np.append(upright[:, [0, -1]], level[:, [0, -1]]).mean() > 0.6:  # it has an outer wall
            pitch = np.array([columns.pitch, rows.pitch])
            corner = (columns.middles[0], rows.middles[0]) - pitch / 2
            return Lattice(
                WallGrid(level.T, upright), corner, pitch, min(columns.width, rows.width)
            )
    return None


def _bands(solid: Flags, passage: float) -> Iterator[_Bands]:
    """Floors begin at even steps along the rows, and end at even steps."""
    steps = np.diff(np.pad(solid, ((0, 0), (1, 1)), "edge").view(np.int8), axis=1)
    length = 1 << (64 * steps.shape[1]).bit_length()
    begins, ends = (np.fft.rfft((steps == it).sum(axis=0), length) for it in (-1, 1))
    fits, pitches = np.abs(begins) + np.abs(ends), length / np.arange(len(begins)).clip(1)
    fits[(pitches < passage + 0.5) | (pitches > 5 * passage)] = 0
    is_peak = (fits >= np.roll(fits, 1)) & (fits > np.roll(fits, -1)) & (fits > 0.75 * fits.max())
    for peak in sorted(np.flatnonzero(is_peak).tolist(), key=lambda it: -fits[it])[:8]:
        pitch = pitches[peak]
        first, last = -np.angle([begins[peak], ends[peak]]) / (2 * np.pi) * pitch
        width = (last - first) % pitch
        middles = np.arange((first + width / 2) % pitch, solid.shape[1], pitch)
        if len(middles) > 1 and 0.65 < width / passage < 2:
            yield _Bands(middles, pitch, width)


def _walls(solid: Flags, columns: _Bands, rows: _Bands) -> Flags | None:
    """The upright ones. Each must bar the whole of its row, or leave the middle of it clear."""
    stops: Ints = np.r_[0, columns.middles, solid.shape[1]].astype(np.int64)
    before = np.pad(solid.cumsum(axis=1, dtype=np.int32), ((0, 0), (1, 0)))[:, stops]
    is_barred = np.diff(before, axis=1) > 0
    stands = _means(is_barred, rows.middles, rows.width) > 0.999
    is_open = _means(is_barred, rows.middles, 0.45 * rows.width) < 0.001
    return stands if (stands | is_open).all() else None
