"""Before step 1: a maze whose rim is the edge of the picture, or of a card on a dark table."""

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage.filters import threshold_otsu
from skimage.morphology import convex_hull_image

from mazesmith.core.arrays import Flags
from mazesmith.core.pictures.bitmaps import border_pixels
from mazesmith.core.pictures.filters import Pieces, without_specks

_SIDE = 600  # pixels along the thumbnail that is searched
_RIM = 1 / 150  # of the longer side: the width of a rim that is drawn
_DARKEST_PAPER = 0.4  # of the lightest tone: anything lighter may be paper in shade
_CLOSED = 0.75  # of the picture's edge: with more of it dark, it has a rim already

_FAINTEST_EDGE = 6  # grey levels
_TALLEST_WORDS = 0.06  # of the longer side

# A card.
_TABLE = 0.97  # of the picture's edge, which is dark all round
_SPECK = 12  # pixels: a smaller bright piece is the table's grain
_SMALLEST_CARD = 0.08  # of the picture
_LARGEST_CARD = 0.85  # more is a maze with a thick outer wall
_LEAST_PAPER = 0.6  # of a card. With less, the bright parts are light walls on a dark ground.
_MARGIN = 0.045  # of its side
_BLANK_MARGIN = 0.01  # of that is dark, at most
_CARD_EDGE = 1.5  # pixels, in which it blurs into the table


class Edges:
    """What lies at the edges of a picture with dark walls."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        thumbnail = picture.copy()
        thumbnail.thumbnail((_SIDE, _SIDE))
        self._colours = np.asarray(thumbnail)
        grey = self._colours.max(axis=2)  # in which a coloured mark is light
        self._is_dark = grey <= min(threshold_otsu(grey.ravel()), _DARKEST_PAPER * grey.max())

    @property
    def cut_walls(self) -> int:
        """How many walls run off the picture's edge, or 0 if an outer wall runs along it."""
        dark = self._is_dark
        rim = np.concatenate((dark[0], dark[:, -1], dark[-1, ::-1], dark[::-1, 0]))
        return int(np.sum(rim & ~np.roll(rim, 1))) if rim.mean() < _CLOSED else 0

    @property
    def has_a_drawing(self) -> bool:
        """Whether any ink is both wider and taller than a line of words is tall."""
        grey = self._colours.min(axis=2)
        is_edge = ndimage.morphological_gradient(grey, 3) > _FAINTEST_EDGE
        sides = np.ptp(Pieces(is_edge).corners, axis=1).min(axis=1)
        return bool(sides.max() > _TALLEST_WORDS * max(grey.shape))

    def with_a_rim(self) -> Image.Image:
        """Return the picture with a wall along its edge."""
        rimmed = self.picture.copy()
        box = (0, 0, rimmed.width - 1, rimmed.height - 1)
        width = max(1, round(_RIM * max(rimmed.size)))
        ImageDraw.Draw(rimmed).rectangle(box, outline=self._colour(self._is_dark), width=width)
        return rimmed

    def card(self) -> tuple[Image.Image, Image.Image] | None:
        """Return a card that has no margin, off its dark table: with a rim, and without."""
        if border_pixels(self._is_dark).mean() < _TABLE:
            return None
        bright = without_specks(~self._is_dark, _SPECK)
        parts = Pieces(ndimage.binary_dilation(bright, iterations=_SIDE // 60))
        if not parts.count:
            return None
        card = convex_hull_image(bright & (parts.labels == parts.sizes.argmax()))
        if not _SMALLEST_CARD < card.mean() < _LARGEST_CARD or bright[card].mean() < _LEAST_PAPER:
            return None
        beyond = ndimage.distance_transform_edt(~card) - ndimage.distance_transform_edt(card)
        in_margin = (beyond < -2 * _CARD_EDGE) & (beyond > -_MARGIN * np.sqrt(card.sum()))
        if self._is_dark[in_margin].mean() < _BLANK_MARGIN:  # `page.py` finds such a sheet
            return None
        bare = self.picture.copy()
        bare.paste(self._colour(bright & card), mask=self._mask(beyond > -_CARD_EDGE))
        rimmed = bare.copy()
        is_rim = (beyond > -2 * _CARD_EDGE) & (beyond < _RIM * _SIDE / 2)
        rimmed.paste(self._colour(self._is_dark & card), mask=self._mask(is_rim))
        return rimmed, bare

    def _colour(self, area: Flags) -> tuple[int, ...]:
        if not area.any():
            return (0, 0, 0)
        return tuple(np.median(self._colours[area], axis=0).astype(int).tolist())

    def _mask(self, area: Flags) -> Image.Image:
        return Image.fromarray(area).convert("L").resize(self.picture.size)
