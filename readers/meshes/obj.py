"""Rewriting what trimesh would misread in an OBJ."""

import re
from collections import defaultdict

import numpy as np

from mazesmith.readers.meshes.polygons import are_concave, triangles_within

_POLYGON = re.compile(
    r"^f((?: +[\d/-]+){4,}) *(?:#.*)?$", re.MULTILINE
)  # a face that is no triangle


def plain_obj(obj: str) -> str:
    """Return an OBJ of the same mesh, with no tabs, negative indices or concave faces."""
    return _with_concave_faces_cut(_with_absolute_indices(obj.replace("\t", " ")))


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
    """Cut the concave faces into triangles. trimesh's fan would reach outside them."""
    by_corners = defaultdict(list)
    for face in _POLYGON.finditer(obj):
        by_corners[len(face[1].split())].append(face)
    if not by_corners:
        return obj
    lines = re.findall(r"^ *v +(.*)", obj, re.MULTILINE)
    vertices = np.array([line.split()[:3] for line in lines], float)

    cut = {}
    for faces in by_corners.values():
        indices = np.array([re.findall(r" (\d+)", face[1]) for face in faces], np.int64) - 1
        for number in np.flatnonzero(are_concave(vertices, indices)):
            corners = np.array(faces[number][1].split())
            triangles = corners[triangles_within(vertices[indices[number]])]
            cut[faces[number].start()] = "\n".join("f " + " ".join(each) for each in triangles)
    return _POLYGON.sub(lambda face: cut.get(face.start(), face[0]), obj)
