"""OBJ, GLB and PLY, written by trimesh. The first two have a named object for each body."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from mazesmith.export.solid.bodies import Body

if TYPE_CHECKING:
    from trimesh import Trimesh

_GAMMA = 2.2  # near enough to sRGB's curve; glTF's colours are linear
_ROUGHNESS = 0.5  # halfway from a mirror to matt, as of plastic
# glTF is in metres, with y up.
_TO_GLTF = np.array([[1e-3, 0, 0, 0], [0, 0, 1e-3, 0], [0, -1e-3, 0, 0], [0, 0, 0, 1]])
_SETTINGS: dict[str, dict[str, Any]] = {
    "obj": {
        "include_normals": False,
        "include_color": False,
        "header": "mazesmith, in mm",
        "digits": 10,
    },
    "glb": {"include_normals": False},
    "ply": {},
}


def scene_bytes(bodies: Sequence[Body], kind: str) -> bytes:
    """Return the bodies as a file of this kind: "obj", "glb" or "ply"."""
    from trimesh import Scene

    transform = _TO_GLTF if kind == "glb" else None
    scene = Scene()
    for body in bodies:
        mesh = _to_trimesh(body, kind)
        scene.add_geometry(mesh, node_name=body.name, geom_name=body.name, transform=transform)
    data = scene.export(file_type=kind, **_SETTINGS[kind])
    return data.encode() if isinstance(data, str) else bytes(data)


def _to_trimesh(body: Body, kind: str) -> "Trimesh":
    """Convert a body, and paint it in the way that this kind of file can hold. OBJ has none."""
    from trimesh import Trimesh
    from trimesh.visual import ColorVisuals, TextureVisuals
    from trimesh.visual.material import PBRMaterial

    mesh = Trimesh(body.mesh.vertices, body.mesh.faces, process=False)
    rgb = np.array(body.rgb)
    if kind == "glb":
        linear = (rgb / 255) ** _GAMMA
        material = PBRMaterial(
            body.name, baseColorFactor=[*linear, 1.0], metallicFactor=0, roughnessFactor=_ROUGHNESS
        )
        mesh.visual = TextureVisuals(material=material)
    elif kind == "ply":
        mesh.visual = ColorVisuals(mesh, face_colors=rgb)
    return mesh
