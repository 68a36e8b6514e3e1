"""Step 4: finding where one passage of a woven maze passes under another, by casting rays.

A woven maze's walls are drawn double, so two passages that lie side by side have two lines between
them. At a bridge there is just one line to either side, and the passage beyond it runs on:

      | | |   | | |
    --+ +-+   +-+ +--       Rays go out to both sides of each point of the middle lines.
       <--| * |-->          From * they cross one line each, so * is on a bridge.
    --+ +-+   +-+ +--
      | | |   | | |

Two outlines that merely touch can look the same. So the passage on each side must also end squarely
against the bridge, as wide as any other, and in line with its fellow.
"""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from mazesmith.core.arrays import Flags, Floats, Ints, no_ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.graph import pieces
from mazesmith.core.pictures.filters import sampled
from mazesmith.readers.pictures.floors.floor import Floor

# A radius is the usual clearance along the main hall's middle lines: about half a passage.
# Where to look from.
_EVEN_SLACK = 0.3  # radii: a node's clearance is even if it is this near to the usual
_EVEN_SHARE = 0.62  # of a room's nodes: what lies between the passages has fewer that are even
_SMALLEST_PASSAGE = 1.5  # square radii: a smaller room is a chink
_FEWEST_LOOKOUTS = 10  # nodes: fewer give no usual gap
_MOST_LOOKOUTS = 30_000  # nodes, for the sake of time and memory

# The rays.
_TANGENT_LENGTH = 1.2  # radii of middle line that give its direction; more would round the bends
_RAY_LENGTH = 3.0  # passages: across a double wall, and the passage beyond it
_STEPS_PER_PIXEL = 2  # so that no thin line is stepped over
_SIDE_WALL = 1.35  # radii: a ray that goes farther before any wall runs down a side passage
_PAST_WALL = 2  # walls: a ray that is outside after this has crossed the outer wall
_RUNS_ON = 2.25  # radii, less a pixel: a neighbour would end after 2, and a tunnel's passage later

# Bridges.
_SINGLE = 0.6  # of the usual gap between passages: a narrower gap is one line
_WIDEST_USUAL_GAP = 1  # passages
_INKED = 0.6  # darkness in the middle of a gap: a double wall is paler there
_MOSTLY_INKED = 0.5  # of the inner walls: with more inked, walls are one stroke and have no bridges
_SAME_BRIDGE = 0.5  # radii: lookouts that are nearer are on the same bridge
_BRIDGE_LENGTH = (0.6, 3)  # radii: a bridge is about as long as the passage under it is wide
_LANDING = 0.45  # passages beyond a bridge's side, where its tunnel meets the middle lines

# The square end of a passage that goes under a bridge.
_ONE_LINE = 1.35  # times the thickness of the lines at the bridges that are known
_INTO_AN_END = 0.2  # radii beyond the bridge, at which its width is measured
_NARROWEST_END = 0.65  # radii, from its middle to either side
_WIDEST_END = 1.35
_ONE_BRIDGE = 1.5  # radii: a crossing that is nearer to a known bridge is that one


class _Rays(NamedTuple):
    """Two rays from each lookout, square to its line. Tables are (lookouts, 2), and count steps."""

    points: Floats  # (lookouts, 2, steps, 2)
    leaves: Ints  # where it leaves its own passage
    enters: Ints  # where it enters the next; 0 if it never does
    ends: Ints  # where it leaves that one; 0 if it never does

    def at(self, steps: Ints) -> Floats:
        """Return the point of each ray after so many steps, or its last: (lookouts, 2, 2)."""
        steps = steps.clip(max=self.points.shape[2] - 1)
        return np.take_along_axis(self.points, steps[..., None, None], axis=2)[:, :, 0]


