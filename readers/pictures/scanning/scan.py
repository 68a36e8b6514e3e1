"""Step 1: telling ink from paper, in any light and colour.

The method is flat-field correction: a morphological closing estimates the paper's colour at each
place, and the picture is divided by that. A threshold then finds solid ink, and a top-hat filter
finds faint lines. Ink counts as coloured where its hue differs from that of the walls.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.filters import threshold_otsu

from mazesmith.core.arrays import Flags, Floats, Ints
from mazesmith.core.pictures.filters import Field, Pieces, depth, grown, without_specks

# The paper.
_SAMPLES_PER_PASSAGE = 6  # of the coarse grid on which it is estimated, for speed
_CLOSING_PASSAGES = 3  # passages: the closing's window is at least this, to be wider than any mark
_CLOSING_WALLS = 4  # walls: and at least this, to be wider than any meeting of walls
_GRAIN = 12.0  # grey levels: smoothing may darken a pixel by no more, so narrow passages stay light
_LIT_PERCENTILE = 90  # of its brightness: stands for well-lit paper
_DEEPEST_SHADOW = 0.5  # of well-lit paper's brightness: anything darker is ink, however broad
_FLAT_SLACK = 4  # grey levels: paper this near to well-lit paper is the same colour
_FLAT_SHARE = 0.6  # of the page: with more of one colour it is a drawing, and not a photograph

# The ink.
STRENGTH_PERCENTILE = 80  # of the ink's absorption: stands for a wall's core, not its blurred edge
_LEAST_STRENGTH = 0.03  # absorption: a picture with a smaller range is blank
_SOLID = 0.55  # darkness: a little over half, so that a blurred wall keeps about its true width
_FAINTEST_LINE = 0.14  # darkness above what lies beside it: a fainter ridge is no line
_RIDGE_WALLS = 1.5  # walls: the top-hat's window, which must be wider than a line
_RIDGE_BLUR = 2  # pixels that are added to that window, for a line's blur
_RIDGE_PASSAGES = 0.5  # passages: the limit on that window, so that it spans no two walls
_UNSMOOTHED_WINDOW = 5  # pixels: up to this, smoothing away the grain would take the lines too
_BLANK = 0.3  # darkness: the noise is measured on what is paler
_NOISE_PEAK = 4.5  # median ridges of blank paper: separates its grain from lines

# Colour.
_LEAST_COLOUR = 0.2  # absorption off the walls' hue, and share of the whole: less is a colour cast
_SMALLEST_COLOURED = 0.03  # square passages: smaller specks of colour are noise
_FRINGE = 2  # pixels round a colour, in which pale ink is only its blur
_DARKEST_FRINGE = 0.6  # darkness: what is darker there is a wall that the colour touches
_BLOT_WALLS = 1.2  # walls: the radius of a disc that fits in a blot, and in no wall
_BLOT_PASSAGES = (0.16, 0.3)  # passages: the limits on that radius, so that a mark holds it
LARGEST_COLOURED_MARK = 3  # passages: a larger blot is a tint of the floor
_THIN_WALL = 0.45  # passages: where thicker coloured walls meet, they look like blots
_MOST_BLOTS = 4  # among thick walls: any more are parts of the walls
_SIGN_SIDES = (0.25, 1)  # passages: a letter is broader than a stroke, and fits in a passage
_MOST_SIGNS = 6  # any more are short walls, or decoration

# Decoys.
_MOST_FRAMES = 12  # only so many of the longest pieces are tried as frames, for speed
_FRAME_PERIMETER = 4.6  # times width plus height: a plain rectangle has 4, and a maze far more
_FRAMED_SPAN = 0.25  # of a frame's span: what it holds counts only if it is longer
_FRAMED_PERIMETER = 0.7  # of a frame's perimeter: with more than this inside, it is no outer wall
_SUBJECT_SPAN = 0.3  # of the shorter side: a longer piece in the middle is a photograph's subject


@dataclass(frozen=True, eq=False)
class Scan:
    """A picture with dark walls, at its working scale. Lengths are in its own pixels.

    Absorption is the share of the paper's light that ink takes away. Darkness is absorption as a
    share of the walls' own.
    """

    picture: Image.Image
    scale: Floats  # its pixels to one of the user's picture, across and down
    wall: float  # the usual width of one
    passage: float  # likewise
    is_inverted: bool  # whether the user's picture has light walls
    page: Image.Image | None  # a mask of the sheet, if something else lies round it
    strength: float = 0.0  # the walls' absorption, once it is measured
    hue: Floats | None = None  # their absorption of red, green and blue, as a unit vector

    def with_measures(self, wall: float, passage: float, strength: float, hue: Floats) -> "Scan":
        """Return the same scan with better measures. Its absorption is not worked out again."""
        scan = replace(self, wall=wall, passage=passage, strength=strength, hue=hue)
        vars(scan).update(rgb_absorption=self.rgb_absorption, absorption=self.absorption)
        return scan

    @cached_property
    def _paper(self) -> Field:
        """The paper's colour on a coarse grid: (rows, columns, 3), or (1, 1, 3) if it is flat."""
        step = max(1, round(self.passage / _SAMPLES_PER_PASSAGE))
        coarse = self.picture.reduce(step)
        smooth = ndimage.uniform_filter(np.asarray(coarse, np.float32), (3, 3, 1))
        lightest = np.maximum(smooth, np.asarray(coarse) - _GRAIN)
        reach = max(_CLOSING_PASSAGES * self.passage, _CLOSING_WALLS * self.wall)
        window = round(reach / step) | 1  # odd, so that it has a middle
        paper = ndimage.grey_closing(lightest, (window, window, 1))

        if self.page:
            on_page = paper[np.asarray(self.page.resize(coarse.size))]
        else:
            on_page = paper.reshape(-1, 3)
        well_lit = np.percentile(on_page, _LIT_PERCENTILE, axis=0)
        is_well_lit = np.abs(on_page - well_lit).max(axis=1) < _FLAT_SLACK
        if is_well_lit.mean() > _FLAT_SHARE:
            return np.asarray(np.maximum(well_lit, 1)[None, None], np.float32)
        darkest = np.maximum(_DEEPEST_SHADOW * well_lit, 1)
        return np.asarray(np.maximum(paper, darkest), np.float32)

    @property
    def is_photograph(self) -> bool:
        """Whether the light on the paper is uneven."""
        return self._paper.shape != (1, 1, 3)

    @cached_property
    def rgb_absorption(self) -> Field:
        """The absorption of red, green and blue: (rows, columns, 3). It is 0 off the page."""
        paper = self._paper
        if self.is_photograph:
            coarse = Image.fromarray(paper.astype(np.uint8))
            paper = np.asarray(coarse.resize(self.picture.size, Image.Resampling.BILINEAR))
        absorption = 1 - np.asarray(self.picture, np.float32) / np.maximum(paper, 1)
        if self.page:
            absorption *= np.asarray(self.page.resize(self.picture.size))[..., None]
        return np.asarray(absorption)

    @cached_property
    def absorption(self) -> Field:
        """The mean absorption of the three colours."""
        return np.asarray(self.rgb_absorption @ np.full(3, 1 / 3, np.float32))

    @cached_property
    def wall_absorption(self) -> float:
        """The walls' strength if it is measured, and else a guess by Otsu's threshold."""
        if self.strength:
            return self.strength
        sample = self.absorption[::2, ::2].clip(0)
        if np.ptp(sample) < _LEAST_STRENGTH:
            return 1.0
        ink = sample[sample >= threshold_otsu(sample.ravel())]
        return max(float(np.percentile(ink, STRENGTH_PERCENTILE)), _LEAST_STRENGTH)

    @cached_property
    def darkness(self) -> Field:
        """The darkness of each pixel: 0 for paper and 1 for a usual wall."""
        return np.asarray(self.absorption / self.wall_absorption)

    @cached_property
    def ridges(self) -> Field:
        """How much more each pixel absorbs than what lies just to either side of it."""
        reach = min(_RIDGE_WALLS * self.wall + _RIDGE_BLUR, _RIDGE_PASSAGES * self.passage)
        window = max(3, round(reach)) | 1
        absorption = self.absorption
        if window > _UNSMOOTHED_WINDOW:
            absorption = ndimage.uniform_filter(absorption, 3)
        return np.asarray(ndimage.white_tophat(absorption, window))

    @cached_property
    def noise(self) -> float:
        """The darkness that a speck of the paper's grain may have."""
        blank = self.ridges[::2, ::2][self.darkness[::2, ::2] < _BLANK]
        if not len(blank):
            return 0.0
        return _NOISE_PEAK * float(np.median(blank)) / self.wall_absorption

    @cached_property
    def solid(self) -> Flags:
        """The ink that is about as dark as the walls."""
        return self.darkness > _SOLID

    @cached_property
    def ink(self) -> Flags:
        """All the ink: what is solid, and the faint lines that stand out from the noise."""
        return self.solid | (self.ridges > max(_FAINTEST_LINE, self.noise) * self.wall_absorption)

    @cached_property
    def coloured(self) -> Flags:
        """The ink of another colour than the walls'."""
        hue = np.ones(3) / math.sqrt(3) if self.hue is None else self.hue
        # These are squared lengths, so Pythagoras gives the part that is square to the hue.
        whole = np.einsum("ijk,ijk->ij", self.rgb_absorption, self.rgb_absorption)
        off_hue = whole - (self.rgb_absorption @ hue.astype(np.float32)) ** 2
        coloured = (off_hue > _LEAST_COLOUR**2) & (off_hue > _LEAST_COLOUR**2 * whole)
        return without_specks(coloured, _SMALLEST_COLOURED * self.passage**2)

    @cached_property
    def blots(self) -> Flags:
        """The coloured areas that can't be walls: marks, and tints of the floor.

        A morphological opening finds those that are too broad.
        """
        if not self.coloured.any():
            return self.coloured
        least, most = _BLOT_PASSAGES
        radius = max(min(_BLOT_WALLS * self.wall, most * self.passage), least * self.passage)
        cores = depth(self.coloured) > radius
        if not cores.any():
            return self._signs
        broad = Pieces(self.coloured & grown(cores, radius + 1))
        if self.wall < _THIN_WALL * self.passage:
            return broad.area | self._signs
        # Among thick walls of many colours, a few small blots may still be marks.
        if broad.count <= _MOST_BLOTS:
            return broad.only(broad.spans < LARGEST_COLOURED_MARK * self.passage) | self._signs
        return self._signs

    @cached_property
    def _signs(self) -> Flags:
        """The few small coloured things that touch no wall: letters, stars and dots."""
        pieces = Pieces(self.coloured)
        sides = np.ptp(pieces.corners, axis=1) / self.passage
        least, most = _SIGN_SIDES
        is_sign = (sides.min(axis=1) > least) & (sides.max(axis=1) < most)
        walls = self.without_colour(self.solid, self.coloured)
        is_sign &= pieces.counts(grown(walls, _FRINGE)) == 0
        if is_sign.sum() > _MOST_SIGNS:
            return np.zeros_like(self.coloured)
        return pieces.only(is_sign)

    def without_colour(self, ink: Flags, colour: Flags) -> Flags:
        """Remove a coloured area from the ink, and its pale fringe with it."""
        fringe = grown(colour, _FRINGE) & (self.darkness < _DARKEST_FRINGE)
        return np.asarray(ink & ~colour & ~fringe)

    def colour_at(self, points: Floats | Ints) -> Floats:
        """Return the mean red, green and blue of some points, from 0 to 1, as the user sees it."""
        x, y = np.rint(points).astype(np.intp).T
        colour = np.asarray(self.picture)[y, x].mean(axis=0) / 255
        return np.asarray(1 - colour if self.is_inverted else colour)

    def decoys(self, pieces: Pieces) -> Flags:
        """Flag the pieces of ink that could pass for an outer wall: frames, and a page's table."""
        is_decoy = np.zeros(pieces.count + 1, np.bool_)
        for piece in np.argsort(-pieces.spans)[:_MOST_FRAMES].tolist():
            is_decoy[piece] = piece != 0 and _is_frame(pieces, piece)
        size = np.array(self.picture.size)
        low, high = pieces.corners[:, 0], pieces.corners[:, 1]
        is_cut_off = (low == 0).any(axis=1) | (high == size).any(axis=1)
        is_central = ((low < size / 2) & (high > size / 2)).all(axis=1)
        is_subject = is_central & ~is_cut_off & (pieces.spans > _SUBJECT_SPAN * size.min())
        if self.is_photograph and is_subject.any():
            is_decoy |= is_cut_off
        return is_decoy


def _is_frame(pieces: Pieces, piece: int) -> bool:
    """Tell whether a piece is a plain loop round long lines."""
    low, high = pieces.corners[piece]
    perimeter = pieces.perimeters[piece]
    if perimeter >= _FRAME_PERIMETER * (high - low).sum():
        return False
    loop = pieces.cut_out(piece)
    within = ndimage.binary_fill_holes(loop) & ~loop
    held = np.flatnonzero(np.bincount(pieces.labels[pieces.boxes[piece]][within]))
    held = held[pieces.spans[held] > _FRAMED_SPAN * pieces.spans[piece]]
    return bool(pieces.perimeters[held].sum() > _FRAMED_PERIMETER * perimeter)
