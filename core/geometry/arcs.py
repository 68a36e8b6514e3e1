"""Geometry of segments that may be arcs.

A segment is two points and a curvature: 1 / radius, positive when it turns clockwise on the page
(y points down), 0 when it is straight. An arc is always less than half a circle.
"""

import numpy as np

from mazesmith.core.arrays import Floats


def norms(vectors: Floats) -> Floats:
    """Return the length of each vector along the last axis."""
    lengths: Floats = np.sqrt(sum(vectors[..., axis] ** 2 for axis in range(vectors.shape[-1])))
    return lengths


def nearest(points: Floats, target: Floats) -> int:
    """Return the index of the point that is nearest to the target."""
    # Rounded, so that a tie falls the same way on every processor.
    return int(np.argmin(np.round(norms(points - target), 6)))


def cross(a: Floats, b: Floats) -> Floats:
    """Return the cross products of plane vectors: positive where b is clockwise of a."""
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def left_normals(chords: Floats) -> Floats:
    """Return the unit vector that points to the left of each chord, as seen on the page."""
    normals: Floats = chords[..., ::-1] * (1, -1) / norms(chords)[..., None]
    return normals


def half_sweeps(chords: Floats, curvature: Floats) -> Floats:
    """Return half the angle through which each arc turns: that between its chord and its ends."""
    angles: Floats = np.arcsin(np.clip(norms(chords) * curvature / 2, -1, 1))
    return angles


def headings(chords: Floats, curvature: Floats) -> tuple[Floats, Floats]:
    """Return the direction of travel, in radians, at the start and at the end of each segment."""
    straight = np.arctan2(chords[:, 1], chords[:, 0])
    if not curvature.any():
        return straight, straight
    half = half_sweeps(chords, curvature)
    return straight - half, straight + half


def part_way(starts: Floats, ends: Floats, curvature: Floats, shares: Floats) -> Floats:
    """Return the point that lies the given share of the way along each segment."""
    chords = ends - starts
    half = half_sweeps(chords, curvature)
    # The chord to that point is the whole chord, shortened and turned. The ratio of their lengths
    # is sin(half * share) / sin(half), written with sinc so that it holds for a straight line too.
    ratio = shares * np.sinc(half * shares / np.pi) / np.sinc(half / np.pi)
    step = (chords[:, 0] + 1j * chords[:, 1]) * ratio * np.exp(-1j * half * (1 - shares))
    return np.asarray(starts + np.column_stack((step.real, step.imag)))


def midpoints(starts: Floats, ends: Floats, curvature: Floats) -> Floats:
    """Return the point halfway along each segment."""
    chords = ends - starts
    sagitta = norms(chords) / 2 * np.tan(half_sweeps(chords, curvature) / 2)
    return (starts + ends) / 2 + left_normals(chords) * sagitta[:, None]
