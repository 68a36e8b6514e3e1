"""An animation as a GIF.

Each layer is rasterised once, to a sprite. After the first frame, only the pixels of the sprites
that appear or disappear are painted again, and only those that change are written.
"""

import math
from collections import Counter
from collections.abc import Hashable

import numpy as np
from PIL import Image, ImageColor
from PIL.GifImagePlugin import getdata, getheader

from mazesmith.core.arrays import Flags, Ints
from mazesmith.export.drawing.formats.atlas import Sprite, sprites_of
from mazesmith.export.drawing.formats.svg import in_painting_order
from mazesmith.export.drawing.model import ALWAYS, HOLD_SECONDS, PAPER, Drawing, Layer, Picture

_PIXELS_PER_MM = 5.0  # a usual cell is 40 pixels across, within the next two limits
_SMALLEST_PICTURE = 500  # pixels on its longest side: a small maze is enlarged, to be seen
_LARGEST_PICTURE = 900  # pixels on its longest side: it fits a screen, and the file stays small
_SAMPLED_COLOURS = 96  # from each of two frames, which leaves room for the drawing's own
_ALIKE = 7  # of 255: Pillow can't tell nearer colours of a palette apart
_CLEAR = 255  # the palette's last entry
_KEEP = 1  # GIF's disposal method by which a frame is painted over the one before
_TRAILER = b";"


def gif_bytes(drawing: Drawing) -> bytes:
    """Write an animation as a GIF that loops.

    It is put together frame by frame, since Pillow's `save` would compare every pixel of every
    frame to find the changes that we know already.
    """
    canvas = _Canvas(drawing)
    finished = canvas.paint_whole(drawing.steps)
    opening = canvas.paint_whole(0)
    palette = _palette(canvas.colours, [finished, opening])
    first = opening.quantize(palette=palette, dither=Image.Dither.NONE)
    first.putpalette(bytes(palette.getpalette() or ()).ljust(3 * (_CLEAR + 1), b"\0"))
    on_screen = np.array(first).ravel()

    milliseconds = [round(1000 * drawing.step_seconds)] * drawing.steps + [1000 * HOLD_SECONDS]
    chunks, _ = getheader(first, info={"loop": 0})
    chunks += getdata(first, duration=milliseconds[0], disposal=_KEEP)
    for step, duration in enumerate(milliseconds[1:], start=1):
        repainted = canvas.advance_to(step)
        patch, corner = _patch(canvas, repainted, palette, on_screen)
        chunks += getdata(patch, corner, duration=duration, disposal=_KEEP, transparency=_CLEAR)
    return b"".join(chunks) + _TRAILER


