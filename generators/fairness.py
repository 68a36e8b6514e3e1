"""Counting and listing a graph's spanning trees, and a chi-squared test of uniformity."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from mazesmith.core.graph import Graph


def count_trees(graph: Graph) -> int:
    """Count the spanning trees by Kirchhoff's theorem, exactly, with Bareiss's elimination."""
    laplacian = np.diag(np.diff(graph.offsets)).astype(object)  # Python's ints can't overflow
    for a, b in graph.edges.tolist():
        laplacian[a, b] -= 1
        laplacian[b, a] -= 1

    # The count is the determinant of the Laplacian without its first row and column.
    minor = laplacian[1:, 1:]
    last_pivot = 1
    while len(minor):
        pivot = minor[0, 0]  # never zero, as the matrix is positive definite
        eliminated = minor[1:, 1:] * pivot - np.outer(minor[1:, 0], minor[0, 1:])
        minor = eliminated // last_pivot
        last_pivot = pivot
    return int(last_pivot)


def all_trees(graph: Graph) -> Iterator[tuple[int, ...]]:
    """Yield every spanning tree as sorted edge ids, by taking or leaving each edge in turn."""
    edges = graph.edges.tolist()
    # Each item is the next edge to decide, the edges taken, and the region that each cell is in.
    pending: list[tuple[int, tuple[int, ...], list[int]]] = [(0, (), list(range(graph.cells)))]
    while pending:
        edge, taken, regions = pending.pop()
        if len(taken) == graph.cells - 1:
            yield taken
            continue
        if _can_join_all(regions, edges[edge + 1 :]):  # Leave it, if the rest can do without.
            pending.append((edge + 1, taken, regions))
        a, b = edges[edge]
        if regions[a] != regions[b]:  # Take it, if it closes no loop.
            pending.append((edge + 1, (*taken, edge), _merge(regions, a, b)))


def _merge(regions: list[int], a: int, b: int) -> list[int]:
    """Return the region of each cell, once the regions of cells `a` and `b` are one."""
    return [regions[a] if region == regions[b] else region for region in regions]


def _can_join_all(regions: list[int], edges: list[list[int]]) -> bool:
    for a, b in edges:
        regions = _merge(regions, a, b)
    return len(set(regions)) == 1


def chi_squared(counts: Collection[int], possible: int) -> float:
    """Return Pearson's statistic against a uniform distribution over `possible` outcomes.

    Counts of zero may be left out.
    """
    samples = sum(counts)
    return (possible * sum(count**2 for count in counts) - samples**2) / samples


def chance_of_at_least(statistic: float, freedom: int) -> float:
    """Return the p-value: the upper tail of the chi-squared distribution.

    For whole degrees of freedom it is a finite sum, so SciPy's slow import is not needed.
    """
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    if freedom % 2 == 0:
        first_power = 0.0
        normal_tail = 0.0
    else:
        first_power = 0.5
        normal_tail = math.erfc(math.sqrt(half))
    powers = (first_power + step for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, math.fsum(terms) + normal_tail)
