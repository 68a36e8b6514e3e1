"""A drawing as SVG that cutters and editors read at true size.

Width and height are in mm with a matching viewBox. There are only paths with presentation
attributes: no styles, classes, transforms or clip paths. Words are outlines.

This is the one module that uses svgwrite, so import it only where an SVG is needed. Its
validation is off (`debug=False`): that would parse all the path data again, and it refuses
Inkscape's attributes.
"""

import base64
import io
from typing import Any

import svgwrite

from mazesmith.export.drawing.formats.path_data import number, path_data
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, Drawing, Layer, Picture

_INKSCAPE_NAMESPACE = "http://www.inkscape.org/namespaces/inkscape"


def svg_bytes(drawing: Drawing, pixels: tuple[int, int] | None = None) -> bytes:
    """Write a drawing as an SVG file, at true size or at a size in `pixels`."""
    document = _blank_document(drawing, pixels)
    pen_groups: dict[str, Any] = {}  # by colour
    for part in in_painting_order(drawing):
        if isinstance(part, Picture):
            document.add(_image(document, part))
            continue
        if drawing.has_pen_layers and len(part.strokes) and part.colour not in pen_groups:
            pen_groups[part.colour] = _add_pen_group(document, len(pen_groups) + 1, part.name)
        parent = pen_groups.get(part.colour, document)
        for path in _paths(document, part):
            if part.shown != ALWAYS:
                _animate(document, path, part, drawing)
            parent.add(path)
    text = io.StringIO()
    document.write(text)
    return (text.getvalue() + "\n").encode()


def in_painting_order(drawing: Drawing) -> list[Layer | Picture]:
    """Return all the parts of a drawing from the back to the front, with labels as outlines."""
    return [*drawing.in_order(), *(label.outlines() for label in drawing.labels)]


def _blank_document(drawing: Drawing, pixels: tuple[int, int] | None) -> Any:
    """Start a document with the drawing's size, title and background."""
    width, height = number(drawing.width), number(drawing.height)
    size = pixels or (f"{width}mm", f"{height}mm")
    document = svgwrite.Drawing(size=size, viewBox=f"0 0 {width} {height}", debug=False)
    if pixels:
        document.stretch()  # by under a pixel, so that no edge is left half clear
    if drawing.title:
        document.set_desc(title=drawing.title)
    if drawing.background:
        document.add(document.rect(size=(width, height), fill=drawing.background, id="background"))
    return document


def _image(document: Any, picture: Picture) -> Any:
    """Return an <image> that embeds the picture."""
    link = f"data:image/png;base64,{base64.b64encode(picture.png).decode()}"
    corner = [number(mm) for mm in picture.corner]
    size = [number(mm) for mm in picture.size]
    return document.image(link, insert=corner, size=size)


def _paths(document: Any, layer: Layer) -> list[Any]:
    """Return a layer's <path>, or several if it is very large, or none if it is empty."""
    paths = []
    for index, data in enumerate(path_data(layer.strokes)):
        name = f"{layer.name}-{index + 1}" if index else layer.name
        paths.append(document.path(d=data, id=name, **_paint(layer)))
    return paths


def _paint(layer: Layer) -> dict[str, str]:
    """Return the presentation attributes of a layer."""
    if layer.width is None:
        return {"fill": layer.colour}
    return {
        "fill": layer.colour if layer.filled else "none",
        "stroke": layer.colour,
        "stroke-width": number(layer.width),
        "stroke-linecap": layer.cap,
        "stroke-linejoin": "miter" if layer.cap == "square" else "round",
    }


def _add_pen_group(document: Any, pen: int, name: str) -> Any:
    """Add an Inkscape layer for one pen, and return it.

    Plotting programs take the number at the head of a layer's name as its pen.
    """
    document["xmlns:inkscape"] = _INKSCAPE_NAMESPACE
    group = document.add(document.g(id=f"pen-{pen}"))
    group["inkscape:groupmode"] = "layer"
    group["inkscape:label"] = f"{pen} {name}"
    return group


def _animate(document: Any, path: Any, layer: Layer, drawing: Drawing) -> None:
    """Make a path appear and disappear at its layer's steps, in an endless loop."""

    def visibility(step: int) -> str:
        return "visible" if layer.shows_at(step) else "hidden"

    # Programs that don't animate show the finished picture.
    path["visibility"] = visibility(drawing.steps)
    seconds = drawing.steps * drawing.step_seconds + HOLD_SECONDS
    changes = sorted({0, *(step for step in layer.shown if step is not None)})
    animation = document.animate(
        "visibility",
        values=";".join(visibility(step) for step in changes),
        keyTimes=";".join(f"{step * drawing.step_seconds / seconds:.5f}" for step in changes),
        calcMode="discrete",
        dur=f"{seconds:.2f}s",
        repeatCount="indefinite",
    )
    path.add(animation)
