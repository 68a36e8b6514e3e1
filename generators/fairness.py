"""Counting and listing a graph's spanning trees, and a chi-squared test of uniformity."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from mazesmith.core.graph import Graph


def count_trees(graph: Graph) -> int:
    """Count the spanning trees by Kirchhoff's theorem, exactly, with Bareiss's elimination."""
    matrix = np.diag(np.diff(graph.offsets)).astype(object)
    for a, b in graph.edges.tolist():
        matrix[a, b] -= 1
        matrix[b, a] -= 1
    matrix, pivot = matrix[1:, 1:], 1
    while len(matrix):  # positive definite, so no pivot is zero
        rest = matrix[1:, 1:] * matrix[0, 0] - np.outer(matrix[1:, 0], matrix[0, 1:])
        matrix, pivot = rest // pivot, matrix[0, 0]
    return int(pivot)


def all_trees(graph: Graph) -> Iterator[tuple[int, ...]]:
    """Yield every spanning tree as sorted edge ids, by taking or leaving each edge in turn."""
    edges = graph.edges.tolist()
    pending: list[tuple[int, tuple[int, ...], list[int]]] = [(0, (), list(range(graph.cells)))]
    while pending:
        edge, taken, regions = pending.pop()
        if len(taken) == graph.cells - 1:
            yield taken
            continue
        if _can_join(regions, edges[edge + 1 :]):
            pending.append((edge + 1, taken, regions))
        if (merged := _merged(regions, *edges[edge])) != regions:
            pending.append((edge + 1, (*taken, edge), merged))


def _merged(regions: list[int], a: int, b: int) -> list[int]:
    return [regions[a] if region == regions[b] else region for region in regions]


def _can_join(regions: list[int], edges: list[list[int]]) -> bool:
    for a, b in edges:
        regions = _merged(regions, a, b)
    return len(set(regions)) == 1


def chi_squared(counts: Collection[int], possible: int) -> float:
    """Pearson's statistic against a uniform distribution. Counts of zero may be left out."""
    samples = sum(counts)
    return (possible * sum(count**2 for count in counts) - samples**2) / samples


def chance_of_at_least(statistic: float, freedom: int) -> float:
    """The p-value: the chi-squared upper tail, a finite sum for whole degrees of freedom."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    powers = (freedom % 2 / 2 + step for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, math.fsum(terms) + freedom % 2 * math.erfc(math.sqrt(half)))
