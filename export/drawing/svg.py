"""A drawing as SVG that cutters and editors read at true size.

Width and height are in mm with a matching viewBox. There are only paths with presentation
attributes: no styles, classes, transforms or clip paths.
"""

import io

import svgwrite

from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, STEP_SECONDS, Drawing, Layer
from mazesmith.export.drawing.path_data import number, path_data


def svg_bytes(drawing: Drawing) -> bytes:
    width, height = number(drawing.width), number(drawing.height)
    document = svgwrite.Drawing(
        size=(f"{width}mm", f"{height}mm"), viewBox=f"0 0 {width} {height}", debug=False
    )
    document.add(document.rect(size=(width, height), fill=drawing.background, id="background"))
    for layer in drawing.layers:
        for index, data in enumerate(path_data(layer.strokes)):
            name = f"{layer.name}-{index + 1}" if index else layer.name
            path = document.add(document.path(d=data, id=name, **_paint(layer)))
            if layer.shown != ALWAYS:
                # Programs that don't animate show the finished picture.
                path["visibility"] = "visible" if layer.shows_at(drawing.steps) else "hidden"
                path.add(document.animate("visibility", **_timing(layer, drawing.steps)))
    text = io.StringIO()
    document.write(text)
    return (text.getvalue() + "\n").encode()


def _paint(layer: Layer) -> dict[str, str]:
    if layer.width is None:
        return {"fill": layer.colour}
    return {
        "fill": layer.colour if layer.filled else "none",
        "stroke": layer.colour,
        "stroke_width": number(layer.width),
        "stroke_linecap": "square" if layer.sharp else "round",
        "stroke_linejoin": "miter" if layer.sharp else "round",
    }


def _timing(layer: Layer, steps: int) -> dict[str, str]:
    seconds = steps * STEP_SECONDS + HOLD_SECONDS
    changes = sorted({0, *(step for step in layer.shown if step is not None)})
    return {
        "values": ";".join("visible" if layer.shows_at(step) else "hidden" for step in changes),
        "keyTimes": ";".join(f"{step * STEP_SECONDS / seconds:.4f}" for step in changes),
        "calcMode": "discrete",
        "dur": f"{seconds:.2f}s",
        "repeatCount": "indefinite",
    }
