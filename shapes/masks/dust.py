"""Removing stray pixels, which would otherwise spoil the cropping of a picture."""

import numpy as np

from mazesmith.core.arrays import Flags, spread
from mazesmith.core.graph import pieces

_DUST_SHARE = 0.002  # of the largest piece


def without_dust(pixels: Flags) -> tuple[Flags, int]:
    """The pixels, and how many specks were taken out. Works on runs, which are few."""
    padded = np.pad(pixels, ((0, 0), (1, 1)))
    flat, stride = padded.ravel(), padded.shape[1]
    changes = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, ends = changes[0::2], changes[1::2]
    # Runs in the next row that touch each run, corners included.
    first = np.searchsorted(ends, starts + stride)
    last = np.searchsorted(starts, ends + stride, side="right")
    run, step = spread(last - first)
    piece = pieces(len(starts), np.column_stack((run, first[run] + step)))
    areas = np.bincount(piece, ends - starts)
    is_dust = areas < _DUST_SHARE * areas.max()
    dusty = is_dust[piece]
    run, step = spread((ends - starts)[dusty])
    flat[starts[dusty][run] + step] = False
    return flat.reshape(padded.shape)[:, 1:-1], int(is_dust.sum())
