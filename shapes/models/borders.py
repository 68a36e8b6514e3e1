"""Tracing the borders between a mesh's cells."""

from typing import NamedTuple

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.meshes.topology import half_edges, unit
from mazesmith.core.meshes.triangles import Mesh

_CORNER = 0.94  # the cosine of the least turn that is a corner


class Borders(NamedTuple):
    ends: Ints  # (borders, 2): vertices of the mesh
    sides: Ints  # (borders, 2): the cell on the right, and what is on the left
    paths: Floats  # (borders, points, 3): spaced evenly along each


def are_discs(mesh: Mesh, others: Ints, labels: Ints, count: int) -> Flags:
    """For each cell, whether it is one patch with no hole: its Euler characteristic is 1."""
    own, tails = labels.repeat(3) + 1, mesh.faces.ravel()
    corners = np.unique(own.astype(np.int64) << 32 | tails) >> 32
    edges = np.bincount(own, 1 - (own == own[others]) / 2, count + 1)
    vertices, faces = (np.bincount(it, minlength=count + 1) for it in (corners, labels + 1))
    return np.asarray(vertices - edges + faces == 1)[1:]


def borders(mesh: Mesh, others: Ints, labels: Ints, points: int, at_corners: bool) -> Borders:
    """Each runs from one junction to the next. `others` are the mesh's twins.

    With `at_corners`, a border also ends where it turns.
    """
    left, (tails, heads) = labels.repeat(3), half_edges(mesh.faces)
    edges = np.flatnonzero(left[others] > left)
    sides, tails, heads = np.column_stack((left[others], left))[edges], tails[edges], heads[edges]
    is_junction = np.bincount(np.append(tails, heads), minlength=len(mesh.vertices)) > 2
    leaving = np.zeros(len(mesh.vertices), np.int64)
    leaving[tails] = np.arange(len(edges))
    steps = mesh.vertices[heads] - mesh.vertices[tails]
    if at_corners:
        is_junction[heads[(unit(steps) * unit(steps[leaving[heads]])).sum(axis=1) < _CORNER]] = True

    # All the borders are walked at once, an edge at a time.
    firsts = np.flatnonzero(is_junction[tails])
    border, at, lasts = np.arange(len(firsts)), firsts, np.zeros(len(firsts), np.int64)
    lengths, walked = np.zeros(len(firsts)), [(border, tails[at], np.zeros(len(at)))]
    while len(at):
        lengths[border] += norms(steps[at]) + 1e-9
        lasts[border] = heads[at]
        walked.append((border, heads[at], lengths[border]))
        goes_on = ~is_junction[heads[at]]
        border, at = border[goes_on], leaving[heads[at[goes_on]]]
    border, vertex, along = map(np.concatenate, zip(*walked, strict=True))
    order = np.argsort(places := 2 * border + along / lengths[border])
    wanted = 2 * np.arange(len(firsts))[:, None] + np.linspace(0, 1, points)
    paths = [np.interp(wanted, places[order], it) for it in mesh.vertices[vertex[order]].T]
    return Borders(np.column_stack((tails[firsts], lasts)), sides[firsts], np.stack(paths, axis=2))
