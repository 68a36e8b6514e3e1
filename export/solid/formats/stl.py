"""Binary STL. It is one array, and importing a mesh library would double the time for a ring."""

import numpy as np

from mazesmith.core.meshes.triangles import Mesh

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])


def stl_bytes(mesh: Mesh) -> bytes:
    """Return a mesh as binary STL: a header of 80 bytes, the number of faces, and the faces."""
    facets = np.zeros(len(mesh.faces), _FACET)
    facets["corners"] = mesh.vertices[mesh.faces]
    facets["normal"] = mesh.unit_normals
    header = b"mazesmith, in mm".ljust(80)
    return header + len(facets).to_bytes(4, "little") + facets.tobytes()
