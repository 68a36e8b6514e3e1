"""Reading PLY, whose faces may each have any number of corners.

trimesh takes every list in a binary file to be as long as the first, and cuts a concave face as a
fan. Blender's files mix triangles and quads, so the rows are walked here.
"""

import re
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazesmith.core.arrays import Floats, Ints
from mazesmith.readers.meshes.polygons import triangulated

FIRST_LINE = re.compile(rb"ply[ \t]*(?P<line_end>\r\n?|\n)")
_DECLARATIONS = rb".*?[\r\n]"
# The last line ends as the first does: after a lone CR, the byte of a line feed is already data.
_LAST_LINE = rb"end_header[ \t]*(?:(?P=line_end)|\r?\n)"
_HEADER = re.compile(FIRST_LINE.pattern + _DECLARATIONS + _LAST_LINE, re.DOTALL)

# The older names of types, as numpy calls them. It knows the newer ones.
_TYPES = {
    "char": "int8",
    "uchar": "uint8",
    "short": "int16",
    "ushort": "uint16",
    "int": "int32",
    "uint": "uint32",
    "float": "float32",
}


class _Property(NamedTuple):
    name: str
    item: np.dtype[Any]
    length: np.dtype[Any] | None  # the type of the count that begins a list


def read_ply(data: bytes) -> tuple[Floats, Ints]:
    """Return the vertices and triangles. A damaged file raises ValueError or LookupError."""
    found = _HEADER.match(data)
    if not found:
        raise ValueError("the header is cut short")
    header = b"\n".join(found[0].splitlines()).decode("ascii", "ignore")
    body = data[found.end() :]
    is_text = bool(re.search(r"^format ascii", header, re.MULTILINE))
    if is_text:  # it is then read as a binary file in which every number is a double
        body = np.array(body.split(), "<f8").tobytes()

    blocks = {}
    position = 0
    for name, count, properties in _elements(header, is_text):
        blocks[name], position = _read_rows(body, position, count, properties)

    vertices = [np.column_stack([block[axis] for axis in "xyz"]) for block in blocks["vertex"]]
    points = np.vstack([np.zeros((0, 3)), *vertices])
    triangles: list[Ints] = [np.zeros((0, 3), np.int64)]
    for block in blocks.get("face", ()):
        key = "vertex_indices" if "vertex_indices" in block.dtype.names else "vertex_index"
        if block[key].shape[1] >= 3:
            triangles.append(triangulated(points, block[key].astype(np.int64)))
    return points, np.vstack(triangles)


def _elements(header: str, is_text: bool) -> list[tuple[str, int, list[_Property]]]:
    """List the name, the number of rows and the properties of each element."""
    is_big_endian = re.search(r"^format binary_big", header, re.MULTILINE)

    def type_of(name: str) -> np.dtype[Any]:
        declared = np.dtype("f8" if is_text else _TYPES.get(name, name))
        return declared.newbyteorder(">" if is_big_endian else "<")

    elements: list[tuple[str, int, list[_Property]]] = []
    for line in header.splitlines():
        match line.split():
            case ["element", name, count]:
                elements.append((name, int(count), []))
            case ["property", "list", length, item, name]:
                elements[-1][2].append(_Property(name, type_of(item), type_of(length)))
            case ["property", item, name]:
                elements[-1][2].append(_Property(name, type_of(item), None))
            case ["element" | "property", *_]:  # to skip it would shift every row that follows
                raise ValueError("a declaration is malformed")
    return elements


def _read_rows(
    body: bytes, position: int, count: int, properties: list[_Property]
) -> tuple[list[Any], int]:
    """Read an element's rows, as one array for each shape of row. Also return where they end."""
    if not count or not properties:
        return [], position
    first = _lengths_at(body, position, properties)[0]
    row = _row_type(properties, first)
    if position + count * row.itemsize <= len(body):
        block: NDArray[Any] = np.frombuffer(body, row, count, position)
        lists = [each for each in properties if each.length]
        if all((block[f"{each.name} length"] == block[each.name].shape[1]).all() for each in lists):
            return [block], position + block.nbytes

    rows: dict[tuple[int, ...], bytearray] = defaultdict(bytearray)
    for _ in range(count):
        lengths, end = _lengths_at(body, position, properties)
        rows[lengths] += body[position:end]
        position = end
    blocks = [np.frombuffer(own, _row_type(properties, lengths)) for lengths, own in rows.items()]
    return blocks, position


def _lengths_at(
    body: bytes, position: int, properties: list[_Property]
) -> tuple[tuple[int, ...], int]:
    """Return the number of items in each property of the row that begins here, and its end."""
    lengths = []
    for _, item, length in properties:
        items = 1
        if length:
            items = int(np.frombuffer(body, length, 1, position)[0])
            position += length.itemsize
        position += items * item.itemsize
        if items < 0 or position > len(body):
            raise ValueError("a row is cut short")
        lengths.append(items)
    return tuple(lengths), position


def _row_type(properties: list[_Property], lengths: tuple[int, ...]) -> np.dtype[Any]:
    fields: list[Any] = []
    for (name, item, length), items in zip(properties, lengths, strict=True):
        if length:
            fields += [(f"{name} length", length), (name, item, (items,))]
        else:
            fields.append((name, item))
    return np.dtype(fields)
