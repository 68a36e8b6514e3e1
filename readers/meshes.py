"""Reading STL, 3MF, OBJ, PLY and GLB files with trimesh, as arrays of vertices and of faces."""

import io
import json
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
from mazesmith.core.overrides import setting

_MM = {"micron": 1e-3, "centimeter": 10, "inch": 25.4, "foot": 304.8, "meter": 1e3, "meters": 1e3}
# That of an object, or of a component's object if that is in the same model.
_OBJECT_ID = re.compile(
    rb"""[<:](?:object|(component)(?![^>]*path=))\s[^>]*?\b(?:object)?id=["'](\w+)"""
)
_ITEM_ELSEWHERE = re.compile(rb"<item(\s[^>]*path=[^>]*?)/?>")


class MeshFile(NamedTuple):
    bodies: list[tuple[Floats, Ints]]  # vertices and faces, with transforms applied
    is_indexed: bool  # False if only equal coordinates tell which faces meet
    up: str  # the axis that its format calls up


def read_meshes(data: bytes, name: str) -> MeshFile:
    try:
        kind, data = _recognised(data, name)
        with warnings.catch_warnings(action="ignore"), setting(trimesh.util.log, "disabled", True):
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
        raise InputError(f"{name} holds no triangles. Give a whole STL, 3MF, OBJ, PLY or GLB file.")
    return MeshFile(bodies, kind == "3mf", "y" if kind == "glb" else "z")


def _recognised(data: bytes, name: str) -> tuple[str, bytes]:
    """Detect the format from the content. Returns it, and the data as trimesh wants it."""
    stl_length = 84 + 50 * int.from_bytes(data[80:84], "little")
    if len(data) == stl_length:
        return "stl", data
    if data.startswith(b"PK\x03\x04"):
        _check_3mf_size(data, name)
        return "3mf", _with_items_in_root(data)
    if data.startswith(b"glTF"):
        _check_glb(data, name)
        return "glb", data
    if head := re.match(rb"ply\r?\n.*?end_header", data, re.DOTALL):
        return "ply", head[0].decode("ascii", "ignore").encode() + data[head.end() :]
    if (text := decode(data, name).text) is None:
        if len(data) < stl_length:
            raise ValueError
        return "stl", data[:stl_length]  # some programs pad the end
    if re.match(r"\s*solid", text, re.I):
        if "endsolid" not in (body := text.lstrip().partition("\n")[2]).lower():
            raise ValueError
        return "stl", f"solid\n{body}".encode()
    return "obj", _with_absolute_indices(text.replace("\t", " ")).encode()


def _check_glb(data: bytes, name: str) -> None:
    document = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
    if any(not it.get("uri", "data:").startswith("data:") for it in document.get("buffers", ())):
        raise InputError(f"{name} keeps its mesh in another file. Export it as one whole GLB.")
    if any("compression" in it or "quantiz" in it for it in document.get("extensionsRequired", ())):
        raise InputError(f"{name} has a compressed mesh. Export it without compression.")
    if len(document.get("nodes", ())) > limits.MESH_BODIES:
        raise InputError(f"{name} has more than {limits.MESH_BODIES:,} components.")


def _with_absolute_indices(obj: str) -> str:
    """A negative index counts back from its own line, but trimesh counts from the file's end."""
    if not re.search(r"^f .*-", obj, re.MULTILINE):
        return obj
    count, lines = 0, obj.split("\n")
    for at, line in enumerate(lines):
        count += line.startswith("v ")
        if line.startswith("f "):
            corners = (int(it.partition("/")[0]) for it in line.partition("#")[0].split()[1:])
            lines[at] = "f " + " ".join(str(it + count + 1 if it < 0 else it) for it in corners)
    return "\n".join(lines)


def _with_items_in_root(data: bytes) -> bytes:
    """trimesh follows a component into another model of a 3MF, but not a build item."""
    archive, copy = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(copy, "w") as rewritten:
        for entry in archive.namelist():
            model = archive.read(entry)
            for number, item in enumerate(_ITEM_ELSEWHERE.findall(model), start=2**30):
                holder = b'<object id="%d"><components><component%b/></components></object>'
                model = model.replace(b"</resources>", holder % (number, item) + b"</resources>")
                model = model.replace(b"<item" + item, b'<item objectid="%d"' % number, 1)
            rewritten.writestr(entry, model)
    return copy.getvalue()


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
