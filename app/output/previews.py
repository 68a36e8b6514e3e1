"""What a web page shows of a maze or a solid: its picture or its mesh, and its figures."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mazesmith.export.drawing.model import Drawing
from mazesmith.export.solid.bodies import Body
from mazesmith.export.solid.materials import MATERIALS
from mazesmith.output.product import Product
from mazesmith.solvers.figures import measure

_THINNEST = 1 / 300  # of the page: a machine's hairlines would not show


def picture(product: Product) -> bytes:
    from mazesmith.export.drawing.formats.svg import svg_bytes

    sheet = product.sheets[""]
    return svg_bytes(_visible(sheet) if product.look.tool.machine else sheet)


def _visible(sheet: Drawing) -> Drawing:
    least = _THINNEST * max(sheet.width, sheet.height)
    layers = tuple(replace(it, width=it.width and max(it.width, least)) for it in sheet.layers)
    return replace(sheet, layers=layers, background="#ffffff")


def with_solution(product: Product, shown: bool) -> bytes | None:
    """Draw the picture with or without the way through. None if there is no way to show."""
    if shown and product.search.moves is None:
        return None
    return picture(product.with_output(solution=shown, key=False))


def viewer_mesh(bodies: Sequence[Body]) -> dict[str, Any]:
    """For the viewer: positions as 16 bits within the cube that holds the solid, in base64."""
    points = np.vstack([body.mesh.vertices for body in bodies]).astype(np.float64)
    middle, size = (points.min(axis=0) + points.max(axis=0)) / 2, np.ptp(points, axis=0)

    def packed(array: Any, dtype: str) -> str:
        return base64.b64encode(array.astype(dtype).tobytes()).decode()

    return {
        "size": np.round(size, 3).tolist(),
        "radius": round(float(np.linalg.norm(points - middle, axis=1).max()), 3),
        "bodies": [
            {
                "colour": body.paint,
                "positions": packed(
                    np.rint((body.mesh.vertices - middle) / size.max() * 65534), "<i2"
                ),
                "faces": packed(body.mesh.faces, "<u4"),
            }
            for body in bodies
        ],
    }


def figures(product: Product) -> dict[str, str]:
    """Measure it, and label each figure as a page shows it."""
    found = measure(product.maze)
    counts = {
        "Cells": found.cells,
        "Dead ends": found.dead_ends,
        "Loops": found.loops or None,
        "Solution": found.solution_moves,
        "Decisions": found.decisions,
        "Effort": found.effort,
    }
    rows = {name: f"{count:,}" for name, count in counts.items() if count is not None}
    rows["Dead ends"] += f" ({found.dead_ends / found.cells:.0%})"
    if solid := product.solid:
        rows["Size"] = (
            " \N{MULTIPLICATION SIGN} ".join(f"{mm:.1f}" for mm in solid.mesh.size) + " mm"
        )
        rows["Volume"] = f"{solid.mesh.volume / 1000:,.2f} cm³"
        rows["Parts"] = str(len(solid.parts))
        rows |= {
            f"In {MATERIALS[name].name}": f"{grams:.1f} g" for name, grams in solid.weights.items()
        }
    return rows


def notes(product: Product) -> list[str]:
    return [*product.notes, *(product.solid.proofs if product.solid else ())]