def find_tunnels(floor: Floor, points: Ints) -> Ints:
    """Return (bridges, 2): for each, the two of the middle lines' points that join under it."""
    rooms = floor.rooms
    if len(floor.halls) == 0 or rooms.count < 3:
        return no_ints(2)
    room_of = sampled(rooms.labels, points)
    clearance = sampled(floor.clearance, points)
    radius = float(np.median(clearance[room_of == floor.halls[0]]))

    # What lies between the passages is narrower than they are, or wider.
    is_even = np.abs(clearance / radius - 1) < _EVEN_SLACK
    is_passage = np.bincount(room_of, is_even - _EVEN_SHARE, rooms.count + 1) > 0
    is_passage &= rooms.sizes > _SMALLEST_PASSAGE * radius**2
    lookouts = points[is_passage[room_of] & is_even]
    lookouts = lookouts[:: 1 + len(lookouts) // _MOST_LOOKOUTS]
    if len(lookouts) < _FEWEST_LOOKOUTS:
        return no_ints(2)

    normals = _normals(points, lookouts, radius)
    rays = _cast_rays(lookouts, normals, rooms.only(is_passage), _RAY_LENGTH * floor.passage)
    is_on_bridge = _are_on_bridges(floor, rays, radius)
    if not is_on_bridge.any():
        return no_ints(2)
    is_crossing, mouths, lines = _square_ends(floor, lookouts, normals, radius)
    landings = rays.at(rays.enters + round(_STEPS_PER_PIXEL * _LANDING * floor.passage))

    def nearest_node(point: Floats) -> int:
        in_room = np.flatnonzero(room_of == floor.room_at(point))
        return int(in_room[norms(points[in_room] - point).argmin()])

    found = []
    is_woven = False
    spots = np.flatnonzero(is_on_bridge)
    for deck in _bridges(lookouts[spots], radius):
        middle = spots[deck[0]]
        ends = floor.room_at(landings[middle, 0]), floor.room_at(landings[middle, 1])
        # One that joins a room to itself is left out, since a tight bend can look the same.
        if all(ends) and is_passage[list(ends)].all() and ends[0] != ends[1]:
            one, other = landings[middle]
            found.append((nearest_node(one), nearest_node(other)))
            is_woven |= bool(is_crossing[spots[deck]].any())
    if not is_woven:
        return no_ints(2)

    # In a weave, the square ends alone also find the short pieces between two bridges.
    is_known = (
        KDTree(points[np.array(found)].mean(axis=1)).query(lookouts)[0] < _ONE_BRIDGE * radius
    )
    may_be_under = is_passage | ((rooms.sizes < floor.passage**2) & ~floor.is_open)
    may_be_under &= np.bincount(room_of, minlength=rooms.count + 1) > 0
    is_single = lines < _ONE_LINE * np.median(lines[is_crossing & is_on_bridge])
    spots = np.flatnonzero(is_crossing & is_single & ~is_known)
    for deck in _bridges(lookouts[spots], radius, shortest=-1):
        one, other = mouths[spots[deck[0]]]
        if may_be_under[floor.room_at(one)] and may_be_under[floor.room_at(other)]:
            found.append((nearest_node(one), nearest_node(other)))
    return np.array(found, np.int32)


def _square_ends(
    floor: Floor, lookouts: Ints, normals: Floats, radius: float
) -> tuple[Flags, Floats, Ints]:
    """Flag the lookouts beside which a passage ends squarely on both hands.

    Also return a point in each of those ends, (lookouts, 2, 2), and the steps across the thicker
    of the two lines that they lie behind.
    """
    is_open = floor.rooms.area
    rays = _cast_rays(lookouts, normals, is_open, _RAY_LENGTH * floor.passage)
    room = np.where(rays.ends > 0, rays.ends - rays.enters, np.inf)
    depths = np.minimum(room / 2, _STEPS_PER_PIXEL * _INTO_AN_END * radius).astype(int)
    mouths = rays.at(rays.enters + depths)
    is_end = (rays.enters > 0) & (rays.leaves < _STEPS_PER_PIXEL * _SIDE_WALL * radius)

    along = normals @ ((0, 1), (-1, 0))
    for side in (0, 1):
        sideways = _cast_rays(mouths[:, side], along, is_open, 2 * _WIDEST_END * radius)
        reaches = sideways.leaves / _STEPS_PER_PIXEL / radius
        is_end[:, side] &= ((reaches > _NARROWEST_END) & (reaches < _WIDEST_END)).all(axis=1)
    return np.asarray(is_end.all(axis=1)), mouths, (rays.enters - rays.leaves).max(axis=1)


def _normals(points: Ints, lookouts: Ints, radius: float) -> Floats:
    """Return a unit vector square to the middle lines at each lookout: (lookouts, 2)."""
    count = max(3, round(_TANGENT_LENGTH * radius)) | 1
    _, neighbours = KDTree(points).query(lookouts, count)
    neighbours = neighbours.clip(max=len(points) - 1)  # in case there are too few
    # Squaring a complex number doubles its angle, so offsets that are opposite add up.
    offsets = (points[neighbours] - lookouts[:, None]) @ (1, 1j)
    tangents = np.sqrt(np.sum(offsets**2, axis=1))
    normals = 1j * tangents
    lengths = np.abs(normals).clip(1e-9)
    return np.asarray(np.column_stack((normals.real, normals.imag)) / lengths[:, None])


def _cast_rays(lookouts: Ints | Floats, normals: Floats, passages: Flags, length: float) -> _Rays:
    """Follow a ray each way along each normal, in and out of the area of the passages."""
    distances = np.arange(0, length, 1 / _STEPS_PER_PIXEL)
    both_ways = np.outer((1, -1), distances)
    points = lookouts[:, None, None] + normals[:, None, None] * both_ways[..., None]
    steps = np.arange(len(distances))
    in_passage = sampled(passages, points)
    leaves = (~in_passage).argmax(axis=2)
    enters = (in_passage & (steps > leaves[..., None])).argmax(axis=2)
    ends = (~in_passage & (steps > enters[..., None])).argmax(axis=2)
    return _Rays(points, leaves, enters, ends)


def _are_on_bridges(floor: Floor, rays: _Rays, radius: float) -> Flags:
    """Flag the lookouts that have, on both sides, a single line and a passage that runs on."""
    none = np.zeros(len(rays.points), np.bool_)
    meets_wall = rays.leaves < _STEPS_PER_PIXEL * _SIDE_WALL * radius
    crosses_wall = meets_wall & (rays.enters > 0)
    if not crosses_wall.any():
        return none
    gaps = np.where(crosses_wall, rays.enters - rays.leaves, np.inf)

    # Nothing beyond the outer wall says how thick the walls are.
    past_wall = rays.at(rays.leaves + round(_STEPS_PER_PIXEL * _PAST_WALL * floor.scan.wall))
    is_inner = crosses_wall | (meets_wall & sampled(floor.inside, past_wall))
    widest_gap = _STEPS_PER_PIXEL * _WIDEST_USUAL_GAP * floor.passage
    is_single = gaps < _SINGLE * min(float(np.median(gaps[is_inner])), widest_gap)

    # Thick walls of one stroke vary by chance, and have no bridges.
    darkness = sampled(floor.darkness, rays.at((rays.leaves + rays.enters) // 2))
    is_inked = crosses_wall & ~is_single & (darkness > _INKED)
    if is_inked.sum() > _MOSTLY_INKED * is_inner.sum():
        return none

    shortest_run = _STEPS_PER_PIXEL * (_RUNS_ON * radius - 1)
    runs_on = (rays.ends == 0) | (rays.ends - rays.enters > shortest_run)
    return np.asarray((is_single & runs_on).all(axis=1))


def _bridges(spots: Ints, radius: float, shortest: float = _BRIDGE_LENGTH[0]) -> list[Ints]:
    """Cluster the spots that are on bridges, and return each one's, from its middle outward."""
    if not len(spots):
        return []
    pairs = KDTree(spots).query_pairs(_SAME_BRIDGE * radius, output_type="ndarray")
    bridge_of = pieces(len(spots), pairs)
    decks: list[Ints] = []
    for bridge in range(bridge_of.max() + 1):
        members = np.flatnonzero(bridge_of == bridge)
        deck = spots[members]
        if shortest < norms(np.ptp(deck, axis=0)) / radius < _BRIDGE_LENGTH[1]:
            decks.append(members[np.argsort(norms(deck - deck.mean(axis=0)), kind="stable")])
    return decks
