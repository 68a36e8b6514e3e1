"""Telling ink from paper, in any light and colour, at a scale that suits the maze."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage
from skimage.filters import threshold_otsu

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.filters import (
    Field,
    Pieces,
    depth,
    floor_merits,
    grown,
    sealed,
    usual_width,
    without_specks,
)
from mazesmith.readers.pictures.page import page_in

_FIRST_LOOK, _USUAL_PIXELS, _MOST_PIXELS = 1_500_000, 4_000_000, 16_000_000
_NARROWEST = 7
_PASSAGE = (15, 24)  # pixels across, at which a maze is worked on
_FAINTEST = 0.14  # of the walls' darkness
_DEEPEST_SHADOW = 0.5


def lightness_of_lines(picture: Image.Image) -> float:
    """Above 0 if its thin lines are light, below 0 if they are dark, and near 0 for even blocks."""
    grey = np.asarray(_fitted(picture.convert("L"), _FIRST_LOOK), np.float32)
    detail = grey - ndimage.uniform_filter(grey, max(5, min(grey.shape) // 12))
    return float(np.mean(detail**3) / (np.mean(detail**2) ** 1.5 + 1e-9))


@dataclass(frozen=True, eq=False)
class Scan:
    """A picture with dark walls. Lengths are in its own pixels."""

    picture: Image.Image
    scale: Floats  # its pixels to one of the user's picture, across and down
    wall: float  # the usual widths
    passage: float
    is_inverted: bool
    page: Image.Image | None  # a mask, if something else lies round it
    strength: float = 0.0  # the darkness of the walls, once it is known
    hue: Floats | None = None  # their colour, as a unit vector from the paper's

    @classmethod
    def of(cls, picture: Image.Image, is_inverted: bool) -> "Scan":
        """Look once to measure the maze, and again at the scale that suits it."""
        picture = ImageOps.invert(picture) if is_inverted else picture
        small = _fitted(picture, _FIRST_LOOK)
        page = page_in(small)
        scale, side = np.divide(small.size, picture.size), min(small.size)
        first = cls(small, scale, 2, max(side / 30, 9), is_inverted, page)._measured()
        if first.passage < 2 and small.size == picture.size:  # too fine to be worth enlarging
            return first
        wanted = max(np.clip(first.passage, *_PASSAGE) / first.passage, min(1, 2.5 / first.wall))
        usual, most = (
            math.sqrt(it / math.prod(picture.size)) for it in (_USUAL_PIXELS, _MOST_PIXELS)
        )
        zoom = min(wanted * scale[0], max(usual, _NARROWEST * scale[0] / first.passage), most, 8)
        if zoom > 0.85:  # whole steps keep edges sharp
            zoom = math.ceil(zoom - 0.15) if zoom < usual - 0.85 else round(zoom)
        size = tuple(max(1, round(it * zoom)) for it in picture.size)
        working = picture.resize((size[0], size[1]), Image.Resampling.BILINEAR)
        widths = first.wall * zoom / scale[0], first.passage * zoom / scale[0]
        return cls(working, np.divide(size, picture.size), *widths, is_inverted, page)._measured()

    def _measured(self) -> "Scan":
        pieces = Pieces(self.solid | self._faint_lines)
        if not pieces.count:
            return self
        weights = pieces.outlines * ~self.decoys(pieces)
        main = int(weights.argmax()) or int(pieces.outlines.argmax()) or 1
        box, own = pieces.boxes[main], pieces.cut_out(main)
        strength = float(np.percentile(self._darkness[box][own], 80))
        core = own & (self._darkness[box] > 0.6 * strength)
        hue = np.median(self._colours[box][core], axis=0) if core.any() else np.ones(3)
        faintest = max(0.25 * strength, self.noise * self._strength)
        ink = (self._darkness > 0.5 * strength) | (self._ridges > faintest)
        ink = sealed(without_specks(ink, 6 * self.wall))
        alike = pieces.corners[weights > 0.4 * weights[main]].reshape(-1, 2)
        if len(alike) > 24:  # no stroke meets another, so one says nothing of the passages
            (left, top), (right, bottom) = alike.min(axis=0), alike.max(axis=0)
            passage = usual_width(~ink, np.s_[top:bottom, left:right])
        else:
            passage = _passage_width(ink, box)
        ink = ~without_specks(~ink, 0.03 * passage**2, by_corners=False)
        measured = replace(
            self,
            wall=usual_width(ink & (pieces.labels == main), box),
            passage=passage,
            strength=max(strength, 1e-3),
            hue=hue / (np.linalg.norm(hue) + 1e-9),
        )
        measured.__dict__.update(_colours=self._colours, _darkness=self._darkness)
        return measured

    def decoys(self, pieces: Pieces) -> Flags:
        """Frames that hold much more line than they have, and the table about a page."""
        low, high = pieces.corners[:, 0], pieces.corners[:, 1]
        is_decoy = np.zeros(pieces.count + 1, np.bool_)
        for piece in filter(None, np.argsort(-pieces.spans)[:12].tolist()):
            if pieces.outlines[piece] < 4.6 * (high[piece] - low[piece]).sum():
                own = pieces.cut_out(piece)
                held = pieces.labels[pieces.boxes[piece]][ndimage.binary_fill_holes(own) & ~own]
                held = np.flatnonzero(np.bincount(held))
                held = held[pieces.spans[held] > 0.25 * pieces.spans[piece]]
                is_decoy[piece] = pieces.outlines[held].sum() > 0.7 * pieces.outlines[piece]
        size = np.array(self.picture.size)
        is_cut = (low == 0).any(axis=1) | (high == size).any(axis=1)
        is_central = ((low < size / 2) & (high > size / 2)).all(axis=1)
        if self.is_photograph and (is_central & ~is_cut & (pieces.spans > 0.3 * size.min())).any():
            is_decoy |= is_cut
        return is_decoy

    @cached_property
    def _paper(self) -> Field:
        """The colour that the paper has at each place, on a coarse grid."""
        step = max(1, round(self.passage / 6))
        colours = ndimage.uniform_filter(
            np.asarray(self.picture.reduce(step), np.float32), (3, 3, 1)
        )
        window = round(max(3 * self.passage, 4 * self.wall) / step) | 1
        lightest = np.maximum(colours, np.asarray(self.picture.reduce(step)) - 12.0)
        paper = ndimage.grey_closing(lightest, (window, window, 1))
        on_page = (
            paper[np.asarray(self.page.resize(paper.shape[1::-1]))]
            if self.page
            else paper.reshape(-1, 3)
        )
        best = np.percentile(on_page, 90, axis=0)
        paper = np.maximum(paper, np.maximum(_DEEPEST_SHADOW * best, 1))
        if np.mean(np.abs(on_page - best).max(axis=1) < 4) > 0.6:
            return np.asarray(np.maximum(best, 1)[None, None], np.float32)
        return np.asarray(paper, np.float32)

    @property
    def is_photograph(self) -> bool:
        return self._paper.size > 3

    @cached_property
    def _colours(self) -> Field:
        """The share of red, green and blue that the ink takes from the paper."""
        paper = self._paper
        if self.is_photograph:
            coarse = Image.fromarray(paper.astype(np.uint8))
            paper = np.asarray(coarse.resize(self.picture.size, Image.Resampling.BILINEAR))
        colours = 1 - np.asarray(self.picture, np.float32) / np.maximum(paper, 1)
        if self.page:
            colours *= np.asarray(self.page.resize(self.picture.size))[..., None]
        return np.asarray(colours)

    @cached_property
    def _darkness(self) -> Field:
        return np.asarray(self._colours @ np.full(3, 1 / 3, np.float32))

    @cached_property
    def darkness(self) -> Field:
        """0 for paper and 1 for a usual wall."""
        return np.asarray(self._darkness / self._strength)

    @cached_property
    def _strength(self) -> float:
        dark = self._darkness[::2, ::2].clip(0)
        if self.strength or np.ptp(dark) < 0.03:
            return self.strength or 1.0
        return max(float(np.percentile(dark[dark >= threshold_otsu(dark.ravel())], 80)), 0.03)

    @cached_property
    def _ridges(self) -> Field:
        """How much darker each pixel is than what lies just to either side of it."""
        side = max(3, round(min(1.5 * self.wall + 2, 0.5 * self.passage))) | 1
        smooth = ndimage.uniform_filter(self._darkness, 3) if side > 5 else self._darkness
        return np.asarray(ndimage.white_tophat(smooth, side))

    @cached_property
    def noise(self) -> float:
        """The darkness that a speck of the paper may have, as a share of the walls'."""
        blank = self._ridges[::2, ::2][self.darkness[::2, ::2] < 0.3]
        return 4.5 * float(np.median(blank)) / self._strength if len(blank) else 0.0

    @cached_property
    def solid(self) -> Flags:
        return self.darkness > 0.55

    @cached_property
    def _faint_lines(self) -> Flags:
        return self._ridges > max(_FAINTEST, self.noise) * self._strength

    @cached_property
    def coloured(self) -> Flags:
        """Whatever has another colour than the walls."""
        hue = np.ones(3) / math.sqrt(3) if self.hue is None else self.hue
        whole = np.einsum("ijk,ijk->ij", self._colours, self._colours)
        other = whole - (self._colours @ hue.astype(np.float32)) ** 2
        return without_specks((other > 0.2**2) & (other > 0.2**2 * whole), 0.03 * self.passage**2)

    @cached_property
    def blots(self) -> Flags:
        """Coloured areas that are too broad to be walls: marks, and tints of the floor."""
        radius = max(min(1.2 * self.wall, 0.3 * self.passage), 0.16 * self.passage)
        if not self.coloured.any():
            return self.coloured
        if not (cores := depth(self.coloured) > radius).any():
            return self._signs
        blots = Pieces(self.coloured & grown(cores, radius + 1))
        is_small = blots.spans < 3 * self.passage
        # Among thick walls of many colours, a few small blots may still be marks.
        is_thin = self.wall < 0.45 * self.passage
        return blots.only(is_thin | (is_small & (blots.count <= 4))) | self._signs

    @cached_property
    def _signs(self) -> Flags:
        """A few small coloured things that are no strokes of wall: letters, stars and dots."""
        pieces = Pieces(self.coloured)
        sides = np.ptp(pieces.corners, axis=1) / self.passage
        is_sign = (sides.min(axis=1) > 0.25) & (sides.max(axis=1) < 1)
        is_sign &= pieces.counts(grown(self._without(self.solid, self.coloured), 2)) == 0
        return pieces.only(is_sign & (is_sign.sum() <= 6))

    def colour_at(self, points: Floats) -> Floats:
        """The mean red, green and blue from 0 to 1, as the user sees them."""
        x, y = np.rint(points).astype(np.intp).T
        colour = np.asarray(self.picture)[y, x].mean(axis=0) / 255
        return np.asarray(1 - colour if self.is_inverted else colour)

    def every_line(self) -> Flags:
        """All that could be a wall, however faint. A coloured line that touches none is a trail."""
        ink = self.solid | self._faint_lines
        if self.coloured.any():
            ink = self._without(ink, self.blots)
            lines, walls = (
                Pieces(self.coloured & ~self.blots),
                Pieces(self._without(ink, self.coloured)),
            )
            long = walls.only(walls.spans > 2 * self.passage) & (self.darkness > 0.4)
            touching = lines.counts(grown(long, 3)) > 0
            # Where some walls are coloured, others may meet only short ones, or each other.
            if touching.sum() > 1:
                short = walls.only(walls.spans > 0.7 * self.passage) & (self.darkness > 0.4)
                touching |= lines.counts(grown(short, 3)) > 0
            if lines.sizes[touching].sum() > 0.5 * walls.sizes.sum() or not long.any():
                touching |= lines.sizes > 0
            ink = self._without(ink, lines.only(~touching)) | lines.only(touching)
        return self._tidied(ink)

    def bold_lines(self) -> Flags:
        """Without faint lines, hairlines and colours, such as those of squared paper."""
        darkness = ndimage.gaussian_filter(self.darkness, 0.25 * self.wall)
        return self._tidied(self._without(darkness > 0.45, self.coloured))

    def _without(self, ink: Flags, colour: Flags) -> Flags:
        """Its pale fringe goes with it."""
        return np.asarray(ink & ~(grown(colour, 2) & (colour | (self.darkness < 0.6))))

    def _tidied(self, ink: Flags) -> Flags:
        pieces = Pieces(ink)
        is_firm = (pieces.counts(self.solid) > 0) & (pieces.sizes > 0.012 * self.passage**2)
        ink = sealed(pieces.only(is_firm | (pieces.spans > 0.6 * self.passage)))
        return ~without_specks(~ink, 0.03 * self.passage**2, by_corners=False)


def _passage_width(ink: Flags, box: tuple[slice, ...]) -> float:
    """A rough width shuts the doors, and then the floor alone is measured."""
    rough = usual_width(~ink, box)
    reach = round(1.2 * rough)
    ink = np.pad(ink, reach + 1)
    blank = Pieces(~grown(ink, reach))
    outside = grown(blank.labels == blank.labels[0, 0], reach)
    rooms = Pieces(~ink & ~outside, by_corners=False)
    merits, widths = floor_merits(rooms, ink, rooms.area & grown(outside, 1))
    return float(min(widths[merits.argmax()], rough)) if merits.any() else rough


def _fitted(picture: Image.Image, most: int) -> Image.Image:
    zoom = min(1, math.sqrt(most / math.prod(picture.size)))
    size = max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))
    return picture.resize(size, Image.Resampling.BILINEAR, reducing_gap=2)
