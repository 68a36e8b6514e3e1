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
from mazesmith.readers.slicer_projects import NEGATIVE, PART, Project

_MM_PER_UNIT = {
    "micron": 1e-3,
    "centimeter": 10,
    "inch": 25.4,
    "foot": 304.8,
    "meter": 1e3,
    "meters": 1e3,
}
_FARTHEST_MM = 1e12  # a coordinate beyond this comes from damaged bytes

# A binary STL is a header, a count of four bytes, and then the triangles.
_STL_HEADER_BYTES = 80
_STL_COUNT_END = 84
_STL_TRIANGLE_BYTES = 50
# A GLB's first chunk is its JSON.
_GLB_JSON_LENGTH = slice(12, 16)
_GLB_JSON_START = 20

_POLYGON = re.compile(r"^f((?: +[\d/-]+){4,}) *(?:#.*)?$", re.MULTILINE)  # a face of an OBJ

_FIRST_SPARE_ID = 2**30  # for the objects that we add to a 3MF, far above any of its own
# The id of an object, or of a component's object if that is in the same model.
_OBJECT_ID = re.compile(
    rb"""[<:](?:object|(component)(?![^>]*path=))\s[^>]*?\b(?:object)?id=["'](\w+)"""
)
# The attributes of a build item whose object is in another model.
_ITEM_ELSEWHERE = re.compile(rb"<item(\s[^>]*path=[^>]*?)/?>")


class MeshFile(NamedTuple):
    """What a 3D file holds."""

    bodies: list[tuple[Floats, Ints]]  # vertices and faces, with transforms applied
    is_indexed: bool  # False if only equal coordinates tell which faces meet
    up: str  # the axis that its format calls up


def read_meshes(data: bytes, name: str) -> MeshFile:
    """Read every body in a 3D file, in mm. Its format is told from its content.

    Of a slicer's project it reads what would be printed.
    """
    try:
        file_type, data = _prepare(data, name)
        bodies = _printed(data, name) if file_type == "3mf" else _load_bodies(data, file_type, name)
    except (InputError, MemoryError):
        raise
    except Exception:  # trimesh raises whatever its parsers happen to meet
        raise InputError(f"{name} is damaged or cut short. Export it again.") from None
    if not bodies:
        raise InputError(f"{name} holds no triangles. Give a whole STL, 3MF, OBJ, PLY or GLB file.")
    return MeshFile(bodies, is_indexed=file_type == "3mf", up="y" if file_type == "glb" else "z")


def _printed(data: bytes, name: str) -> list[tuple[Floats, Ints]]:
    """Read a 3MF without its modifiers, and with each object's negative volumes cut from it."""
    project = Project(data)

    def bodies_of(role: str, objects: list[int] | None) -> list[tuple[Floats, Ints]]:
        archive = project.only(role, objects)
        return _load_bodies(archive, "3mf", name) if archive else []

    if NEGATIVE not in project.roles:
        return bodies_of(PART, None)
    bodies = []
    for number in range(len(project.names())):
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
        scene = trimesh.load_scene(io.BytesIO(data), file_type, process=False, skip_materials=True)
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
        _check_3mf_size(data, name)
        return "3mf", _with_items_in_root(data)
    if data.startswith(b"glTF"):
        _check_glb(data, name)
        return "glb", data
    if header := re.match(rb"ply\r?\n.*?end_header", data, re.DOTALL):
        # A comment may be in any encoding, which trimesh would stumble on.
        return "ply", header[0].decode("ascii", "ignore").encode() + data[header.end() :]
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
    return "obj", _with_concave_faces_cut(_with_absolute_indices(text.replace("\t", " "))).encode()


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


