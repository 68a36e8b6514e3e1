"""OBJ and GLB, with a named object for each body."""

from collections.abc import Sequence

import numpy as np

from mazesmith.export.solid.bodies import Body

# glTF is in metres, with y up.
_TO_GLTF = np.array([[1e-3, 0, 0, 0], [0, 0, 1e-3, 0], [0, -1e-3, 0, 0], [0, 0, 0, 1]])
PLAIN = "#e0b24a"  # for a body that has no colour


def obj_bytes(bodies: Sequence[Body]) -> bytes:
    lines, first = ["# mazesmith, in mm"], 1
    for body in bodies:
        lines.append(f"o {body.name}")
        lines += [f"v {x:.9g} {y:.9g} {z:.9g}" for x, y, z in body.mesh.vertices.tolist()]
        lines += [f"f {a} {b} {c}" for a, b, c in (body.mesh.faces + first).tolist()]
        first += len(body.mesh.vertices)
    return "\n".join([*lines, ""]).encode()


def glb_bytes(bodies: Sequence[Body]) -> bytes:
    import trimesh
    from trimesh.visual import TextureVisuals
    from trimesh.visual.material import PBRMaterial

    scene = trimesh.Scene()
    for body in bodies:
        linear = (np.array(list(bytes.fromhex((body.colour or PLAIN)[1:]))) / 255) ** 2.2
        paint = PBRMaterial(
            body.name, baseColorFactor=[*linear, 1.0], metallicFactor=0, roughnessFactor=0.5
        )
        mesh = trimesh.Trimesh(*body.mesh, process=False, visual=TextureVisuals(material=paint))
        scene.add_geometry(mesh, body.name, body.name, transform=_TO_GLTF)
    return bytes(scene.export(file_type="glb", include_normals=False))
