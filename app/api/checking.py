"""The function that reports on a mesh file."""

import os
from dataclasses import dataclass

from mazesmith.core.files.disk import read_bytes
from mazesmith.core.meshes.triangles import Mesh, as_read, together
from mazesmith.core.options import kinds
from mazesmith.core.options.common import OBJECT
from mazesmith.core.options.kinds import parse_option
from mazesmith.export.solid.mesh.soundness import survey


@dataclass(frozen=True)
class Report:
    """What `check` finds, in mm. A mesh that is not watertight has no genus and no volume."""

    sound: bool
    watertight: bool
    bodies: int
    genus: int | None
    triangles: int
    size: tuple[float, ...]
    volume: float | None
    overhang_area: float
    faults: tuple[str, ...]


def check(path: str | os.PathLike[str], *, object: str | int | None = None) -> Report:
    """Measure the mesh in an STL, 3MF, OBJ, PLY or GLB file, and say whether it is sound.

    `object` picks one of the objects in a 3MF, by its name or its number from 1.
    """
    from mazesmith.readers.meshes.read import read_meshes

    file = parse_option("path", kinds.FILE, path)
    chosen = None if object is None else parse_option("object", OBJECT.kind, object)
    bodies, is_indexed, *_ = read_meshes(read_bytes(file), str(file), chosen)
    whole = together([Mesh(*arrays) for arrays in bodies])
    if not is_indexed:
        whole = as_read(whole)
    found = survey(whole)
    if found.bodies > 1 and not found.faults:
        from mazesmith.export.solid.mesh.overlaps import shared_volume

        if shared := shared_volume(whole):
            found.faults.append(f"its bodies overlap by {shared:,.1f} mm³")
    return Report(
        sound=not found.faults,
        watertight=found.watertight,
        bodies=found.bodies,
        genus=found.genus,
        triangles=len(whole.faces),
        size=tuple(round(mm, 3) for mm in whole.size.tolist()),
        volume=round(whole.volume, 2) if found.watertight else None,
        overhang_area=round(whole.overhang(bed=float(whole.vertices[:, 2].min())), 2),
        faults=tuple(found.faults),
    )
