"""Getting a model at its size, and laying on it the cells that suit it."""

from typing import NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.draped import Draped
from mazesmith.core.errors import InputError, OptionError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.memory import check_memory
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message, Named
from mazesmith.core.randomness import Stream, stream
from mazesmith.export.solid.forms.surface.options import (
    BENT,
    MESH_LAYOUTS,
    MODEL_SIZE,
    SurfaceOptions,
)
from mazesmith.export.solid.forms.surface.shapes import MODELS, STANDING
from mazesmith.export.solid.mesh.mending import fitted, mended
from mazesmith.recipes.recipe import MazeRecipe
from mazesmith.shapes.models.cells import polygon_size
from mazesmith.shapes.models.drape import draped
from mazesmith.shapes.models.room import Needs

_OWN_SIZES = (20, 1000)  # mm. Any other is likely to be in some other unit.
_FEWER = Message("Give a larger --cell-size or a smaller --size.")
_NOT_ON_A_MODEL = ("grid", "wrap", "weave", "reveal", "reveal_text")
# Turns that bring each axis to z.
_TURNS = {
    "z": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "y": [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
    "x": [[0, 0, -1], [0, 1, 0], [1, 0, 0]],
}


class Covered(NamedTuple):
    form: SurfaceOptions  # with the sizes filled in
    layout: Draped
    name: str  # of the layout
    notes: tuple[str, ...]


def is_draped(form: SurfaceOptions, recipe: MazeRecipe) -> bool:
    """Whether its cells are laid on a mesh, and not bent round from a flat layout."""
    is_asked = recipe.cells.layout in MESH_LAYOUTS and form.shape != "mobius"
    return bool(form.model or form.shape not in BENT or is_asked)


def covered(form: SurfaceOptions, recipe: MazeRecipe, seed: int, cramped: list[Floats]) -> Covered:
    name = str(recipe.cells.layout) if "layout" in recipe.given else "voronoi"
    if name not in MESH_LAYOUTS:
        raise OptionError.about("This surface takes --layout=voronoi or --layout=faces.")
    for option in (*_NOT_ON_A_MODEL, *["cell_size"] * (name == "faces")):
        if option in recipe.given | form.given:
            raise OptionError.about(
                f"{{}} can't be used with --layout={name} on a surface.", Named(option)
            )
    model, notes = _from_file(form) if form.model else (_built_in(form, form.height), [])
    polygon = polygon_size(model) if name == "faces" else None
    form = form.for_cells(model.area, polygon)
    if not form.model:  # its walls are within its diameter
        model = _built_in(form, form.height)
    assert form.cell_size
    cells = round(model.area / form.cell_size**2)
    cure = Message("Give --layout=voronoi.") if polygon else _FEWER
    limits.check_cells(cells, limits.MODEL_CELLS, cure)
    check_memory(300e6 + 250e3 * cells, cure)
    stands = bool(form.model) or form.shape in STANDING
    needs = Needs(form.cell_size, form.wall, form.rise, form.least_passage, stands, cramped)
    layout, plain = draped(model, needs, name == "faces", stream(seed, Stream.LAYOUT))
    return Covered(form, layout, name, (*notes, *plain))


def _built_in(form: SurfaceOptions, height: float) -> Mesh:
    walls = 2 * height * (form.rise > 0)
    size = form.across - walls
    return fitted(MODELS[form.shape]((form.band - walls) / size), size)


def _from_file(form: SurfaceOptions) -> tuple[Mesh, list[str]]:
    from mazesmith.readers.meshes import read_meshes

    assert form.model
    name, notes = str(form.model), list[str]()
    bodies, _, usual_up = read_meshes(read_bytes(form.model), name)
    if (count := sum(len(faces) for _, faces in bodies)) > limits.MODEL_TRIANGLES:
        raise InputError(
            f"{name} has {count:,} triangles; the limit is {limits.MODEL_TRIANGLES:,}. Thin it in "
            "a mesh editor."
        )
    check_memory(100e6 + 900 * count, "Thin the model in a mesh editor.")
    up = form.up or usual_up
    turn = np.array(_TURNS[up[-1]]) * ([[1], [-1], [-1]] if up[0] == "-" else 1)
    if not form.up and form.model.suffix.lower() not in (".stl", ".3mf"):
        other = "z" if up == "y" else "y"
        notes.append(
            Message(f"Up is taken to be {up}. If the model lies on its side, give --up={other}.")
        )
    own = float(
        np.ptp(np.vstack([points[faces.ravel()] for points, faces in bodies]), axis=0).max()
    )
    size = form.size or (own if _OWN_SIZES[0] <= own <= _OWN_SIZES[1] else MODEL_SIZE)
    if not form.size and size != own:
        notes.append(
            Message(f"The model is {own:.3g} across, so it is made {size:g} mm. --size sets that.")
        )
    model, mends = mended([Mesh(points @ turn.T, faces) for points, faces in bodies], size, name)
    return model, notes + mends
