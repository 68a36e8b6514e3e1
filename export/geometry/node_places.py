"""Where to draw the nodes of a graph, so that few edges cross and no label is covered."""

import numpy as np
import shapely

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.network import Network

# Layouts to try, of which the tidiest is kept. Each may settle in a different tangle.
_TRIES = 12
# Nodes. A larger graph gets one try, since each is slow.
_MOST_NODES_TO_RETRY = 40

# Lengths in heights of a node's box.
# The gap along a usual edge, across and down, which leaves room for an arrow and a weight.
_EDGE_GAP = (2.6, 2.8)
# The least gap between any two boxes.
_LEAST_GAP = 0.8

# The factor by which a crowded drawing is enlarged at each step.
_GROWTH = 1.1
# Such steps, which come to about ten times the size. Nodes that still crowd are left so.
_MOST_GROWTH_STEPS = 25
# Sizes of a box from its middle, within which an edge spoils its label: just over a half.
_BOX_REACH = 0.55
# Crossings that are as bad as one edge through a label.
_COVERED_LABEL_COST = 6


def node_places(network: Network, sizes: Floats) -> Floats:
    """Return where to put the middle of each node's box, given the (nodes, 2) sizes of those."""
    edges = np.unique(np.sort(network.graph.edges), axis=0)
    edges = edges[edges[:, 0] != edges[:, 1]]
    box_height = sizes[0, 1]

    given = network.points if network.points is not None else _grid_points(network)
    if given is not None and len(np.unique(given, axis=0)) == len(given):
        pitch = np.full(2, sizes[:, 0].mean() + box_height)
        return _scale_to_fit(given, edges, sizes, pitch)

    pitch = sizes.mean(axis=0) + np.multiply(_EDGE_GAP, box_height)
    layouts = [
        _scale_to_fit(points, edges, sizes, pitch) for points in _spring_layouts(network, edges)
    ]
    return min(layouts, key=lambda points: _untidiness(points, edges, sizes))


def _grid_points(network: Network) -> Floats | None:
    """Return the nodes' x and y if all are like (2, 5), which is taken for a row and a column."""
    if not all(_is_row_and_column(node) for node in network.nodes):
        return None
    return np.array(network.nodes, np.float64)[:, ::-1]


def _is_row_and_column(node: object) -> bool:
    if not isinstance(node, tuple) or len(node) != 2:
        return False
    return all(isinstance(part, int) for part in node)


def _spring_layouts(network: Network, edges: Ints) -> list[Floats]:
    """Lay the graph out by Kamada and Kawai's springs, once from each of several beginnings."""
    import networkx

    count = len(network.nodes)
    if count < 3:
        in_a_row = np.column_stack((np.arange(count, dtype=np.float64), np.zeros(count)))
        return [in_a_row]
    graph = networkx.empty_graph(count)
    graph.add_edges_from(edges.tolist())
    moves = networkx.floyd_warshall_numpy(graph)
    moves[np.isinf(moves)] = moves[np.isfinite(moves)].max() + 1  # keeps separate pieces near
    spring_lengths = {node: dict(enumerate(row)) for node, row in enumerate(moves.tolist())}

    beginnings: list[dict[int, Floats] | None] = [None]  # which networkx takes for a circle
    if count <= _MOST_NODES_TO_RETRY:
        rng = np.random.default_rng(0)
        beginnings += [dict(enumerate(rng.random((count, 2)))) for _ in range(_TRIES - 1)]
    layouts = []
    for beginning in beginnings:
        places = networkx.kamada_kawai_layout(graph, spring_lengths, beginning)
        layouts.append(_turn_lengthwise(np.array(list(places.values())), network.start))
    return layouts


def _turn_lengthwise(points: Floats, start: int) -> Floats:
    """Turn points so that their principal axis runs across, with the start towards the top left."""
    _, _, axes = np.linalg.svd(points - points.mean(axis=0))
    points = points @ axes.T
    flips = np.where(points[start] > 0, -1, 1)
    return np.asarray(np.round(points * flips, 4))


def _scale_to_fit(points: Floats, edges: Ints, sizes: Floats, pitch: Floats) -> Floats:
    """Scale points so that a usual edge is one `pitch` long; or more, until no two boxes crowd."""
    lengths = norms(points[edges[:, 0]] - points[edges[:, 1]])
    usual_length = np.median(lengths) if len(edges) else 1
    points = points * pitch / usual_length
    for _ in range(_MOST_GROWTH_STEPS):
        gaps = np.abs(points[:, None] - points) - (sizes[:, None] + sizes) / 2  # (nodes, nodes, 2)
        is_crowded = gaps.max(axis=2) < _LEAST_GAP * sizes[0, 1]
        np.fill_diagonal(is_crowded, False)
        if not is_crowded.any():
            break
        points = points * _GROWTH
    return np.asarray(points)


def _untidiness(points: Floats, edges: Ints, sizes: Floats) -> tuple[int, float]:
    """Score a layout by its covered labels and its crossings, and then by its size."""
    lines = shapely.STRtree(shapely.linestrings(points[edges].reshape(-1, 2, 2)))
    left, top = (points - _BOX_REACH * sizes).T
    right, bottom = (points + _BOX_REACH * sizes).T
    meetings = lines.query(shapely.box(left, top, right, bottom), "intersects").shape[1]
    covered_labels = meetings - 2 * len(edges)  # each edge meets the boxes at its own two ends
    crossings = lines.query(lines.geometries, "crosses").shape[1] // 2
    size = round(float(np.ptp(points, axis=0).sum()), 1)
    return _COVERED_LABEL_COST * covered_labels + crossings, size
