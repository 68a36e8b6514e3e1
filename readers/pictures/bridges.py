"""Where one passage of a woven maze passes under another.

Its walls are drawn double, so two passages that lie side by side have two lines between them. At a
bridge there is just one line to either side.
"""

import numpy as np
from scipy.spatial import KDTree

from mazesmith.core.arrays import Ints, no_ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.pictures.filters import sampled
from mazesmith.readers.pictures.floor import Floor

# In widths of a passage.
_FARTHEST, _BEYOND = 3.0, 0.45
_MOST_LOOKS = 30_000
_SINGLE = 0.6  # of the usual gap between two passages


def crossings(floor: Floor, points: Ints, edges: Ints) -> Ints:
    """(n, 2): for each bridge, the two points of the middle lines that are joined under it."""
    rooms, passage = floor.rooms, floor.passage
    hall_of, room = sampled(rooms.labels, points), sampled(floor.clearance, points)
    if len(floor.halls) == 0 or rooms.count < 3:
        return no_ints(2)
    # What lies between the passages is narrower than they are, or wider.
    usual = float(np.median(room[hall_of == floor.halls[0]]))
    is_even = np.abs(room / usual - 1) < 0.3
    is_passage = np.bincount(hall_of, is_even - 0.62, rooms.count + 1) > 0
    is_passage &= rooms.sizes > 1.5 * usual**2
    passages = rooms.only(is_passage)
    middles = np.flatnonzero(is_passage[hall_of] & is_even)
    middles = middles[:: 1 + len(middles) // _MOST_LOOKS]
    if len(middles) < 10:
        return no_ints(2)

    # Look out to both sides of each point, square to its line.
    near = KDTree(points).query(points[middles], max(3, round(1.2 * usual)) | 1)[1]
    offsets = (points[near.clip(max=len(points) - 1)] - points[middles, None]) @ (1, 1j)
    across = 1j * np.sqrt(np.sum(offsets**2, axis=1))
    across = np.column_stack((across.real, across.imag)) / np.abs(across).clip(1e-9)[:, None]
    steps = np.arange(0, _FARTHEST * passage, 0.5)
    rays = points[middles, None, None] + across[:, None, None] * np.outer((1, -1), steps)[..., None]
    is_open = sampled(passages, rays)
    leaves = (~is_open).argmax(axis=2)
    is_beyond = is_open & (np.arange(len(steps)) > leaves[..., None])
    enters = is_beyond.argmax(axis=2)
    gaps = np.where(is_beyond.any(axis=2) & (leaves < 2.7 * usual), enters - leaves, np.inf)
    if not np.isfinite(gaps).any():
        return no_ints(2)
    # Nothing beyond the outer wall says how thick the walls are.
    past = np.minimum(leaves + round(4 * floor.scan.wall), len(steps) - 1)
    is_inner = sampled(floor.inside, np.take_along_axis(rays, past[..., None, None], 2)[:, :, 0])
    is_inner = np.isfinite(gaps) | (is_inner & (leaves < 2.7 * usual))
    is_single = gaps < _SINGLE * min(float(np.median(gaps[is_inner])), 2 * passage)
    # Thick walls of one stroke vary by chance, and have no bridges.
    halfway = np.take_along_axis(rays, (leaves + enters)[..., None, None] // 2, 2)[:, :, 0]
    cores = sampled(floor.darkness, halfway)[np.isfinite(gaps) & ~is_single]
    # What passes under runs on beyond, where a neighbour would end after one width.
    ends = (~is_open & (np.arange(len(steps)) > enters[..., None])).argmax(axis=2)
    runs_on = (ends == 0) | (ends - enters > 4.5 * usual - 2)
    on_bridge = np.flatnonzero((is_single & runs_on).all(axis=1))
    if np.sum(cores > 0.6) > 0.5 * np.sum(is_inner) or not len(on_bridge):
        return no_ints(2)

    spots, tunnels = points[middles[on_bridge]], []
    group = pieces(len(spots), KDTree(spots).query_pairs(0.5 * usual, output_type="ndarray"))
    for own in (on_bridge[group == it] for it in range(group.max() + 1)):
        if not 0.6 < norms(np.ptp(points[middles[own]], axis=0)) / usual < 3:
            continue
        one = own[norms(points[middles[own]] - points[middles[own]].mean(axis=0)).argmin()]
        beyond = (enters[one] + round(2 * _BEYOND * passage)).clip(max=len(steps) - 1)
        landings = rays[one, (0, 1), beyond]
        # One that joins a room to itself is left out, since a tight bend can look the same.
        if sampled(passages, landings).all() and np.ptp(sampled(rooms.labels, landings)):
            owners = (np.flatnonzero(hall_of == it) for it in sampled(rooms.labels, landings))
            ends = zip(owners, landings, strict=True)
            tunnels.append([it[norms(points[it] - at).argmin()] for it, at in ends])
    return np.array(tunnels, np.int32).reshape(-1, 2)
