"""An animation as a GIF. After the first frame, only the patches that change are drawn again."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageColor

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.files.pictures import rasterised
from mazesmith.export.drawing.formats.stencils import stencil
from mazesmith.export.drawing.formats.svg import elements, in_painting_order
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, PAPER, Drawing, Layer, Picture

_PIXELS_PER_MM = 5.0
_LONGEST_SIDE = (500, 900)  # pixels
_APART = 60  # pixels between two patches that are worth drawing one by one
_ALIKE = 7  # of 255: Pillow can't tell nearer colours of a palette apart


def gif_bytes(drawing: Drawing) -> bytes:
    stage = _Stage(drawing)
    palette = _palette(stage, [stage.drawn(it, stage.whole) for it in (0, drawing.steps)])

    def indexed(step: int, box: Ints) -> Image.Image:
        return stage.drawn(step, box).quantize(palette=palette, dither=Image.Dither.NONE)

    frames = [indexed(0, stage.whole)]
    for step in range(1, drawing.steps + 1):
        frames.append(frames[-1].copy())
        for box in stage.changes(step):
            frames[-1].paste(indexed(step, box), tuple(box[0].tolist()))
    durations = [round(1000 * drawing.step_seconds)] * drawing.steps + [1000 * HOLD_SECONDS]
    frames[0].save(
        file := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=frames[1:],
        duration=durations,
        loop=0,
        optimize=True,
    )
    return file.getvalue()


class _Stage:
    """Boxes are (2, 2): the top left and bottom right corners, in pixels."""

    def __init__(self, drawing: Drawing) -> None:
        longest = max(drawing.width, drawing.height)
        self.zoom = float(np.clip(longest * _PIXELS_PER_MM, *_LONGEST_SIDE)) / longest
        self.whole = np.rint(
            [(0, 0), (drawing.width, drawing.height)] * np.array(self.zoom)
        ).astype(int)
        self.paper = drawing.background or PAPER
        parts = [
            it for it in in_painting_order(drawing) if isinstance(it, Picture) or len(it.strokes)
        ]
        self.colours = [it.colour for it in parts if isinstance(it, Layer)]
        self.parts, self.stencils = parts, dict[object, Image.Image]()
        self._painted = cache(self._paint)
        boxes = np.array([_bounds(it) for it in parts]) * self.zoom + [[-1], [2]]
        self.boxes = boxes.astype(int).clip(*self.whole)
        spans = (it.shown if isinstance(it, Layer) else (0, None) for it in parts)
        self.first, self.beyond = np.array([(a, np.inf if b is None else b) for a, b in spans]).T

    def _shown(self, step: int) -> Flags:
        return np.asarray((self.first <= step) & (step < self.beyond))

    def changes(self, step: int) -> list[Ints]:
        """Boxes side by side that hold all that differs from the step before."""
        boxes = self.boxes[self._shown(step) != self._shown(step - 1)]
        boxes = boxes[np.argsort(boxes[:, 0, 0])]
        is_apart = boxes[1:, 0, 0] > np.maximum.accumulate(boxes[:-1, 1, 0]) + _APART
        groups = (it for it in np.split(boxes, np.flatnonzero(is_apart) + 1) if len(it))
        return [np.array([it[:, 0].min(axis=0), it[:, 1].max(axis=0)]) for it in groups]

    def drawn(self, step: int, box: Ints) -> Image.Image:
        is_in = ((self.boxes[:, 0] < box[1]) & (self.boxes[:, 1] > box[0])).all(axis=1)
        patch = Image.new("RGB", tuple((box[1] - box[0]).clip(1).tolist()), self.paper)
        for index in np.flatnonzero(is_in & self._shown(step)).tolist():
            paint, mask = self._painted(index)
            patch.paste(paint, tuple((self.boxes[index, 0] - box[0]).tolist()), mask)
        return patch

    def _paint(self, index: int) -> tuple[str | Image.Image, Image.Image]:
        """A part's colour or picture, and its mask, within its own box."""
        part, box = self.parts[index], self.boxes[index]
        if isinstance(part, Layer) and part.shown != ALWAYS:
            shape = (part.strokes.points.tobytes(), part.width, part.cap, part.filled)
            if shape not in self.stencils:
                self.stencils[shape] = stencil(part, self.zoom, box)
            return part.colour, self.stencils[shape]
        (x, y), (width, height) = box[0], (box[1] - box[0]).clip(1)
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}" height="{height}">'
            f'<g transform="translate({-x} {-y}) scale({self.zoom})">'
            f"{''.join(it.tostring() for it in elements(part))}</g></svg>"
        )
        picture = rasterised(svg, "the animation", has_text=False)
        return picture, picture


def _bounds(part: Layer | Picture) -> Floats:
    if isinstance(part, Picture):
        return np.array([part.corner, np.add(part.corner, part.size)])
    strokes = part.strokes.flattened(0.05) if part.strokes.curvature.any() else part.strokes
    reach = (part.width or 0) * (2 if part.cap == "square" else 0.5)
    return np.array([strokes.points.min(axis=0) - reach, strokes.points.max(axis=0) + reach])


def _palette(stage: _Stage, samples: list[Image.Image]) -> Image.Image:
    """The drawing's own colours exactly, and then the blends and pictures in some frames."""
    own = [ImageColor.getrgb(it) for it in dict.fromkeys((stage.paper, *stage.colours[::-1]))]
    seen = (it.quantize(96, Image.Quantize.FASTOCTREE).getpalette() for it in samples)
    colours = np.vstack((own, *(np.reshape(it or [], (-1, 3)) for it in seen))).astype(int)
    kept = colours[:1]
    for colour in colours:
        if np.abs(kept - colour).max(axis=1).min() >= _ALIKE:
            kept = np.vstack((kept, colour))
    palette = Image.new("P", (1, 1))
    palette.putpalette(kept[:255].ravel().tolist())
    return palette
