"""An animation as a GIF. After the first frame, only the pixels that change are painted again."""

import math
from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor
from PIL.GifImagePlugin import getdata, getheader

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.pictures.bitmaps import rasterised
from mazesmith.export.drawing.formats.stencils import stencil
from mazesmith.export.drawing.formats.svg import in_painting_order, svg_of_parts
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, PAPER, Drawing, Layer, Picture

_PIXELS_PER_MM = 5.0
_LONGEST_SIDE = (500, 900)  # pixels
_ALIKE = 7  # of 255: Pillow can't tell nearer colours of a palette apart
_CLEAR = 255  # the palette's last entry
_KEEP = 1  # a frame is painted over the one before


def gif_bytes(drawing: Drawing) -> bytes:
    stage = _Stage(drawing)
    palette = _palette(stage, [stage.picture(it) for it in (drawing.steps, 0)])
    first = stage.picture(0).quantize(palette=palette, dither=Image.Dither.NONE)
    first.putpalette(bytes(palette.getpalette() or ()).ljust(3 * (_CLEAR + 1), b"\0"))
    seen = np.array(first).ravel()
    durations = [round(1000 * drawing.step_seconds)] * drawing.steps + [1000 * HOLD_SECONDS]
    # Pillow's `save` would compare every pixel of every frame, and we know which have changed.
    chunks, _ = getheader(first, info={"loop": 0})
    chunks += getdata(first, duration=durations[0], disposal=_KEEP)
    for step, duration in enumerate(durations[1:], 1):
        patch, corner = _changes(stage, stage.paint(step, step - 1), palette, seen)
        chunks += getdata(patch, corner, duration=duration, disposal=_KEEP, transparency=_CLEAR)
    return b"".join((*chunks, b";"))


def _changes(
    stage: "_Stage", pixels: Ints, palette: Image.Image, seen: Ints
) -> tuple[Image.Image, tuple[int, int]]:
    """A patch with those of the pixels that differ from what is `seen` so far, and its corner."""
    row = Image.fromarray(stage.canvas.take(pixels, axis=0)[None])
    colours = np.asarray(row.quantize(palette=palette, dither=Image.Dither.NONE))[0]
    is_new = colours != seen[pixels]
    seen[pixels] = colours
    if not is_new.any():
        return Image.new("P", (1, 1), _CLEAR), (0, 0)
    y, x = np.divmod(pixels[is_new], stage.size[0])
    patch = np.full((np.ptp(y) + 1, np.ptp(x) + 1), _CLEAR, np.uint8)
    patch[y - y.min(), x - x.min()] = colours[is_new]
    return Image.fromarray(patch), (int(x.min()), int(y.min()))


class _Coat(NamedTuple):
    """What one part of the drawing paints."""

    pixels: Ints  # counted through the rows
    colours: Floats  # of each, or one for all
    cover: Floats  # (pixels, 1), from 0 to 1


class _Stage:
    """Boxes are (2, 2): the top left and bottom right corners, in pixels."""

    def __init__(self, drawing: Drawing) -> None:
        longest = max(drawing.width, drawing.height)
        self.zoom = float(np.clip(longest * _PIXELS_PER_MM, *_LONGEST_SIDE)) / longest
        self.size = round(drawing.width * self.zoom), round(drawing.height * self.zoom)
        self.paper = drawing.background or PAPER
        parts = [
            it for it in in_painting_order(drawing) if isinstance(it, Picture) or len(it.strokes)
        ]
        self.colours = [it.colour for it in parts if isinstance(it, Layer)]
        boxes = np.array([_bounds(it) for it in parts]) * self.zoom + [[-1], [2]]
        self.boxes = boxes.astype(int).clip(0, self.size)
        known: dict[object, _Coat] = {}  # many frames have a layer that is the same
        for part, box in zip(parts, self.boxes, strict=True):
            if _key(part) not in known:
                known[_key(part)] = self._coat(part, box)
        self.coats = [known[_key(it)] for it in parts]
        spans = (it.shown if isinstance(it, Layer) else (0, None) for it in parts)
        self.first, self.beyond = np.array([(a, np.inf if b is None else b) for a, b in spans]).T
        self.canvas = np.empty((math.prod(self.size), 3), np.uint8)

    def _shown(self, step: int) -> Flags:
        return np.asarray((self.first <= step) & (step < self.beyond))

    def picture(self, step: int) -> Image.Image:
        self.paint(step, None)
        return Image.frombytes("RGB", self.size, self.canvas.tobytes())

    def paint(self, step: int, before: int | None) -> Ints:
        """Returns the pixels painted. `before` is the step on the canvas, if any."""
        shown, is_stale = self._shown(step), np.full(len(self.canvas), before is None)
        if before is not None:
            changed = shown != self._shown(before)
            coats = [self.coats[it] for it in np.flatnonzero(changed).tolist()]
            balance = Counter(map(id, compress(coats, shown[changed])))
            balance.subtract(map(id, compress(coats, ~shown[changed])))
            for coat in coats:  # one that takes its own place changes nothing
                if balance[id(coat)]:
                    is_stale[coat.pixels] = True
            own, others = self.boxes[:, None], self.boxes[changed]
            shown &= (
                ((own[..., 0, :] < others[:, 1]) & (own[..., 1, :] > others[:, 0])).all(2).any(1)
            )
        whole = self.canvas.view("V3").ravel()  # a pixel as one item is quicker to set
        whole[is_stale] = bytes(ImageColor.getrgb(self.paper))
        for index in np.flatnonzero(shown).tolist():
            pixels, colours, cover = self.coats[index]
            if len(due := np.flatnonzero(is_stale.take(pixels))):
                under = self.canvas.take(at := pixels[due], axis=0)
                over = colours if colours.ndim == 1 else colours[due]
                blend = under + (over - under) * cover.take(due, axis=0) + 0.5
                whole.put(at, blend.astype(np.uint8).view("V3"))
        return np.flatnonzero(is_stale)

    def _coat(self, part: Layer | Picture, box: Ints) -> _Coat:
        (left, top), (width, height) = box[0], (box[1] - box[0]).clip(1)
        if isinstance(part, Layer) and part.shown != ALWAYS:
            picture, cover = None, np.asarray(stencil(part, self.zoom, box))
        else:
            view = [pixels / self.zoom for pixels in (left, top, width, height)]
            svg = svg_of_parts([part], view, (width, height))
            picture = np.asarray(rasterised(svg, "the animation", has_text=False))
            cover = picture[..., 3]
        cover = cover[: box[1, 1] - top, : box[1, 0] - left]
        y, x = np.divmod(np.flatnonzero(cover), max(cover.shape[1], 1))
        colours = (
            ImageColor.getrgb(part.colour)
            if isinstance(part, Layer)
            else np.asarray(picture)[y, x, :3]
        )
        pixels = ((y + top) * self.size[0] + x + left).astype(np.int32)
        return _Coat(pixels, np.asarray(colours, np.float32), cover[y, x, None] / np.float32(255))


def _key(part: Layer | Picture) -> object:
    if isinstance(part, Picture):
        return id(part)
    lines = (part.strokes.points.tobytes(), part.strokes.curvature.tobytes())
    return *lines, part.colour, part.width, part.cap, part.filled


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
    palette.putpalette(kept[:_CLEAR].ravel().tolist())
    return palette
