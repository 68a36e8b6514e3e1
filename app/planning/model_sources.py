"""Getting the model that a maze is to cover: closed, upright and at its size."""

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats
from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import read_bytes
from mazesmith.core.memory import check_memory
from mazesmith.core.meshes.triangles import Mesh
from mazesmith.core.messages import Message
from mazesmith.export.solid.forms.surface.options import MODEL_SIZE, DrapedSurface
from mazesmith.export.solid.forms.surface.shapes import MODELS
from mazesmith.export.solid.mesh.mending import InPiecesError, fitted, mended

# A model keeps a size in this range, in mm. Any other is likely to be in some other unit.
_SMALLEST_OWN_SIZE = 20
_LARGEST_OWN_SIZE = 1000
_ALWAYS_Z_UP = (".stl", ".3mf")
# Measured, for mending.
_BYTES_TO_START = 100e6
_BYTES_FOR_A_TRIANGLE = 900
# Turns that bring each axis to z.
_TURNS = {
    "z": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    "y": [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
    "x": [[0, 0, -1], [0, 1, 0], [1, 0, 0]],
}


def built_in_model(surface: DrapedSurface) -> Mesh:
    """Make the named shape, so large that it has its diameter over the walls."""
    walls = 2 * surface.height if surface.rise > 0 else 0.0
    size = surface.across - walls
    return fitted(MODELS[surface.shape]((surface.band - walls) / size), size)


def model_from_file(surface: DrapedSurface) -> tuple[Mesh, list[str]]:
    """Read, turn, scale and mend the user's model. Also return notes on what was done to it."""
    from mazesmith.readers.meshes.read import listed, read_meshes

    assert surface.model
    name = str(surface.model)
    bodies, _, usual_up, objects = read_meshes(read_bytes(surface.model), name, surface.object)
    _check_triangles(sum(len(faces) for _, faces in bodies), name)
    notes: list[str] = []

    up = surface.up or usual_up
    if not surface.up and surface.model.suffix.lower() not in _ALWAYS_Z_UP:
        other = "z" if up == "y" else "y"
        notes.append(
            Message(f"Up is taken to be {up}. If the model lies on its side, give --up={other}.")
        )
    turn = _turn_upright(up)

    corners = np.vstack([points[faces.ravel()] for points, faces in bodies])
    own = float(np.ptp(corners, axis=0).max())
    size = surface.size or own
    if not surface.size and not _SMALLEST_OWN_SIZE <= own <= _LARGEST_OWN_SIZE:
        size = MODEL_SIZE
        notes.append(
            Message(f"The model is {own:.3g} across, so it is made {size:g} mm. --size sets that.")
        )
    upright = [Mesh(points @ turn.T, faces) for points, faces in bodies]
    try:
        model, mends = mended(upright, size, name)
    except InPiecesError:
        if surface.object or len(objects) < 2:
            raise
        message = "{} holds objects that don't touch. Choose one with --object: {}."
        raise InputError.about(message, name, listed(objects)) from None
    return model, notes + mends


def _check_triangles(count: int, name: str) -> None:
    if count > limits.MODEL_TRIANGLES:
        raise InputError(
            f"{name} has {count:,} triangles; the limit is {limits.MODEL_TRIANGLES:,}. Thin it in "
            "a mesh editor."
        )
    check_memory(
        _BYTES_TO_START + _BYTES_FOR_A_TRIANGLE * count, "Thin the model in a mesh editor."
    )


def _turn_upright(up: str) -> Floats:
    """Return the (3, 3) rotation that brings an axis, such as "y" or "-z", to z."""
    turn = np.array(_TURNS[up.removeprefix("-")])
    if up.startswith("-"):
        turn[1:] *= -1  # half a turn about x
    return turn
