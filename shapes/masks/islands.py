"""Making one maze of a mask that is in several pieces."""

from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import counted
from mazesmith.core.graph import Graph, pieces, unite
from mazesmith.core.kernel import kernel
from mazesmith.core.paths import cheapest_path, costs_from
from mazesmith.core.randomness import Stream, stream

_SPECK_CELLS = 3
_CLEAR = 4  # the moves that a bridge between two letters likes to keep from any other


def in_one_piece(
    graph: Graph, kept: Flags, only_largest: bool, letters: Ints | None = None
) -> tuple[Flags, tuple[str, ...]]:
    """Drop specks, then bridge the other pieces or keep the largest. Also returns notes."""
    piece = pieces_of(graph, kept)
    sizes = np.bincount(piece, kept)
    is_speck = (sizes > 0) & (sizes <= min(_SPECK_CELLS, sizes.max() / 10))
    kept = kept & ~is_speck[piece]
    notes = []
    if is_speck.any():
        notes.append(f"Dropped {counted(int(is_speck.sum()), 'speck')} of a few cells or fewer.")
    count = np.count_nonzero(sizes) - is_speck.sum()
    if count == 1:
        return kept, tuple(notes)
    if only_largest:
        whole = largest_piece(graph, kept)
    else:
        whole = bridged(graph, kept if letters is None else _chained(graph, kept, letters))
    change = counted(int(np.count_nonzero(whole != kept)), "cell")
    outcome = (
        f"kept the largest and dropped {change}" if only_largest else f"added {change} as bridges"
    )
    return whole, (*notes, f"The shape is in {count} pieces: {outcome}.")


def largest_piece(graph: Graph, kept: Flags) -> Flags:
    piece = pieces_of(graph, kept)
    return np.asarray(piece == np.bincount(piece, kept).argmax())


def pieces_of(graph: Graph, kept: Flags) -> Ints:
    return pieces(graph.cells, graph.edges[kept[graph.edges].all(axis=1)])


def _chained(graph: Graph, kept: Flags, letters: Ints) -> Flags:
    """Bridge each letter to the next, keeping clear of the others and of earlier bridges."""
    piece, whole = pieces_of(graph, kept), kept.copy()
    numbers = np.unique(letters[kept])
    chain = dict.fromkeys(int(np.bincount(piece[letters == it]).argmax()) for it in numbers)
    steps = 1 + stream(0, Stream.LAYOUT).random(len(graph.neighbours)) / 1000  # to leave no ties
    for pair in pairwise(chain):
        others = np.flatnonzero(whole & ~np.isin(piece, pair))
        gaps = costs_from(graph, steps, others, _CLEAR)[0] if len(others) else np.full(1, np.inf)
        tolls = np.broadcast_to(4 ** np.maximum(_CLEAR - np.floor(gaps), 0), graph.cells)
        first, second = (np.flatnonzero(piece == it) for it in pair)
        whole[cheapest_path(graph, steps * tolls[graph.neighbours], first, second)] = True
    return whole


def bridged(graph: Graph, kept: Flags) -> Flags:
    """Join the pieces by short bridges: grow all at once, and take the shortest links that join."""
    owner, depth, towards = _grow(graph, kept, pieces_of(graph, kept))
    meetings = graph.edges[owner[graph.edges[:, 0]] != owner[graph.edges[:, 1]]]
    meetings = meetings[np.argsort(depth[meetings].sum(axis=1), kind="stable")]
    return _lay_bridges(kept, meetings, owner, towards)


@kernel
def _grow(graph: Graph, kept: Flags, piece: Ints) -> tuple[Ints, Ints, Ints]:
    """For each cell: the nearest piece, the moves to it, and the next cell on the way."""
    owner = np.full(graph.cells, -1, np.int32)
    depth = np.zeros(graph.cells, np.int32)
    towards = np.empty(graph.cells, np.int32)
    queue = np.empty(graph.cells, np.int32)
    head = tail = 0
    for source in range(graph.cells):
        if kept[source]:
            owner[source], queue[tail] = piece[source], source
            tail += 1
    while head < tail:
        cell = queue[head]
        head += 1
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            onward = graph.neighbours[slot]
            if owner[onward] < 0:
                owner[onward], depth[onward], towards[onward] = owner[cell], depth[cell] + 1, cell
                queue[tail] = onward
                tail += 1
    return owner, depth, towards


@kernel
def _lay_bridges(kept: Flags, meetings: Ints, owner: Ints, towards: Ints) -> Flags:
    whole = kept.copy()
    leaders = np.arange(len(kept), dtype=np.int32)
    for meeting in meetings:
        if unite(leaders, owner[meeting[0]], owner[meeting[1]]):
            for cell in meeting:
                while not whole[cell]:
                    whole[cell] = True
                    cell = towards[cell]
    return whole
