"""Rounding off the corners of lines with true arcs."""

import math

import numpy as np

from mazesmith.core.geometry import arcs
from mazesmith.export.geometry.joining import Segments


def rounded(lines: Segments, reach: float) -> Segments:
    """Where just two segments meet at an angle, cut both back and join them by an arc.

    Junctions stay as they are, so that nothing comes loose.
    """
    vertices, ends, curvature = lines.vertices, lines.ends.ravel().copy(), lines.curvature
    starts, stops = vertices[lines.ends[:, 0]], vertices[lines.ends[:, 1]]
    lengths = arcs.norms(stops - starts)
    leaves, arrives = arcs.headings(stops - starts, curvature)
    outward = np.column_stack((leaves, arrives + math.pi)).ravel()

    paired = np.flatnonzero(np.bincount(ends)[ends] == 2)
    corners = paired[np.argsort(ends[paired], kind="stable")].reshape(-1, 2)
    turns = (outward[corners[:, 1]] - outward[corners[:, 0]]) % math.tau - math.pi
    corners, turns = corners[np.abs(turns) > 0.01], turns[np.abs(turns) > 0.01]

    cut = np.minimum(reach, 0.495 * lengths[corners >> 1].min(axis=1, initial=np.inf)).repeat(2)
    segment, is_last = np.divmod(corners.ravel(), 2)
    shares = np.abs(is_last - cut / lengths[segment])
    points = arcs.part_way(starts[segment], stops[segment], curvature[segment], shares)
    # A curved segment has turned a little by the point where it is cut.
    turned = (cut * curvature[segment] * (1 - 2 * is_last)).reshape(-1, 2)
    turns += turned[:, 1] - turned[:, 0]
    bends = 2 * np.sin(turns / 2) / arcs.norms(points[1::2] - points[0::2])
    fillets = len(vertices) + np.arange(len(points), dtype=ends.dtype)
    ends[corners.ravel()] = fillets
    return Segments(
        np.vstack((vertices, points)),
        np.append(ends, fillets).reshape(-1, 2),
        np.append(curvature, bends),
    )
