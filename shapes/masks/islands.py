"""Making one maze of a mask that is in several pieces."""

from itertools import pairwise

import numpy as np

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.errors import counted
from mazesmith.core.graph import Graph, pieces, unite
from mazesmith.core.kernel import kernel
from mazesmith.core.messages import Remark
from mazesmith.core.paths import cheapest_path, costs_from
from mazesmith.core.randomness import Stream, stream

# A piece is a speck, and not worth a bridge, if it is small both in itself and beside the largest.
_SPECK_CELLS = 3
_LARGEST_TO_SPECK = 10
_CLEAR = 4  # the moves that a bridge between two letters likes to keep from any other
_TOLL_GROWTH = 4  # the factor by which a step costs more for each move that it comes nearer
_UNREACHED = -1


def in_one_piece(
    graph: Graph,
    kept: Flags,
    only_largest: bool,
    letters: Ints | None = None,
    is_lettering: bool = False,
) -> tuple[Flags, tuple[str, ...]]:
    """Drop specks, then bridge the other pieces or keep the largest. Also return notes.

    Words keep their dots and accents, and nobody need be told that their letters are bridged.
    """
    piece = pieces_of(graph, kept)
    sizes = np.bincount(piece, kept)
    largest_speck = 0 if is_lettering else min(_SPECK_CELLS, sizes.max() / _LARGEST_TO_SPECK)
    is_speck = (sizes > 0) & (sizes <= largest_speck)
    kept = kept & ~is_speck[piece]
    specks = int(is_speck.sum())
    notes: tuple[str, ...] = ()
    if specks:
        notes += (
            Remark(f"Dropped {counted(specks, 'speck')} of a few cells. Smaller cells keep more."),
        )
    count = np.count_nonzero(sizes) - specks
    if count == 1:
        return kept, notes

    in_pieces = f"The shape is in {count} pieces"
    if only_largest:
        whole = largest_piece(graph, kept)
        dropped = counted(int(np.count_nonzero(kept & ~whole)), "cell")
        return whole, (*notes, f"{in_pieces}: kept the largest and dropped {dropped}.")
    whole = bridged(graph, kept if letters is None else _bridge_letters(graph, kept, letters))
    if is_lettering:
        return whole, notes
    added = counted(int(np.count_nonzero(whole & ~kept)), "cell")
    note = Remark(f"{in_pieces}: added {added} as bridges. --islands=largest keeps only one.")
    return whole, (*notes, note)


def largest_piece(graph: Graph, kept: Flags) -> Flags:
    """Find the largest connected piece of the kept cells."""
    piece = pieces_of(graph, kept)
    return np.asarray(piece == np.bincount(piece, kept).argmax())


def pieces_of(graph: Graph, kept: Flags) -> Ints:
    """Number the connected pieces of the kept cells. Any other cell is a piece by itself."""
    return pieces(graph.cells, graph.edges[kept[graph.edges].all(axis=1)])


def _bridge_letters(graph: Graph, kept: Flags, letters: Ints) -> Flags:
    """Bridge each letter to the next, keeping clear of the others and of earlier bridges."""
    piece = pieces_of(graph, kept)
    # The piece that has most of each letter. Letters that touch share one, which counts once.
    main_pieces = [
        int(np.bincount(piece[letters == letter]).argmax()) for letter in np.unique(letters[kept])
    ]
    step_costs = 1 + stream(0, Stream.LAYOUT).random(len(graph.neighbours)) / 1000  # leaves no ties
    whole = kept.copy()
    for first, second in pairwise(dict.fromkeys(main_pieces)):
        others = np.flatnonzero(whole & (piece != first) & (piece != second))
        costs = step_costs * _tolls_near(graph, step_costs, others)[graph.neighbours]
        sources = np.flatnonzero(piece == first)
        targets = np.flatnonzero(piece == second)
        whole[cheapest_path(graph, costs, sources, targets)] = True
    return whole


def _tolls_near(graph: Graph, step_costs: Floats, avoided: Ints) -> Floats:
    """Return the factor on a step into each cell: 1, and steeply more near the avoided cells."""
    if not len(avoided):
        return np.ones(graph.cells)
    distances, _ = costs_from(graph, step_costs, avoided, _CLEAR)
    return np.asarray(_TOLL_GROWTH ** np.maximum(_CLEAR - np.floor(distances), 0))


def bridged(graph: Graph, kept: Flags) -> Flags:
    """Join the pieces by short bridges: grow all at once, and take the shortest links that join."""
    owner, depth, towards = _grow(graph, kept, pieces_of(graph, kept))
    meetings = graph.edges[owner[graph.edges[:, 0]] != owner[graph.edges[:, 1]]]
    shortest_first = np.argsort(depth[meetings].sum(axis=1), kind="stable")
    return _lay_bridges(kept, meetings[shortest_first], owner, towards)


@kernel
def _grow(graph: Graph, kept: Flags, piece: Ints) -> tuple[Ints, Ints, Ints]:
    """Search breadth first from all the kept cells at once.

    Return, for each cell, the nearest piece, the moves to it, and the next cell on the way there.
    """
    owner = np.full(graph.cells, _UNREACHED, np.int32)
    depth = np.zeros(graph.cells, np.int32)
    towards = np.empty(graph.cells, np.int32)
    queue = np.empty(graph.cells, np.int32)
    head = tail = 0
    for source in range(graph.cells):
        if kept[source]:
            owner[source] = piece[source]
            queue[tail] = source
            tail += 1
    while head < tail:
        cell = queue[head]
        head += 1
        for slot in range(graph.offsets[cell], graph.offsets[cell + 1]):
            onward = graph.neighbours[slot]
            if owner[onward] == _UNREACHED:
                owner[onward] = owner[cell]
                depth[onward] = depth[cell] + 1
                towards[onward] = cell
                queue[tail] = onward
                tail += 1
    return owner, depth, towards


@kernel
def _lay_bridges(kept: Flags, meetings: Ints, owner: Ints, towards: Ints) -> Flags:
    """Bridge two pieces wherever they first meet, as Kruskal's algorithm would join them."""
    whole = kept.copy()
    leaders = np.arange(len(kept), dtype=np.int32)
    for meeting in meetings:
        if unite(leaders, owner[meeting[0]], owner[meeting[1]]):
            for cell in meeting:
                while not whole[cell]:
                    whole[cell] = True
                    cell = towards[cell]
    return whole
