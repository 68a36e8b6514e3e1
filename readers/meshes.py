"""Reading STL, 3MF, OBJ and PLY files with trimesh, as arrays of vertices in mm and of faces."""

import io
import re
import warnings
import zipfile
from typing import NamedTuple

import numpy as np
import trimesh

from mazesmith.core import limits
from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.files.text import decode

_MM = {"micron": 1e-3, "centimeter": 10, "inch": 25.4, "foot": 304.8, "meter": 1e3}
# That of an object, or of a component's object if that is in the same model.
_OBJECT_ID = re.compile(
    rb"""[<:](?:object|(component)(?![^>]*path=))\s[^>]*?\b(?:object)?id=["'](\w+)"""
)


class MeshFile(NamedTuple):
    bodies: list[tuple[Floats, Ints]]  # vertices and faces, with transforms applied
    is_indexed: bool  # False if only equal coordinates tell which faces meet


def read_meshes(data: bytes, name: str) -> MeshFile:
    kind, data = _recognised(data, name)
    try:
        if kind == "3mf":
            _check_3mf_size(data, name)
        with warnings.catch_warnings(action="ignore"):
            scene = trimesh.load_scene(io.BytesIO(data), kind, process=False, skip_materials=True)
        placed = (scene.graph[node] for node in scene.graph.nodes_geometry)
        meshes = [(matrix, scene.geometry[key]) for matrix, key in placed]
        meshes = [(matrix, it) for matrix, it in meshes if len(getattr(it, "faces", ()))]
        if sum(len(it.faces) for _, it in meshes) > limits.TRIANGLES:
            raise InputError(f"{name} has more than the limit of {limits.TRIANGLES:,} triangles.")
        bodies = [_in_mm(it, matrix) for matrix, it in meshes]
    except (InputError, MemoryError):
        raise
    except Exception:  # trimesh raises whatever its parsers happen to meet
        raise InputError(f"{name} is damaged or cut short. Export it again.") from None
    if not bodies:
        raise InputError(f"{name} holds no triangles. Give a whole STL, 3MF, OBJ or PLY file.")
    return MeshFile(bodies, kind == "3mf")


def _recognised(data: bytes, name: str) -> tuple[str, bytes]:
    """Detect the format from the content. Returns it, and the data as trimesh wants it."""
    stl_length = 84 + 50 * int.from_bytes(data[80:84], "little")
    if len(data) == stl_length:
        return "stl", data
    if data.startswith((b"PK\x03\x04", b"ply")):
        return "ply" if data[:3] == b"ply" else "3mf", data
    if (text := decode(data, name).text) is None:
        return "stl", data[:stl_length]  # some programs pad the end
    return "stl" if re.match(r"\s*solid", text, re.I) else "obj", text.encode()


def _check_3mf_size(data: bytes, name: str) -> None:
    """A small file can unpack to a huge one, or copy its objects exponentially often."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(it.file_size for it in archive.filelist) > limits.INPUT_BYTES:
        raise InputError(f"{name} unpacks to more than {limits.INPUT_BYTES:,} bytes.")
    for model in archive.namelist():  # a model may have any name
        components: dict[bytes, list[bytes]] = {}
        own: list[bytes] = []
        for is_reference, number in _OBJECT_ID.findall(archive.read(model)):
            if is_reference:
                own.append(number)
            else:
                own = components.setdefault(number, [])
        copies: dict[bytes, int] = {}
        for _ in range(limits.NESTING):
            copies = {
                number: sum(copies.get(it, 1) for it in within) or 1
                for number, within in components.items()
            }
            if max(copies.values(), default=0) > limits.MESH_BODIES:
                raise InputError(f"{name} has more than {limits.MESH_BODIES:,} components.")


def _in_mm(mesh: trimesh.Trimesh, matrix: Floats) -> tuple[Floats, Ints]:
    vertices = trimesh.transform_points(mesh.vertices, matrix) * _MM.get(mesh.units or "", 1)
    faces = np.asarray(mesh.faces[:, ::-1] if np.linalg.det(matrix) < 0 else mesh.faces)
    if faces.min() < 0 or faces.max() >= len(vertices) or not (np.abs(vertices) < 1e12).all():
        raise ValueError
    return np.asarray(vertices), faces
