"""OBJ, GLB and PLY, written by trimesh. The first two have a named object for each body."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mazesmith.export.solid.bodies import Body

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
    import trimesh
    from trimesh.visual import TextureVisuals
    from trimesh.visual.material import PBRMaterial

    scene = trimesh.Scene()
    for body in bodies:
        mesh = trimesh.Trimesh(*body.mesh, process=False)
        colour = np.array(list(bytes.fromhex(body.paint[1:])))
        if kind == "glb":
            linear = [*(colour / 255) ** 2.2, 1.0]
            paint = PBRMaterial(
                body.name, baseColorFactor=linear, metallicFactor=0, roughnessFactor=0.5
            )
            mesh.visual = TextureVisuals(material=paint)
        elif kind == "ply":
            mesh.visual = trimesh.visual.ColorVisuals(mesh, face_colors=colour)
        transform = _TO_GLTF if kind == "glb" else None
        scene.add_geometry(mesh, body.name, body.name, transform=transform)
    data = scene.export(file_type=kind, **_SETTINGS[kind])
    return data.encode() if isinstance(data, str) else bytes(data)
