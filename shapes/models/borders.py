"""Tracing the borders between a mesh's cells.

`labels` gives each face its cell, or OUTSIDE. Face f has the half-edges 3f to 3f + 2, and lies on
their left. `twins` gives each half-edge the one that runs the other way along it.
"""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.topology import half_edges, unit
from mazesmith.core.meshes.triangles import Mesh

_CORNER = 0.94  # the cosine of 20 degrees: a slighter turn is a curve, and no corner
_LEAST_STEP = 1e-9  # mm added to each edge, so that one of no length still has its place in order


class Borders(NamedTuple):
    """The lines along which cells meet each other or the plain surface."""

    ends: Ints  # (borders, 2): vertices of the mesh
    sides: Ints  # (borders, 2): the cell on the right, and the cell or OUTSIDE on the left
    paths: Floats  # (borders, points, 3): spaced evenly along each


class _Walks(NamedTuple):
    """The vertices along all the borders, as one list in no useful order."""

    borders: Ints  # (visits,)
    vertices: Ints  # (visits,)
    shares: Floats  # (visits,): how far along its border each is, from 0 to 1
    last_vertices: Ints  # (borders,)


def are_discs(mesh: Mesh, twins: Ints, labels: Ints, count: int) -> Flags:
    """Return, for each cell, whether it is one patch with no hole, by its Euler characteristic."""
    owners = labels.repeat(3) + 1  # of the half-edges, counted so that OUTSIDE is 0
    # Each pair of an owner and a vertex is packed into one number, to be counted once.
    pairs = np.unique(owners.astype(np.int64) << 32 | mesh.faces.ravel())
    vertices = np.bincount(pairs >> 32, minlength=count + 1)
    # An edge within a cell has two of its half-edges, and one on its border has one.
    edges = np.bincount(owners, np.where(owners == owners[twins], 0.5, 1.0), count + 1)
    faces = np.bincount(labels + 1, minlength=count + 1)
    return np.asarray(vertices - edges + faces == 1)[1:]


def trace_borders(mesh: Mesh, twins: Ints, labels: Ints, points: int, at_corners: bool) -> Borders:
    """Trace each border from one junction to the next, as a path of so many points.

    With `at_corners`, a border also ends where it turns.
    """
    # Of the two half-edges on a border, take that with the higher label on its right.
    left = labels.repeat(3)
    right = left[twins]
    on_border = right > left
    sides = np.column_stack((right, left))[on_border]
    tails, heads = half_edges(mesh.faces)
    tails, heads = tails[on_border], heads[on_border]

    is_junction = np.bincount(np.append(tails, heads), minlength=len(mesh.vertices)) > 2
    edge_from = np.zeros(len(mesh.vertices), np.int64)
    edge_from[tails] = np.arange(len(tails))
    next_edges = edge_from[heads]  # has no meaning at a junction
    steps = mesh.vertices[heads] - mesh.vertices[tails]
    if at_corners:
        cosines = (unit(steps) * unit(steps[next_edges])).sum(axis=1)
        is_junction[heads[cosines < _CORNER]] = True

    first_edges = np.flatnonzero(is_junction[tails])
    walks = _walk(first_edges, next_edges, tails, heads, norms(steps), is_junction)
    ends = np.column_stack((tails[first_edges], walks.last_vertices))
    return Borders(ends, sides[first_edges], _resampled(walks, mesh.vertices, points))


def _walk(
    first_edges: Ints,
    next_edges: Ints,
    tails: Ints,
    heads: Ints,
    edge_lengths: Floats,
    is_junction: Flags,
) -> _Walks:
    """Walk all the borders at once, an edge at a time, until each comes to a junction."""
    count = len(first_edges)
    lengths = np.zeros(count)
    last_vertices = np.zeros(count, np.int64)
    walking: Ints = np.arange(count)
    edges = first_edges
    visits = [(walking, tails[edges], np.zeros(count))]
    while len(edges):
        lengths[walking] += edge_lengths[edges] + _LEAST_STEP
        last_vertices[walking] = heads[edges]
        visits.append((walking, heads[edges], lengths[walking]))
        goes_on = ~is_junction[heads[edges]]
        walking = walking[goes_on]
        edges = next_edges[edges[goes_on]]
    borders, vertices, distances = map(np.concatenate, zip(*visits, strict=True))
    return _Walks(borders, vertices, distances / lengths[borders], last_vertices)


def _resampled(walks: _Walks, vertices: Floats, points: int) -> Floats:
    """Return evenly spaced points along each border, as (borders, points, 3)."""
    # Border n is laid on one axis from 2n to 2n + 1, so that one interpolation serves them all.
    places = 2 * walks.borders + walks.shares
    order = np.argsort(places)
    wanted = 2 * np.arange(len(walks.last_vertices))[:, None] + np.linspace(0, 1, points)
    visited = vertices[walks.vertices[order]]
    return np.stack([np.interp(wanted, places[order], axis) for axis in visited.T], axis=2)
