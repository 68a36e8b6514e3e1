"""3MF, in mm, with one named object for each part.

A part in several colours is still one object, since slicers move objects apart and drop each to
the bed. So are parts that print in place. An object's bodies are runs of triangles. A `colorgroup`
paints them for viewers, and a file in PrusaSlicer's form gives each run its extruder.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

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

_COLOUR_GROUP_ID = 1
_FIRST_OBJECT_ID = 2  # objects and the colour group are numbered together

Objects = Mapping[int, Sequence[Body]]  # the bodies of each part, by its object's id
Palette = Sequence[str | None]  # each colour once; empty if the parts are not split by colour


def three_mf_bytes(bodies: Sequence[Body], is_one_print: bool) -> bytes:
    """Return the bodies as a 3MF file. Those of one part must be next to each other.

    Names are mazesmith's own words, never the user's, so nothing is escaped.
    """
    parts = [list(group) for _, group in groupby(bodies, key=lambda body: body.part)]
    if is_one_print:
        parts = [list(bodies)]
    objects = dict(enumerate(parts, start=_FIRST_OBJECT_ID))
    palette = list(dict.fromkeys(body.colour for body in bodies if body.colour))
    entries = {
        "[Content_Types].xml": _TYPES,
        "_rels/.rels": _RELATIONS,
        "3D/3dmodel.model": "\n".join(_model_lines(objects, palette)),
    }
    if palette:
        entries["Metadata/Slic3r_PE_model.config"] = "\n".join(_extruder_lines(objects, palette))
    return _zip_documents(entries)


def _zip_documents(entries: Mapping[str, str]) -> bytes:
    """Zip XML documents under their paths, into bytes that are the same on any day and system."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in entries.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system = 0
            archive.writestr(entry, _HEAD + text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _model_lines(objects: Objects, palette: Palette) -> Iterator[str]:
    """Yield the XML of the model: its colours, its objects, and the list of those to build."""
    application = _APPLICATION_IN_COLOUR if palette else "mazesmith"
    yield (
        f'<model unit="millimeter" xml:lang="en-US" xmlns="{_SCHEMAS}/core/2015/02" '
        f'xmlns:m="{_SCHEMAS}/material/2015/02"><metadata name="Application">'
        f"{application}</metadata><resources>"
    )
    if palette:
        swatches = "".join(f'<m:color color="{str(colour).upper()}FF"/>' for colour in palette)
        yield f'<m:colorgroup id="{_COLOUR_GROUP_ID}">{swatches}</m:colorgroup>'
    for object_id, bodies in objects.items():
        yield from _object_lines(object_id, bodies, palette)
    yield "</resources><build>"
    for object_id in objects:
        yield f'<item objectid="{object_id}"/>'
    yield "</build></model>"


def _object_lines(object_id: int, bodies: Sequence[Body], palette: Palette) -> Iterator[str]:
    """Yield the XML of one part: a single mesh, with each triangle in its body's colour."""

    def colour_attributes(body: Body, index_name: str) -> str:
        if not palette:
            return ""
        return f' pid="{_COLOUR_GROUP_ID}" {index_name}="{palette.index(body.colour)}"'

    name = bodies[0].part
    default_colour = colour_attributes(bodies[0], "pindex")
    yield f'<object id="{object_id}" name="{name}" type="model"{default_colour}><mesh><vertices>'
    whole = together([body.mesh for body in bodies])
    for x, y, z in whole.vertices.tolist():
        yield f'<vertex x="{x:.9g}" y="{y:.9g}" z="{z:.9g}"/>'  # nine digits hold any float32
    yield "</vertices><triangles>"
    for body, run in _triangle_runs(bodies):
        colour = colour_attributes(body, "p1")
        for a, b, c in whole.faces[run].tolist():
            yield f'<triangle v1="{a}" v2="{b}" v3="{c}"{colour}/>'
    yield "</triangles></mesh></object>"


def _extruder_lines(objects: Objects, palette: Palette) -> Iterator[str]:
    """Yield the XML that names each body for a slicer, and gives it its colour's extruder."""

    def settings(owner: str, name: str, body: Body) -> Iterator[str]:
        extruder = palette.index(body.colour) + 1
        yield f'<metadata type="{owner}" key="name" value="{name}"/>'
        yield f'<metadata type="{owner}" key="extruder" value="{extruder}"/>'

    yield "<config>"
    for object_id, bodies in objects.items():
        yield f'<object id="{object_id}">'
        # A slicer takes the object's extruder where it has only one body.
        yield from settings("object", bodies[0].part, bodies[0])
        for body, run in _triangle_runs(bodies):
            yield f'<volume firstid="{run.start}" lastid="{run.stop - 1}">'
            yield from settings("volume", body.name, body)
            yield "</volume>"
        yield "</object>"
    yield "</config>"


def _triangle_runs(bodies: Sequence[Body]) -> Iterator[tuple[Body, slice]]:
    """Yield each body of a part, with the place of its triangles among the part's."""
    start = 0
    for body in bodies:
        stop = start + len(body.mesh.faces)
        yield body, slice(start, stop)
        start = stop
