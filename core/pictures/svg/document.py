"""A user's SVG, and views of it."""

import xml.etree.ElementTree as ET
from functools import cached_property

import numpy as np
from PIL import Image

from mazesmith.core.arrays import Floats
from mazesmith.core.pictures.bitmaps import border_pixels, rasterised
from mazesmith.core.pictures.svg import shapes
from mazesmith.core.pictures.svg.parsing import NAMESPACE, page_size, parsed
from mazesmith.core.pictures.svg.text import typesetting

USUAL_SIDE = 1400  # pixels, where the caller asks for no size; it trades detail for time

# The search for what overhangs the page.
_GLANCE = 900  # pixels across the page and its surroundings
_SURROUNDINGS = (
    1,
    8,
)  # in sizes of the page, on each side. The second is tried if the first fills.
_SLACK = 2  # pixels, by which a drawing may overhang unnoticed
_NEAR_THE_EDGE = 0.03  # of the page: a drawing this near on both sides goes on across the edge
_NOT_PAPER = 24  # of 255, in any channel
_MOST_OF_THE_EDGE = 0.5  # a scene that covers more of the page's edge is cropped on purpose


class Svg:
    """A drawing that reads no other file and no URL. A box is its two corners: (2, 2)."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.root = parsed(text, name)
        self._fonts, self.notes = typesetting(self.root, name)
        self._paper: str | None = None  # the page's colour, which goes on behind what overhangs it
        self.page = page_size(self.root)
        if self.page is None:  # resvg then takes the bounds of what is drawn
            self.root.attrib.pop("width", None)
            self.root.attrib.pop("height", None)
        else:
            self.root.attrib.update(x="0", y="0", width=str(self.page[0]), height=str(self.page[1]))
        self.has_shapes = self.page is not None and shapes.is_small_enough(self.root)
        if self.has_shapes and "stroke" in text:
            shapes.thicken_hairlines(self.root)

    def whole(self, side: int = USUAL_SIDE) -> Image.Image:
        """Draw the page and all that overhangs it, `side` pixels long."""
        if self.box is None:
            return rasterised(ET.tostring(self.root, "unicode"), self.name, side, self._fonts)
        return self.view(self.box, side)

    def view(self, box: Floats, side: int = USUAL_SIDE) -> Image.Image:
        """Draw a box on the page, `side` pixels long."""
        return rasterised(self.framed(box, side), self.name, fonts=self._fonts)

    def framed(self, box: Floats, side: int) -> str:
        """Return an SVG of a box. The drawing is nested, so its percentages keep their meaning."""
        corner, size = box[0], box[1] - box[0]
        width, height = np.maximum(np.round(size * side / size.max()), 1)
        frame = ET.Element(
            f"{{{NAMESPACE}}}svg",
            width=str(width),
            height=str(height),
            viewBox=" ".join(map(str, (*corner, *size))),
            preserveAspectRatio="none",
        )
        if self._paper:
            sides = zip(("x", "y", "width", "height"), map(str, (*corner, *size)), strict=True)
            ET.SubElement(frame, f"{{{NAMESPACE}}}rect", dict(sides), fill=self._paper)
        frame.append(self.root)
        return ET.tostring(frame, "unicode")

    def box_of(self, pixels: tuple[int, int, int, int], size: tuple[int, int], pad: int) -> Floats:
        """Return the box for these bounds in a picture of the whole, with `pad` pixels about it."""
        assert self.box is not None
        shares = (np.reshape(pixels, (2, 2)) + np.array([[-pad], [pad]])) / size
        return np.asarray(self.box[0] + shares.clip(0, 1) * (self.box[1] - self.box[0]))

    @cached_property
    def box(self) -> Floats | None:
        """The page, enlarged to hold any drawing that overhangs it. None if there is no page."""
        if self.page is None:
            return None
        page = np.array([(0, 0), self.page])
        clipped = dict(self.root.attrib)
        self.root.set("style", f"{self.root.get('style', '')};overflow:visible".lstrip(";"))
        if (wider := self._with_overhang(page)) is not None:
            return wider
        self.root.attrib = clipped
        return page

    def _with_overhang(self, page: Floats) -> Floats | None:
        """Return the box round the page and what overhangs it, or None if the page will do."""
        box = paper = None
        for surroundings in _SURROUNDINGS:
            around = page + np.array([[-1], [1]]) * surroundings * page.max()
            pixels = np.asarray(self.view(around, _GLANCE), np.int16)
            pixel = float(np.ptp(around, axis=0).max()) / _GLANCE
            on_page = np.round((page - around[0]) / pixel).astype(int)
            if paper is None:
                paper = np.median(border_pixels(_within(pixels, on_page, -1)), axis=0)
            is_ink = pixels[..., 3] > 127
            if paper[3] > 127:
                is_ink &= np.abs(pixels - paper)[..., :3].max(axis=2) > _NOT_PAPER
            if box is None and not _overhangs(is_ink, on_page):
                return None
            found = np.argwhere(is_ink)[:, ::-1]
            if len(found):
                ink = around[0] + pixel * np.array([found.min(0) - _SLACK, found.max(0) + _SLACK])
                box = np.array([np.minimum(ink[0], page[0]), np.maximum(ink[1], page[1])])
            if not border_pixels(is_ink).any():
                break
        if paper is not None and paper[3] > 127:
            self._paper = "#" + bytes(paper[:3].astype(np.uint8)).hex()
        return box


def _overhangs(is_ink: np.ndarray, page: np.ndarray) -> bool:
    """Tell whether a drawing goes on beyond the page, as against lying in scraps beside it."""
    near = _SLACK + round(_NEAR_THE_EDGE * np.ptp(page, axis=0).max())

    def ink_within(margin: int) -> int:
        return int(np.count_nonzero(_within(is_ink, page, margin)))

    if not ink_within(0):
        return bool(is_ink.any())
    if border_pixels(_within(is_ink, page, _SLACK + 1)).mean() > _MOST_OF_THE_EDGE:
        return False
    return ink_within(near) > ink_within(_SLACK) and ink_within(0) > ink_within(-near)


def _within(pixels: np.ndarray, box: np.ndarray, margin: int) -> np.ndarray:
    """Return the pixels in a box and its margin: always at least one."""
    (left, top), (right, bottom) = box[0] - margin, box[1] + margin
    return pixels[top : max(bottom, top + 1), left : max(right, left + 1)]
