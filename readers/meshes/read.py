"""Reading STL, 3MF, OBJ, PLY and GLB files, as arrays of vertices and of faces."""

import io
import json
import re
import warnings
from typing import NamedTuple

import numpy as np
import trimesh

from mazesmith.core import limits
from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import InputError, MazeError, OptionError
from mazesmith.core.files.text import decode
from mazesmith.core.overrides import setting
from mazesmith.readers.meshes import ply
from mazesmith.readers.meshes.archives import check_3mf_size, with_items_in_root
from mazesmith.readers.meshes.obj import plain_obj
from mazesmith.readers.meshes.slicer_projects import NEGATIVE, PART, Project

_MM_PER_UNIT = {
    "micron": 1e-3,
    "centimeter": 10,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1e3,
    "meters": 1e3,
}
_MOST_LISTED = 20  # objects, in a message
_FARTHEST_MM = 1e12  # a coordinate beyond this comes from damaged bytes

# A binary STL is a header, a count of four bytes, and then the triangles.
_STL_HEADER_BYTES = 80
_STL_COUNT_END = 84
_STL_TRIANGLE_BYTES = 50
# A GLB's first chunk is its JSON.
_GLB_JSON_LENGTH = slice(12, 16)
_GLB_JSON_START = 20


class MeshFile(NamedTuple):
    """What a 3D file holds."""

    bodies: list[tuple[Floats, Ints]]  # vertices and faces, with transforms applied
    is_indexed: bool  # False if only equal coordinates tell which faces meet
    up: str  # the axis that its format calls up
    objects: list[str]  # the name of each object in a 3MF, or "" where it has none


def read_meshes(data: bytes, name: str, chosen: str | None = None) -> MeshFile:
    """Read every body in a 3D file, in mm. Its format is told from its content.

    Of a slicer's project it reads what would be printed. `chosen` is the name or the number of the
    only object to read.
    """
    objects = []
    try:
        file_type, data = _prepare(data, name)
        if file_type == "3mf":
            project = Project(data)
            objects = project.names()
            bodies = _printed(project, _number_of(chosen, objects, name), name)
        elif chosen:
            raise OptionError.about("--object is for the objects of a 3MF, which {} is not.", name)
        else:
            bodies = _load_bodies(data, file_type, name)
    except (MazeError, MemoryError):
        raise
    except Exception:  # trimesh raises whatever its parsers happen to meet
        raise InputError(f"{name} is damaged or cut short. Export it again.") from None
    if not bodies:
        raise InputError(f"{name} holds no triangles. Give a whole STL, 3MF, OBJ, PLY or GLB file.")
    return MeshFile(bodies, file_type == "3mf", "y" if file_type == "glb" else "z", objects)


def listed(objects: list[str]) -> str:
    """List objects for a message, each with its number and any name."""
    entries = [
        f"{number} ({own})" if own else str(number)
        for number, own in enumerate(objects[:_MOST_LISTED], start=1)
    ]
    if len(objects) > _MOST_LISTED:
        entries.append(f"and so on to {len(objects)}")
    return ", ".join(entries)


def _number_of(chosen: str | None, objects: list[str], name: str) -> int | None:
    """Find an object, counting from 0, by the number that is listed for it or else by its name."""
    if chosen is None:
        return None
    numbers = [str(number + 1) for number in range(len(objects))]
    # A slicer names an object after the file that it came from, with the ending.
    stems = [re.sub(r"\.(stl|obj|3mf|step|stp)$", "", own.casefold()) for own in objects]
    for names, wanted in (
        (numbers, chosen),
        (objects, chosen),
        ([own.casefold() for own in objects], chosen.casefold()),
        (stems, chosen.casefold()),
    ):
        if names.count(wanted) == 1:
            return names.index(wanted)
        if wanted in names:
            message = "Several objects in {} are called {!r}. Give --object the number of one: {}."
            raise OptionError.about(message, name, chosen, listed(objects))
    raise OptionError.about("{} has no object {!r}. It has {}.", name, chosen, listed(objects))


def _printed(project: Project, only: int | None, name: str) -> list[tuple[Floats, Ints]]:
    """Read a 3MF without its modifiers, and with each object's negative volumes cut from it."""

    def bodies_of(role: str, objects: list[int] | None) -> list[tuple[Floats, Ints]]:
        archive = project.only(role, objects)
        return _load_bodies(archive, "3mf", name) if archive else []

    wanted = None if only is None else [only]
    if NEGATIVE not in project.roles:
        return bodies_of(PART, wanted)
    bodies = []
    for number in wanted or range(len(project.names())):
        parts, cuts = bodies_of(PART, [number]), bodies_of(NEGATIVE, [number])
        bodies += _less(parts, cuts, name) if parts and cuts else parts
    return bodies


