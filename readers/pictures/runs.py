"""The stretches of ink and of blank in a picture, which tell how wide its walls are."""

import numpy as np

from mazesmith.core.arrays import Flags


def usual_run(pixels: Flags, ways: int = 2) -> float:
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