def _with_absolute_indices(obj: str) -> str:
    """Replace an OBJ's negative indices.

    One counts back from its own line, but trimesh would count from the end of the file.
    """
    if not re.search(r"^f .*-", obj, re.MULTILINE):
        return obj
    vertex_count = 0
    lines = obj.split("\n")
    for number, line in enumerate(lines):
        if line.startswith("v "):
            vertex_count += 1
        elif line.startswith("f "):
            corners = line.partition("#")[0].split()[1:]  # each is vertex/texture/normal
            indices = [int(corner.partition("/")[0]) for corner in corners]
            absolute = [index + vertex_count + 1 if index < 0 else index for index in indices]
            lines[number] = "f " + " ".join(map(str, absolute))
    return "\n".join(lines)


def _with_concave_faces_cut(obj: str) -> str:
    """Cut an OBJ's concave faces into triangles. trimesh's fan would reach outside them."""
    if not _POLYGON.search(obj):
        return obj
    from manifold3d import triangulate

    vertices = np.array(
        [line.split()[:3] for line in re.findall(r"^ *v +(.*)", obj, re.MULTILINE)], float
    )
    faces = list(_POLYGON.finditer(obj))
    corners = [face[1].split() for face in faces]
    cut = {}
    for count in set(map(len, corners)):
        numbers = [number for number, own in enumerate(corners) if len(own) == count]
        indices = [
            [int(corner.partition("/")[0]) - 1 for corner in corners[number]] for number in numbers
        ]
        points = vertices[indices] - vertices[indices][:, :1]
        fans = np.cross(points, np.roll(points, -1, axis=1))
        normals = fans.sum(axis=1)
        for at in np.flatnonzero((np.einsum("nkj,nj->nk", fans, normals) < 0).any(axis=1)):
            flat = points[at] @ trimesh.geometry.align_vectors(normals[at], (0, 0, 1))[:2, :3].T
            triangles = np.array(corners[numbers[at]])[triangulate([flat])]
            cut[faces[numbers[at]].start()] = "\n".join("f " + " ".join(each) for each in triangles)
    return _POLYGON.sub(lambda face: cut.get(face.start(), face[0]), obj) if cut else obj


def _with_items_in_root(data: bytes) -> bytes:
    """Wrap each build item of a 3MF that is in another model in an object of its own model.

    trimesh follows a component into another model, but not a build item.
    """
    holder = b'<object id="%d"><components><component%b/></components></object>'
    archive = zipfile.ZipFile(io.BytesIO(data))
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as rewritten:
        for entry in archive.namelist():
            model = archive.read(entry)
            for number, item in enumerate(_ITEM_ELSEWHERE.findall(model), start=_FIRST_SPARE_ID):
                model = model.replace(b"</resources>", holder % (number, item) + b"</resources>")
                model = model.replace(b"<item" + item, b'<item objectid="%d"' % number, 1)
            rewritten.writestr(entry, model)
    return copy.getvalue()


def _check_3mf_size(data: bytes, name: str) -> None:
    """Refuse a 3MF that unpacks to a huge one, or copies its objects exponentially often."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.filelist) > limits.INPUT_BYTES:
        raise InputError(f"{name} unpacks to more than {limits.INPUT_BYTES:,} bytes.")
    for entry in archive.namelist():  # a model may have any name
        components = _components_by_object(archive.read(entry))
        # Each round counts the bodies in every object one level of nesting deeper.
        bodies: dict[bytes, int] = {}
        for _ in range(limits.NESTING):
            bodies = {
                object_id: sum(bodies.get(part, 1) for part in parts) or 1
                for object_id, parts in components.items()
            }
            if max(bodies.values(), default=0) > limits.MESH_BODIES:
                raise InputError(f"{name} has more than {limits.MESH_BODIES:,} components.")


def _components_by_object(model: bytes) -> dict[bytes, list[bytes]]:
    """Map the id of each object in a 3MF's model to the ids of those that it is made of."""
    components: dict[bytes, list[bytes]] = {}
    current: list[bytes] = []
    for is_component, object_id in _OBJECT_ID.findall(model):
        if is_component:
            current.append(object_id)
        else:
            current = components.setdefault(object_id, [])
    return components
