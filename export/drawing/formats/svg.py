"""A drawing as SVG that cutters and editors read at true size.

Width and height are in mm with a matching viewBox. There are only paths with presentation
attributes: no styles, classes, transforms or clip paths. Words are outlines.
"""

import base64
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from mazesmith.export.drawing.formats.path_data import number, path_data
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, Drawing, Layer, Picture

_ROOT = {
    "baseProfile": "full",
    "version": "1.1",
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:ev": "http://www.w3.org/2001/xml-events",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
}


def svg_bytes(drawing: Drawing, pixels: tuple[int, int] | None = None) -> bytes:
    width, height = number(drawing.width), number(drawing.height)
    document = root(f"0 0 {width} {height}", pixels or (f"{width}mm", f"{height}mm"))
    if drawing.title:
        SubElement(document, "title").text = drawing.title
    SubElement(document, "defs")
    if drawing.background:
        box = {"x": "0", "y": "0", "width": width, "height": height}
        SubElement(document, "rect", box, fill=drawing.background, id="background")
    pens: dict[str, Element] = {}
    for layer in in_painting_order(drawing):
        if isinstance(layer, Picture):
            document.extend(elements(layer))
            continue
        if drawing.has_pen_layers and len(layer.strokes) and layer.colour not in pens:
            pens[layer.colour] = _pen_layer(document, len(pens) + 1, layer.name)
        for path in elements(layer):
            pens.get(layer.colour, document).append(path)
            if layer.shown != ALWAYS:
                # Programs that don't animate show the finished picture.
                path.set("visibility", "visible" if layer.shows_at(drawing.steps) else "hidden")
                SubElement(path, "animate", _timing(layer, drawing), attributeName="visibility")
    if pixels:  # stretched by under a pixel, so that no edge is left half clear
        document.set("preserveAspectRatio", "none")
    return f'<?xml version="1.0" encoding="utf-8" ?>\n{as_text(document)}\n'.encode()


def root(view_box: str, size: tuple[object, object]) -> Element:
    return Element("svg", _ROOT, viewBox=view_box, width=str(size[0]), height=str(size[1]))


def as_text(document: Element) -> str:
    """With sorted attributes, so that a file's bytes don't follow the order of this code."""
    for element in document.iter():
        element.attrib = dict(sorted(element.items()))
    return tostring(document, "unicode")


def in_painting_order(drawing: Drawing) -> list[Layer | Picture]:
    return [*drawing.in_order(), *(label.outlines() for label in drawing.labels)]


def elements(part: Layer | Picture) -> Iterator[Element]:
    if isinstance(part, Picture):
        link = f"data:image/png;base64,{base64.b64encode(part.png).decode()}"
        x, y, width, height = map(number, (*part.corner, *part.size))
        yield Element("image", {"xlink:href": link}, x=x, y=y, width=width, height=height)
        return
    for index, data in enumerate(path_data(part.strokes)):
        name = f"{part.name}-{index + 1}" if index else part.name
        yield Element("path", _paint(part), d=data, id=name)


def _pen_layer(document: Element, pen: int, name: str) -> Element:
    """Plotting programs take the number at the head of a layer's name as its pen."""
    document.set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
    marks = {"inkscape:groupmode": "layer", "inkscape:label": f"{pen} {name}"}
    return SubElement(document, "g", marks, id=f"pen-{pen}")


def _paint(layer: Layer) -> dict[str, str]:
    if layer.width is None:
        return {"fill": layer.colour}
    return {
        "fill": layer.colour if layer.filled else "none",
        "stroke": layer.colour,
        "stroke-width": number(layer.width),
        "stroke-linecap": layer.cap,
        "stroke-linejoin": "miter" if layer.cap == "square" else "round",
    }


def _timing(layer: Layer, drawing: Drawing) -> dict[str, str]:
    seconds = drawing.steps * drawing.step_seconds + HOLD_SECONDS
    changes = sorted({0, *(step for step in layer.shown if step is not None)})
    return {
        "values": ";".join("visible" if layer.shows_at(step) else "hidden" for step in changes),
        "keyTimes": ";".join(f"{step * drawing.step_seconds / seconds:.5f}" for step in changes),
        "calcMode": "discrete",
        "dur": f"{seconds:.2f}s",
        "repeatCount": "indefinite",
    }
