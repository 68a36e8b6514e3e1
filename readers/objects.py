"""Mazes and graphs that a program holds in memory."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.messages import Named
from mazesmith.core.network import Network
from mazesmith.core.places import Place
from mazesmith.readers.puzzle import Puzzle, ReadingOptions
from mazesmith.readers.sketch import Markers, block_puzzle
from mazesmith.readers.text.adjacency import network_of
from mazesmith.readers.text.arrays import read_array

# What messages call them, in place of a file's name.
_GRID = "the grid"
_GRAPH = "the graph"


def read_object(
    item: Any, options: ReadingOptions, ends: tuple[Place | None, Place | None]
) -> Puzzle:
    """Read a Pillow image, a grid as an array or a list of rows, a dict, or a networkx graph."""
    if hasattr(item, "getbands"):
        from mazesmith.core.pictures.bitmaps import upright
        from mazesmith.readers.pictures.read import read_picture

        _refuse_options(item, options, allowed={"invert"})
        return read_picture(upright(item), options.invert, ends, "the picture")
    if isinstance(item, np.ndarray | list | tuple):
        _refuse_options(item, options, allowed={"wall_chars"})
        return _read_grid(item, options.wall_chars)
    if isinstance(item, Mapping):
        _refuse_options(item, options, allowed=set())
        return Puzzle(network_of(item, _GRAPH))
    if hasattr(item, "adj"):
        _refuse_options(item, options, allowed=set())
        return Puzzle(_read_networkx(item))
    raise OptionError(
        f"Give a maze, a grid, a graph, a picture or a file, not {type(item).__name__}."
    )


def _refuse_options(item: object, options: ReadingOptions, allowed: set[str]) -> None:
    """Refuse any option that was given, other than those allowed."""
    if refused := options.given - allowed:
        option = Named(min(refused))
        raise OptionError.about("{} does not apply to this {}.", option, type(item).__name__)


def _read_grid(rows: Any, wall_chars: str | None) -> Puzzle:
    """Read an array of 0 and 1 directly, and any other grid as if it were pasted as JSON."""
    if isinstance(rows, np.ndarray):
        if rows.ndim != 2 or not rows.size:
            raise InputError(f"A grid has rows and columns, and this has the shape {rows.shape}.")
        is_numeric = rows.dtype.kind in "biuf"
        if is_numeric and not wall_chars and np.isin(rows, (0, 1)).all():
            return block_puzzle(rows != 0, Markers(), _GRID)
        if rows.dtype.kind == "S":  # bytes
            rows = rows.astype(str)
        rows = rows.tolist()
    text = json.dumps(rows, ensure_ascii=False, default=lambda value: np.asarray(value).tolist())
    return read_array(text, wall_chars, _GRID)


def _read_networkx(graph: Any) -> Network:
    """Read a networkx graph, with its nodes' `pos`, and its `start` and `goals`, if it has them."""
    network = network_of(_networkx_adjacency(graph), _GRAPH)
    points = [point for _, point in graph.nodes(data="pos")]
    if all(np.shape(point) == (2,) for point in points):
        network = replace(network, points=np.array(points, np.float64) * (1, -1))  # y down
    start = graph.graph.get("start")
    goals = graph.graph.get("goals")
    if start in graph and isinstance(goals, tuple) and all(goal in graph for goal in goals):
        number_of = network.nodes.index
        network = replace(network, start=number_of(start), goals=tuple(map(number_of, goals)))
    return network


def _networkx_adjacency(graph: Any) -> dict[Any, dict[Any, Any]]:
    """Map each node to its neighbours' weights, which are None if no edge has a `weight`.

    Otherwise an edge with none counts as 1, as in networkx. Of parallel edges, the lightest counts.
    """
    has_weights = any(weight is not None for *_, weight in graph.edges(data="weight"))

    def weight_of(attributes: Any) -> Any:
        if not has_weights:
            return None
        parallel = attributes.values() if graph.is_multigraph() else [attributes]
        return min(edge.get("weight", 1) for edge in parallel)

    return {
        node: {neighbour: weight_of(attributes) for neighbour, attributes in neighbours.items()}
        for node, neighbours in graph.adj.items()
    }
