"""Reading STL and 3MF files, as arrays of vertices in mm and of faces."""

import io
import re
import xml.etree.ElementTree as ET
import zipfile
import zlib
from collections.abc import Iterator

import numpy as np

from mazesmith.core import limits
from mazesmith.core.arrays import Floats, Ints
from mazesmith.core.errors import InputError
from mazesmith.core.files.disk import decode_text

Arrays = tuple[Floats, Ints]

_MM = {"micron": 1e-3, "millimeter": 1, "centimeter": 10, "inch": 25.4, "foot": 304.8, "meter": 1e3}
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
_DEEPEST = 20  # components within components


def is_3mf(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_stl(data: bytes, name: str) -> Arrays:
    """Every face has three vertices of its own."""
    count = int.from_bytes(data[80:84], "little")
    text = None if len(data) == 84 + 50 * count else decode_text(data)
    if text and re.match(r"\s*solid", text, re.I):
        words = re.findall(r"(?im)^\s*vertex\s+(\S+)\s+(\S+)\s+(\S+)", text)
        try:
            if len(words) % 3 or "endsolid" not in text[-2000:].lower():
                raise ValueError
            corners = np.array(words, np.float64).reshape(-1, 3)
        except ValueError:
            raise InputError(f"The STL {name} is damaged or cut short. Export it again.") from None
    elif text is None and len(data) >= 84 + 50 * count:
        corners = np.frombuffer(data, _FACET, count, 84)["corners"].reshape(-1, 3)
    else:
        raise InputError(f"{name} is not an STL or 3MF file, or is cut short.")
    return _usable((corners, np.arange(len(corners)).reshape(-1, 3)), name)


def read_3mf(data: bytes, name: str) -> list[Arrays]:
    """One mesh for each object that is built, in its place."""
    try:
        meshes = list(_Package(zipfile.ZipFile(io.BytesIO(data)), name).built())
    except (
        zipfile.BadZipFile,
        zlib.error,
        ET.ParseError,
        KeyError,
        ValueError,
        EOFError,
        RuntimeError,
    ):
        raise InputError(f"{name} is damaged, or is not a 3MF file. Export it again.") from None
    if not meshes:
        raise InputError(f"{name} holds no mesh.")
    return meshes


def _usable(mesh: Arrays, name: str) -> Arrays:
    vertices, faces = mesh
    if not len(faces):
        raise InputError(f"{name} holds no triangles.")
    if faces.min() < 0 or faces.max() >= len(vertices) or not (np.abs(vertices) < 1e12).all():
        raise InputError(f"{name} is damaged: a corner is missing, or is not a number.")
    return mesh


class _Package:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.archive, self.name = archive, name
        self.objects: dict[str, dict[str | None, ET.Element]] = {}
        self.spent = 0

    def built(self) -> Iterator[Arrays]:
        relations = self._xml("_rels/.rels")
        path = next(
            (it.attrib["Target"] for it in relations if it.attrib["Type"].endswith("3dmodel")), ""
        )
        model = self._xml(path)
        self._index(path, model)
        for item in model.iterfind("{*}build/{*}item"):
            for vertices, faces in self._placed(item, path, 0):
                yield _usable((vertices * _MM[model.get("unit", "millimeter")], faces), self.name)

    def _xml(self, path: str) -> ET.Element:
        entry = self.archive.getinfo(path.lstrip("/"))
        if entry.file_size > limits.INPUT_BYTES:
            raise InputError(f"{self.name} unpacks to more than {limits.INPUT_BYTES:,} bytes.")
        text = self.archive.read(entry)
        if b"<!DOCTYPE" in text:  # 3MF forbids one
            raise ValueError
        return ET.fromstring(text)

    def _index(self, path: str, model: ET.Element) -> None:
        self.objects[path] = {it.get("id"): it for it in model.iterfind("{*}resources/{*}object")}

    def _placed(self, reference: ET.Element, path: str, depth: int) -> Iterator[Arrays]:
        """Slicers keep objects in files of their own, which a `path` attribute names."""
        path = next((value for key, value in reference.items() if key.endswith("}path")), path)
        if path not in self.objects:
            self._index(path, self._xml(path))
        self.spent += 100
        if depth > _DEEPEST or self.spent > limits.TRIANGLES:
            raise InputError(f"{self.name} nests or repeats its objects beyond all use.")
        item = self.objects[path][reference.get("objectid")]
        matrix = np.array(reference.get("transform", "1 0 0 0 1 0 0 0 1 0 0 0").split(), float)
        turn, shift = matrix[:9].reshape(3, 3), matrix[9:].reshape(3)
        parts = [
            mesh
            for component in item.iterfind("{*}components/{*}component")
            for mesh in self._placed(component, path, depth + 1)
        ]
        if item.find("{*}mesh") is not None:
            points = [[it.attrib[key] for key in "xyz"] for it in item.iterfind(".//{*}vertex")]
            triangles = item.iterfind(".//{*}triangle")
            corners = [[it.attrib[key] for key in ("v1", "v2", "v3")] for it in triangles]
            self.spent += len(corners)
            parts.append(
                (np.array(points, float).reshape(-1, 3), np.array(corners, np.int64).reshape(-1, 3))
            )
        for vertices, faces in parts:
            yield vertices @ turn + shift, faces[:, ::-1] if np.linalg.det(turn) < 0 else faces