def _less(
    parts: list[tuple[Floats, Ints]], cuts: list[tuple[Floats, Ints]], name: str
) -> list[tuple[Floats, Ints]]:
    """Cut some bodies out of others."""
    shells = [
        [shell for body in bodies for shell in trimesh.Trimesh(*body).split(only_watertight=False)]
        for bodies in (parts, cuts)
    ]
    if not all(shell.is_watertight for group in shells for shell in group):
        raise InputError(
            f"{name} has a negative volume, which can't be cut as a mesh is not closed. Export the "
            "object from the slicer as STL."
        )
    whole = trimesh.util.concatenate(shells[0])
    rest = trimesh.boolean.difference([whole, *shells[1]], check_volume=False)
    return [(np.asarray(rest.vertices), np.asarray(rest.faces))] if len(rest.faces) else []


def _load_bodies(data: bytes, file_type: str, name: str) -> list[tuple[Floats, Ints]]:
    with warnings.catch_warnings(action="ignore"), setting(trimesh.util.log, "disabled", True):
        if file_type == "ply":
            scene = trimesh.Scene(trimesh.Trimesh(*ply.read_ply(data), process=False))
        else:
            file = io.BytesIO(data)
            scene = trimesh.load_scene(file, file_type, process=False, skip_materials=True)
    placed = []
    for node in scene.graph.nodes_geometry:
        matrix, key = scene.graph[node]
        geometry = scene.geometry[key]
        if len(getattr(geometry, "faces", ())):  # points and lines have none
            placed.append((geometry, matrix))
    if sum(len(mesh.faces) for mesh, _ in placed) > limits.TRIANGLES:
        raise InputError(f"{name} has more than the limit of {limits.TRIANGLES:,} triangles.")
    return [_place_in_mm(mesh, matrix) for mesh, matrix in placed]


def _place_in_mm(mesh: trimesh.Trimesh, matrix: Floats) -> tuple[Floats, Ints]:
    """Apply a body's transform and unit. Raise ValueError if its numbers make no sense."""
    scale = _MM_PER_UNIT.get(mesh.units or "", 1)
    vertices = trimesh.transform_points(mesh.vertices, matrix) * scale
    faces = np.asarray(mesh.faces)
    if np.linalg.det(matrix) < 0:  # a mirror would turn it inside out
        faces = faces[:, ::-1]
    if faces.min() < 0 or faces.max() >= len(vertices):
        raise ValueError("a face names a vertex that is not there")
    if not (np.abs(vertices) < _FARTHEST_MM).all():
        raise ValueError("a vertex is not finite, or is too far away")
    is_used = np.bincount(faces.ravel(), minlength=len(vertices)) > 0
    return np.asarray(vertices[is_used]), (np.cumsum(is_used) - 1)[faces]


def _prepare(data: bytes, name: str) -> tuple[str, bytes]:
    """Detect the format from the content. Return it, and the data as trimesh wants it."""
    triangles = int.from_bytes(data[_STL_HEADER_BYTES:_STL_COUNT_END], "little")
    stl_length = _STL_COUNT_END + _STL_TRIANGLE_BYTES * triangles
    if len(data) == stl_length:
        return "stl", data
    if data.startswith(b"PK\x03\x04"):
        check_3mf_size(data, name)
        return "3mf", with_items_in_root(data)
    if data.startswith(b"glTF"):
        _check_glb(data, name)
        return "glb", data
    if ply.FIRST_LINE.match(data):
        return "ply", data
    text = decode(data, name).text
    if text is None or "\0" in text:
        if len(data) < stl_length:
            raise ValueError("a binary STL is cut short")
        return "stl", data[:stl_length]  # some programs pad the end
    if re.match(r"\s*solid", text, re.IGNORECASE):
        body = text.lstrip().partition("\n")[2]  # without the solid's name
        if "endsolid" not in body.lower():
            raise ValueError("a text STL is cut short")
        return "stl", f"solid\n{body}".encode()
    return "obj", plain_obj(text).encode()


def _check_glb(data: bytes, name: str) -> None:
    """Refuse a GLB that is not whole in itself, is compressed, or has too many parts."""
    length = int.from_bytes(data[_GLB_JSON_LENGTH], "little")
    document = json.loads(data[_GLB_JSON_START : _GLB_JSON_START + length])
    addresses = (buffer.get("uri", "data:") for buffer in document.get("buffers", ()))
    if not all(address.startswith("data:") for address in addresses):
        raise InputError(f"{name} keeps its mesh in another file. Export it as one whole GLB.")
    extensions = document.get("extensionsRequired", ())
    if any("compression" in extension or "quantiz" in extension for extension in extensions):
        raise InputError(f"{name} has a compressed mesh. Export it without compression.")
    if len(document.get("nodes", ())) > limits.MESH_BODIES:
        raise InputError(f"{name} has more than {limits.MESH_BODIES:,} components.")
