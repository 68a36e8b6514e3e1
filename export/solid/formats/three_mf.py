"""3MF, with named objects in mm. Colours are a `colorgroup`, which Bambu Studio and Orca read."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from itertools import groupby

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
    "</Types>"
)
_RELATIONS = (
    f'<Relationships xmlns="{_PACKAGE}/relationships"><Relationship Target="/3D/3dmodel.model" '
    f'Id="model" Type="{_SCHEMAS}/2013/01/3dmodel"/></Relationships>'
)


def three_mf_bytes(bodies: Sequence[Body]) -> bytes:
    entries = {
        "[Content_Types].xml": _TYPES,
        "_rels/.rels": _RELATIONS,
        "3D/3dmodel.model": "\n".join(_model(bodies)),
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in entries.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the bytes repeat
            entry.create_system = 0
            archive.writestr(entry, _HEAD + text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _model(bodies: Sequence[Body]) -> Iterator[str]:
    """The lines of the model's XML. Names need no escaping, as they are never the user's."""
    yield (
        f'<model unit="millimeter" xml:lang="en-US" xmlns="{_SCHEMAS}/core/2015/02" '
        f'xmlns:m="{_SCHEMAS}/material/2015/02">'
        '<metadata name="Application">mazesmith</metadata><resources>'
    )
    colours = [body.colour for body in bodies if body.colour]
    if colours:
        swatches = "".join(f'<m:color color="{colour.upper()}FF"/>' for colour in colours)
        yield f'<m:colorgroup id="1">{swatches}</m:colorgroup>'
    for index, body in enumerate(bodies):
        paint = f' pid="1" pindex="{index}"' if colours else ""
        yield f'<object id="{index + 2}" name="{body.name}" type="model"{paint}><mesh><vertices>'
        for x, y, z in body.mesh.vertices.tolist():
            yield f'<vertex x="{x:.9g}" y="{y:.9g}" z="{z:.9g}"/>'
        yield "</vertices><triangles>"
        for a, b, c in body.mesh.faces.tolist():
            yield f'<triangle v1="{a}" v2="{b}" v3="{c}"/>'
        yield "</triangles></mesh></object>"

    # The bodies of one part are components, which must keep their places.
    items = []
    for part, group in groupby(enumerate(bodies, start=2), key=lambda pair: pair[1].part):
        numbers = [number for number, _ in group]
        items.append(numbers[0] if len(numbers) == 1 else len(bodies) + numbers[0])
        if len(numbers) > 1:
            listed = "".join(f'<component objectid="{number}"/>' for number in numbers)
            yield f'<object id="{items[-1]}" name="{part}" type="model">'
            yield f"<components>{listed}</components></object>"
    yield "</resources><build>"
    yield from (f'<item objectid="{number}"/>' for number in items)
    yield "</build></model>"
