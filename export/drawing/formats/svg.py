"""A drawing as SVG that cutters and editors read at true size.

Width and height are in mm with a matching viewBox. There are only paths with presentation
attributes: no styles, classes, transforms or clip paths. Words are outlines.
"""

import base64
import io
from collections.abc import Iterator
from typing import Any

import svgwrite

from mazesmith.export.drawing.formats.path_data import number, path_data
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, Drawing, Layer, Picture


def svg_bytes(drawing: Drawing, pixels: tuple[int, int] | None = None) -> bytes:
    width, height = number(drawing.width), number(drawing.height)
    document = svgwrite.Drawing(
        size=pixels or (f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    if pixels:
        document.stretch()  # by under a pixel, so that no edge is left half clear
    if drawing.title:
        document.set_desc(title=drawing.title)
    if drawing.background:
        document.add(document.rect(size=(width, height), fill=drawing.background, id="background"))
    pens: dict[str, Any] = {}
    for layer in in_painting_order(drawing):
        if isinstance(layer, Picture):
            document.add(*elements(layer))
            continue
        if drawing.has_pen_layers and len(layer.strokes) and layer.colour not in pens:
            pens[layer.colour] = _pen_layer(document, len(pens) + 1, layer.name)
        for path in elements(layer):
            pens.get(layer.colour, document).add(path)
            if layer.shown != ALWAYS:
                # Programs that don't animate show the finished picture.
                path["visibility"] = "visible" if layer.shows_at(drawing.steps) else "hidden"
                path.add(document.animate("visibility", **_timing(layer, drawing)))
    text = io.StringIO()
    document.write(text)
    return (text.getvalue() + "\n").encode()


def in_painting_order(drawing: Drawing) -> list[Layer | Picture]:
    return [*drawing.in_order(), *(label.outlines() for label in drawing.labels)]


def elements(part: Layer | Picture) -> Iterator[Any]:
    if isinstance(part, Picture):
        link = f"data:image/png;base64,{base64.b64encode(part.png).decode()}"
        corner, size = (tuple(map(number, pair)) for pair in (part.corner, part.size))
        yield svgwrite.image.Image(link, corner, size, debug=False)
        return
    for index, data in enumerate(path_data(part.strokes)):
        name = f"{part.name}-{index + 1}" if index else part.name
        yield svgwrite.path.Path(d=data, id=name, debug=False, **_paint(part))


def _pen_layer(document: Any, pen: int, name: str) -> Any:
    """Plotting programs take the number at the head of a layer's name as its pen."""
    document["xmlns:inkscape"] = "http://www.inkscape.org/namespaces/inkscape"
    group = document.add(document.g(id=f"pen-{pen}"))
    group.update({"inkscape:groupmode": "layer", "inkscape:label": f"{pen} {name}"})
    return group


def _paint(layer: Layer) -> dict[str, str]:
    if layer.width is None:
        return {"fill": layer.colour}
    return {
        "fill": layer.colour if layer.filled else "none",
        "stroke": layer.colour,
        "stroke_width": number(layer.width),
        "stroke_linecap": layer.cap,
        "stroke_linejoin": "miter" if layer.cap == "square" else "round",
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
