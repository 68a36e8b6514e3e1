"""One maze in each format that can be read."""

import io
import json
from pathlib import Path

import numpy as np
from PIL import Image

import mazesmith


def as_blocks(side: int) -> np.ndarray:
    """True for walls, in a grid of 2 * side + 1 each way, with a gap in the top and the bottom."""
    maze = mazesmith.make(grid=(side, side), seed=1)
    blocks = np.ones((2 * side + 1,) * 2, np.bool_)
    blocks[1::2, 1::2] = blocks[0, 1] = blocks[-1, -2] = False
    blocks[tuple(maze.layout.positions[maze.passages].sum(axis=1).T + 1)] = False
    return blocks


def write_inputs(side: int, folder: Path) -> dict[str, Path]:
    maze, blocks = mazesmith.make(grid=(side, side), seed=1), as_blocks(side // 2)
    rows = blocks.astype(int).tolist()
    grid = "\n".join("".join(".#"[it] for it in row) for row in rows)
    Image.fromarray(~blocks).save(png := io.BytesIO(), "PNG")
    contents = {
        "characters": grid,
        "CSV": "\n".join(",".join(map(str, row)) for row in rows),
        "JSON array": json.dumps(rows),
        "Moving AI": f"type octile\nheight {len(rows)}\nwidth {len(rows)}\nmap\n"
        + grid.replace("#", "@"),
        "adjacency": json.dumps({it: maze.graph.neighbours_of(it) for it in range(maze.cells)}),
        "picture": png.getvalue(),
    }
    files = {name: folder / f"{side}-{number}" for number, name in enumerate(contents)}
    for name, content in contents.items():
        files[name].write_bytes(content if isinstance(content, bytes) else content.encode())
    saved, thin = mazesmith.save(maze, folder / f"{side}.json", folder / f"{side}.txt")
    return files | {"saved maze": saved, "thin walls": thin}