class _Canvas:
    """The pixels of an animation at one of its steps."""

    def __init__(self, drawing: Drawing) -> None:
        longest = max(drawing.width, drawing.height)
        side = min(max(longest * _PIXELS_PER_MM, _SMALLEST_PICTURE), _LARGEST_PICTURE)
        in_pixels = drawing.scaled(side / longest)
        self.size = (round(in_pixels.width), round(in_pixels.height))
        self.rgb = np.empty((math.prod(self.size), 3), np.uint8)  # row after row
        self.paper = drawing.background or PAPER

        parts = [
            part
            for part in in_painting_order(in_pixels)
            if isinstance(part, Picture) or len(part.strokes)
        ]
        from_front = [part.colour for part in reversed(parts) if isinstance(part, Layer)]
        self.colours = [self.paper, *from_front]
        self._sprites = _shared_sprites(parts, self.size)
        self._boxes = np.array([sprite.box for sprite in self._sprites])
        spans = [part.shown if isinstance(part, Layer) else ALWAYS for part in parts]
        self._appears = np.array([first for first, _ in spans])
        self._disappears = np.array([np.inf if beyond is None else beyond for _, beyond in spans])

    def paint_whole(self, step: int) -> Image.Image:
        """Paint every pixel as it is at this step, and return the picture."""
        self._repaint(np.ones(len(self.rgb), np.bool_), self._shown_at(step))
        return Image.frombytes("RGB", self.size, self.rgb.tobytes())

    def advance_to(self, step: int) -> Ints:
        """Go on from the step before to this one, and return the pixels that were repainted."""
        is_shown = self._shown_at(step)
        is_toggled = is_shown != self._shown_at(step - 1)
        toggled = np.flatnonzero(is_toggled).tolist()
        # A sprite that one layer hides and the next shows again changes nothing.
        balance = Counter[int]()
        for index in toggled:
            balance[id(self._sprites[index])] += 1 if is_shown[index] else -1
        is_stale = np.zeros(len(self.rgb), np.bool_)
        for index in toggled:
            if balance[id(self._sprites[index])]:
                is_stale[self._sprites[index].pixels] = True
        self._repaint(is_stale, is_shown & self._overlapping(self._boxes[is_toggled]))
        return np.flatnonzero(is_stale)

    def _shown_at(self, step: int) -> Flags:
        """Tell for each sprite whether it shows at this step."""
        return np.asarray((self._appears <= step) & (step < self._disappears))

    def _overlapping(self, boxes: Ints) -> Flags:
        """Tell for each sprite whether its box overlaps any of these, which are (n, 2, 2)."""
        low, high = self._boxes[:, None, 0], self._boxes[:, None, 1]
        overlaps = np.all((low < boxes[:, 1]) & (high > boxes[:, 0]), axis=2)
        return np.asarray(np.any(overlaps, axis=1))

    def _repaint(self, is_stale: Flags, is_wanted: Flags) -> None:
        """Clear the stale pixels, and blend the wanted sprites over them from back to front."""
        whole_pixels = self.rgb.view("V3").ravel()  # three bytes as one item are quicker to set
        whole_pixels[is_stale] = bytes(ImageColor.getrgb(self.paper))
        for index in np.flatnonzero(is_wanted).tolist():
            sprite = self._sprites[index]
            due = np.flatnonzero(is_stale.take(sprite.pixels))
            if not len(due):
                continue
            pixels = sprite.pixels[due]
            under = self.rgb.take(pixels, axis=0)
            over = sprite.colours if sprite.colours.ndim == 1 else sprite.colours[due]
            blend = under + (over - under) * sprite.alpha.take(due, axis=0) + 0.5
            whole_pixels.put(pixels, blend.astype(np.uint8).view("V3"))


def _shared_sprites(parts: list[Layer | Picture], size: tuple[int, int]) -> list[Sprite]:
    """Return a sprite for each part. Many frames repeat a layer, and those share one sprite."""
    keys = [_appearance(part) for part in parts]
    distinct = dict(zip(keys, parts, strict=True))
    sprites = dict(zip(distinct, sprites_of(list(distinct.values()), size), strict=True))
    return [sprites[key] for key in keys]


def _appearance(part: Layer | Picture) -> Hashable:
    """Return a key that is equal for parts that look the same."""
    if isinstance(part, Picture):
        return id(part)
    points, curvature = part.strokes.points.tobytes(), part.strokes.curvature.tobytes()
    return points, curvature, part.colour, part.width, part.cap, part.filled


def _patch(
    canvas: _Canvas, repainted: Ints, palette: Image.Image, on_screen: Ints
) -> tuple[Image.Image, tuple[int, int]]:
    """Return a frame of the pixels that have changed, clear elsewhere, and its top left corner.

    `on_screen` has each pixel's entry in the palette so far, and is brought up to date.
    """
    row = Image.fromarray(canvas.rgb.take(repainted, axis=0)[None])
    entries = np.asarray(row.quantize(palette=palette, dither=Image.Dither.NONE))[0]
    is_changed = entries != on_screen[repainted]
    on_screen[repainted] = entries
    if not is_changed.any():
        return Image.new("P", (1, 1), _CLEAR), (0, 0)
    y, x = np.divmod(repainted[is_changed], canvas.size[0])
    patch = np.full((np.ptp(y) + 1, np.ptp(x) + 1), _CLEAR, np.uint8)
    patch[y - y.min(), x - x.min()] = entries[is_changed]
    return Image.fromarray(patch), (int(x.min()), int(y.min()))


def _palette(own_colours: list[str], frames: list[Image.Image]) -> Image.Image:
    """Choose a palette: the drawing's own colours exactly, then the blends in some frames."""
    candidates = [np.array(ImageColor.getrgb(colour)) for colour in dict.fromkeys(own_colours)]
    for frame in frames:
        sampled = frame.quantize(_SAMPLED_COLOURS, Image.Quantize.FASTOCTREE).getpalette()
        candidates.extend(np.reshape(sampled or [], (-1, 3)))
    kept = np.array(candidates[:1])
    for colour in candidates:
        if np.abs(kept - colour).max(axis=1).min() >= _ALIKE:
            kept = np.vstack((kept, colour))
    palette = Image.new("P", (1, 1))
    palette.putpalette(kept[:_CLEAR].ravel().tolist())
    return palette
