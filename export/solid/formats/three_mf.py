"""3MF, in mm, with one named object for each part.

A part in several colours is still one object, since slicers move objects apart and drop each to
the bed. Its bodies are runs of triangles. A `colorgroup` paints them for viewers, and a file in
PrusaSlicer's form gives each run its extruder.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise, starmap

from mazesmith.core.meshes.triangles import together
from mazesmith.export.solid.bodies import Body

_SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TYPES = (
    f'<Types xmlns="{_PACKAGE}/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" '
    'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>'
    '<Default Extension="config" ContentType="application/xml"/>'
    "</Types>"
)
_RELATIONS = (
    f'<Relationships xmlns="{_PACKAGE}/relationships"><Relationship Target="/3D/3dmodel.model" '
    f'Id="model" Type="{_SCHEMAS}/2013/01/3dmodel"/></Relationships>'
)
# Bambu Studio and OrcaSlicer read the extruders only if this names PrusaSlicer.
_APPLICATION_IN_COLOUR = "mazesmith, with extruders as PrusaSlicer lists them"

Objects = Mapping[int, Sequence[Body]]  # the bodies of each part, by its id


def three_mf_bytes(bodies: Sequence[Body]) -> bytes:
    """Names are mazesmith's own words, never the user's, so nothing is escaped."""
    objects = dict(enumerate((list(it) for _, it in groupby(bodies, lambda it: it.part)), start=2))
    colours = list(dict.fromkeys(body.colour for body in bodies if body.colour))
    entries = {
        "[Content_Types].xml": _TYPES,
        "_rels/.rels": _RELATIONS,
        "3D/3dmodel.model": "\n".join(_model(objects, colours)),
    }
    if colours:
        entries["Metadata/Slic3r_PE_model.config"] = "\n".join(_extruders(objects, colours))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in entries.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the bytes repeat
            entry.create_system = 0
            archive.writestr(entry, _HEAD + text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _model(objects: Objects, colours: Sequence[str | None]) -> Iterator[str]:
    yield (
        f'<model unit="millimeter" xml:lang="en-US" xmlns="{_SCHEMAS}/core/2015/02" '
        f'xmlns:m="{_SCHEMAS}/material/2015/02"><metadata name="Application">'
        f"{_APPLICATION_IN_COLOUR if colours else 'mazesmith'}</metadata><resources>"
    )
    if colours:
        swatches = "".join(f'<m:color color="{str(it).upper()}FF"/>' for it in colours)
        yield f'<m:colorgroup id="1">{swatches}</m:colorgroup>'

    def paint(body: Body, attribute: str) -> str:
        return f' pid="1" {attribute}="{colours.index(body.colour)}"' if colours else ""

    for number, bodies in objects.items():
        name, usual = bodies[0].part, paint(bodies[0], "pindex")
        yield f'<object id="{number}" name="{name}" type="model"{usual}><mesh><vertices>'
        whole = together([body.mesh for body in bodies])
        for x, y, z in whole.vertices.tolist():
            yield f'<vertex x="{x:.9g}" y="{y:.9g}" z="{z:.9g}"/>'
        yield "</vertices><triangles>"
        for body, run in _runs(bodies):
            own = paint(body, "p1")
            for a, b, c in whole.faces[run].tolist():
                yield f'<triangle v1="{a}" v2="{b}" v3="{c}"{own}/>'
        yield "</triangles></mesh></object>"
    yield "</resources><build>"
    yield from (f'<item objectid="{number}"/>' for number in objects)
    yield "</build></model>"


def _extruders(objects: Objects, colours: Sequence[str | None]) -> Iterator[str]:
    def settings(owner: str, name: str, body: Body) -> Iterator[str]:
        for key, value in (("name", name), ("extruder", colours.index(body.colour) + 1)):
            yield f'<metadata type="{owner}" key="{key}" value="{value}"/>'

    yield "<config>"
    for number, bodies in objects.items():
        yield f'<object id="{number}">'
        # A slicer takes the object's extruder where it has only one body.
        yield from settings("object", bodies[0].part, bodies[0])
        for body, run in _runs(bodies):
            yield f'<volume firstid="{run.start}" lastid="{run.stop - 1}">'
            yield from settings("volume", body.name, body)
            yield "</volume>"
        yield "</object>"
    yield "</config>"


def _runs(bodies: Sequence[Body]) -> Iterator[tuple[Body, slice]]:
    """Each body, with the place of its triangles in its object."""
    ends = accumulate((len(body.mesh.faces) for body in bodies), initial=0)
    return zip(bodies, starmap(slice, pairwise(ends)), strict=True)
