"""Writing a whole maze as JSON. docs/saved-format.md describes the keys."""

import json
from typing import Any

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.core.maze import FORMAT_NAME, FORMAT_VERSION, Maze
from mazesmith.core.pictures.artwork import Patch


def saved_bytes(maze: Maze) -> bytes:
    """In the earliest version that can hold it, so that older releases open it."""
    layout, newer = maze.layout, _since_version_2(maze.layout)
    document = {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION if newer else 1,
        "recipe": dict(maze.recipe),
        "cells": maze.cells,
        "start": maze.start,
        "goals": maze.goals,
        "doors": maze.doors,
        **({"via": maze.via} if maze.via else {}),
        "passages": maze.passages.tolist(),
        "passage_walls": maze.passage_walls[: len(maze.opened), 0].tolist(),
        "tunnel_walls": layout.edge_walls[maze.tunnels].tolist(),
        "blocks": None if maze.blocks is None else np.flatnonzero(maze.blocks).tolist(),
        "layout": {
            "period": layout.period,
            "rims": layout.rims,
            "hub": layout.hub,
            "ringed": layout.ringed,
            "vertices": layout.vertices.tolist(),
            "walls": layout.walls.tolist(),
            "sides": layout.sides.tolist(),
            "curvature": layout.curvature.tolist() if layout.curvature.any() else None,
            "centres": layout.centres.tolist(),
            "positions": layout.positions.tolist(),
            "seams": layout.seams.tolist(),
            "sealed": layout.sealed.tolist(),
            **newer,
        },
    }
    # One key to a line, so that the head of the file can be read.
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in document.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _since_version_2(layout: Layout) -> dict[str, Any]:
    newer: dict[str, Any] = {}
    if layout.repeats:
        newer |= {"levels": (layout.levels + 1).tolist(), "stairs": layout.stairs.tolist()}
    if layout.tone:
        newer["tone"] = [row.tobytes().hex() for row in layout.tone.darkness]
    if artwork := layout.artwork:
        import shapely

        def listed(patches: tuple[Patch, ...]) -> list[tuple[str, str]]:
            return [(it.colour, shapely.to_wkt(it.area, 4)) for it in patches]

        newer["artwork"] = {
            "silhouette": shapely.to_wkt(artwork.silhouette, 4),
            "patches": listed(artwork.patches),
            "ground": artwork.ground,
            "prize": listed(artwork.prize),
            "story": artwork.story,
            "rim": artwork.rim_share,
        }
    if drape := layout.drape:
        newer |= {
            "cell_size": drape.cell_size,
            "is_smooth": drape.is_smooth,
            "stands": drape.stands,
            "in_view": drape.in_view.tolist(),
            "facing": drape.facing.tolist(),
            "curves": drape.curves.tolist(),
            "model": {
                "vertices": drape.model.vertices.tolist(),
                "faces": drape.model.faces.tolist(),
            },
        }
    return newer
