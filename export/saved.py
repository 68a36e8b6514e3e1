"""Writing a whole maze as JSON. docs/saved-format.md describes the keys."""

import base64
import json
from typing import Any

import numpy as np

from mazesmith.core.layout import Layout
from mazesmith.core.maze import FORMAT_NAME, Maze
from mazesmith.core.meshes.drape import Drape
from mazesmith.core.pictures.artwork import Artwork, Patch
from mazesmith.core.pictures.plaque import Plaque

_ARTWORK_DECIMALS = 4  # of a cell size: far finer than can be drawn, and shorter than in full


def saved_bytes(maze: Maze) -> bytes:
    """Return a maze as JSON, in the earliest version that can hold it, for older releases."""
    layout = maze.layout
    version, newer_keys = 1, _version_2_keys(layout)
    if newer_keys:
        version = 2
    if layout.artwork and layout.artwork.painting:
        version = 3
    if layout.plaque:
        version, newer_keys["plaque"] = 3, _plaque_keys(layout.plaque)
    document: dict[str, Any] = {
        "format": FORMAT_NAME,
        "version": version,
        "recipe": dict(maze.recipe),
        "cells": maze.cells,
        "start": maze.start,
        "goals": maze.goals,
        "doors": maze.doors,
    }
    if maze.costs is not None:
        document |= {"version": 3, "costs": maze.costs.tolist()}
    if maze.via:
        document["via"] = maze.via
    if maze.cell_size:
        document["cell_size"] = maze.cell_size
    if maze.made_into:
        document["made_into"] = dict(maze.made_into)
    document |= {
        "passages": maze.passages.tolist(),
        "passage_walls": maze.passage_walls[: len(maze.opened), 0].tolist(),
        "tunnel_walls": layout.edge_walls[maze.tunnels].tolist(),
        "blocks": None if maze.blocks is None else np.flatnonzero(maze.blocks).tolist(),
        "layout": _version_1_keys(layout) | newer_keys,
    }
    # One key to a line, so that the head of the file can be read.
    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in document.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def _version_1_keys(layout: Layout) -> dict[str, Any]:
    """Return the keys that every saved layout has."""
    return {
        "period": layout.period,
        "rims": layout.rims,
        "hub": layout.hub,
        "ringed": layout.ringed,
        **({"whirled": True} if layout.whirled else {}),
        "vertices": layout.vertices.tolist(),
        "walls": layout.walls.tolist(),
        "sides": layout.sides.tolist(),
        "curvature": layout.curvature.tolist() if layout.curvature.any() else None,
        "centres": layout.centres.tolist(),
        "positions": layout.positions.tolist(),
        "seams": layout.seams.tolist(),
        "sealed": layout.sealed.tolist(),
    }


def _version_2_keys(layout: Layout) -> dict[str, Any]:
    """Return the keys for any levels, photograph, artwork or model, which version 1 can't hold."""
    keys: dict[str, Any] = {}
    if layout.repeats:
        keys["levels"] = (layout.levels + 1).tolist()
        keys["stairs"] = layout.stairs.tolist()
    if layout.tone:
        keys["tone"] = [row.tobytes().hex() for row in layout.tone.darkness]
    if layout.artwork:
        keys["artwork"] = _artwork_keys(layout.artwork)
    if layout.drape:
        keys |= _drape_keys(layout.drape)
    return keys


def _artwork_keys(artwork: Artwork) -> dict[str, Any]:
    import shapely

    def colours_and_areas(patches: tuple[Patch, ...]) -> list[tuple[str, str]]:
        return [(patch.colour, shapely.to_wkt(patch.area, _ARTWORK_DECIMALS)) for patch in patches]

    keys: dict[str, Any] = {
        "silhouette": shapely.to_wkt(artwork.silhouette, _ARTWORK_DECIMALS),
        "patches": colours_and_areas(artwork.patches),
        "ground": artwork.ground,
        "prize": colours_and_areas(artwork.prize),
        "story": artwork.story,
        "rim": artwork.rim_share,
    }
    if artwork.painting:
        keys["painting"] = {
            "png": base64.b64encode(artwork.painting.png).decode(),
            "bounds": artwork.painting.bounds.tolist(),
            "details": colours_and_areas(artwork.painting.details),
        }
    return keys


def _plaque_keys(plaque: Plaque) -> dict[str, Any]:
    import shapely

    return {"text": plaque.text, "letters": shapely.to_wkt(plaque.letters, _ARTWORK_DECIMALS)}


def _drape_keys(drape: Drape) -> dict[str, Any]:
    return {
        "cell_size": drape.cell_size,
        "is_smooth": drape.is_smooth,
        "stands": drape.stands,
        "in_view": drape.in_view.tolist(),
        "facing": drape.facing.tolist(),
        "curves": drape.curves.tolist(),
        "model": {"vertices": drape.model.vertices.tolist(), "faces": drape.model.faces.tolist()},
    }
