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

_GRID, _GRAPH = "the grid", "the graph"


def read_object(
    item: Any, options: ReadingOptions, ends: tuple[Place | None, Place | None]
) -> Puzzle:
    """A grid as an array or a list of rows, a Pillow image, a dict, or a networkx graph."""
    is_picture, is_grid = hasattr(item, "getbands"), isinstance(item, np.ndarray | list | tuple)
    if not (is_picture or is_grid or hasattr(item, "adj") or isinstance(item, Mapping)):
        raise OptionError(
            f"Give a maze, a grid, a graph, a picture or a file, not {type(item).__name__}."
        )
    for name in sorted(options.given - {"invert" * is_picture, "wall_chars" * is_grid}):
        raise OptionError.about("{} does not apply to this {}.", Named(name), type(item).__name__)
    if is_picture:
        from mazesmith.core.pictures.bitmaps import upright
        from mazesmith.readers.pictures.read import read_picture

        return read_picture(upright(item), options.invert, ends, "the picture")
    if is_grid:
        return _grid(item, options.wall_chars)
    return Puzzle(network_of(item, _GRAPH) if isinstance(item, Mapping) else _networkx(item))


def _grid(rows: Any, wall_chars: str | None) -> Puzzle:
    if isinstance(rows, np.ndarray):
        if rows.ndim != 2 or not rows.size:
            raise InputError(f"A grid has rows and columns, and this has the shape {rows.shape}.")
        if rows.dtype.kind in "biuf" and not wall_chars and np.isin(rows, (0, 1)).all():
            return block_puzzle(rows != 0, Markers(), _GRID)
        rows = (rows.astype(str) if rows.dtype.kind == "S" else rows).tolist()
    text = json.dumps(rows, ensure_ascii=False, default=lambda it: np.asarray(it).tolist())
    return read_array(text, wall_chars, _GRID)


def _networkx(graph: Any) -> Network:
    """An edge with no `weight` counts as 1, as in networkx, if any other has one."""
    has_weights = any(it is not None for *_, it in graph.edges(data="weight"))

    def weight(data: Any) -> Any:
        parallel = data.values() if graph.is_multigraph() else [data]
        return min(it.get("weight", 1) for it in parallel) if has_weights else None

    onward = {node: {to: weight(it) for to, it in own.items()} for node, own in graph.adj.items()}
    network, points = network_of(onward, _GRAPH), [it for _, it in graph.nodes(data="pos")]
    if all(np.shape(it) == (2,) for it in points):
        network = replace(network, points=np.array(points, np.float64) * (1, -1))
    start, goals = (graph.graph.get(it) for it in ("start", "goals"))
    if start in graph and isinstance(goals, tuple) and all(it in graph for it in goals):
        numbers = [network.nodes.index(it) for it in (start, *goals)]
        network = replace(network, start=numbers[0], goals=tuple(numbers[1:]))
    return network
