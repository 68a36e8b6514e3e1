"""Where to draw the nodes of a graph, so that few edges cross and no label is covered."""

import numpy as np
import shapely

from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.network import Network

_TRIES, _MOST_TRIED = 12, 40  # nodes
_GROWTH = 1.1


def node_places(network: Network, sizes: Floats) -> Floats:
    """The middles of boxes of these (nodes, 2) sizes."""
    pairs = np.unique(np.sort(network.graph.edges), axis=0)
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    given = network.points if network.points is not None else _as_positions(network)
    if given is None or len(np.unique(given, axis=0)) < len(given):
        pitch = sizes.mean(axis=0) + (2.6, 2.8) * sizes[0, 1:]
        options = [_spread(it, pairs, sizes, pitch) for it in _relaxed(network, pairs)]
        return min(options, key=lambda it: _untidiness(it, pairs, sizes))
    return _spread(given, pairs, sizes, np.full(2, sizes[:, 0].mean() + sizes[0, 1]))


def _as_positions(network: Network) -> Floats | None:
    """Nodes such as (2, 5) are taken for a row and a column."""
    pairs = all(isinstance(it, tuple) and len(it) == 2 for it in network.nodes)
    is_grid = pairs and all(isinstance(it, int) for node in network.nodes for it in node)
    return np.array(network.nodes, np.float64)[:, ::-1] if is_grid else None


def _relaxed(network: Network, pairs: Ints) -> list[Floats]:
    """As if on springs, from several beginnings. Each lies lengthwise, from left to right."""
    import networkx

    count = len(network.nodes)
    if count < 3:
        return [np.eye(2)[0] * np.arange(count)[:, None]]
    graph = networkx.empty_graph(count)
    graph.add_edges_from(pairs.tolist())
    apart = networkx.floyd_warshall_numpy(graph)
    apart[np.isinf(apart)] = apart[np.isfinite(apart)].max() + 1
    lengths = {node: dict(enumerate(row)) for node, row in enumerate(apart.tolist())}
    rng, options = np.random.default_rng(0), []
    for attempt in range(_TRIES if count <= _MOST_TRIED else 1):
        first = dict(enumerate(rng.random((count, 2)))) if attempt else None
        points = np.array(list(networkx.kamada_kawai_layout(graph, lengths, first).values()))
        points = points @ np.linalg.svd(points - points.mean(axis=0))[2].T
        options.append(np.round(points * np.where(points[network.start] > 0, -1, 1), 4))
    return options


def _spread(points: Floats, pairs: Ints, sizes: Floats, pitch: Floats) -> Floats:
    """So that a usual edge is one pitch long; or more, until no two boxes touch."""
    lengths = norms(points[pairs[:, 0]] - points[pairs[:, 1]])
    points = points * pitch / (np.median(lengths) if len(pairs) else 1)
    for _ in range(25):
        gaps = np.abs(points[:, None] - points) - (sizes[:, None] + sizes) / 2
        if np.sum(gaps.max(axis=2) < 0.8 * sizes[0, 1]) <= len(points):
            break
        points = points * _GROWTH
    return np.asarray(points)


def _untidiness(points: Floats, pairs: Ints, sizes: Floats) -> tuple[int, float]:
    lines = shapely.STRtree(shapely.linestrings(points[pairs].reshape(-1, 2, 2)))
    boxes = shapely.box(*(points - 0.55 * sizes).T, *(points + 0.55 * sizes).T)
    covered = lines.query(boxes, "intersects").shape[1] - 2 * len(pairs)
    crossings = lines.query(lines.geometries, "crosses").shape[1] // 2
    return 6 * covered + crossings, round(float(np.ptp(points, axis=0).sum()), 1)
