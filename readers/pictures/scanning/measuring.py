"""Step 1: measuring a maze's walls and passages, and scaling the picture to suit them.

The method is coarse to fine. A first look at a small copy gives rough widths, by the distance
transform. Those set the working scale, at which the maze is measured again.
"""

import math

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from mazesmith.core.arrays import Flags, Floats
from mazesmith.core.pictures.filters import (
    Box,
    Pieces,
    grown,
    sealed,
    shrunk,
    usual_width,
    without_pinholes,
    without_specks,
)
from mazesmith.readers.pictures.floors.rooms import rate_rooms
from mazesmith.readers.pictures.scanning.ink import PINHOLE
from mazesmith.readers.pictures.scanning.page import find_page
from mazesmith.readers.pictures.scanning.scan import STRENGTH_PERCENTILE, Scan

# Sizes of pictures, in pixels. They trade detail against time and memory.
_FIRST_LOOK = 1_500_000
_USUAL_PIXELS = 4_000_000
_MOST_PIXELS = 16_000_000  # only to keep passages from becoming narrower than _NARROWEST_PASSAGE

# What is assumed of a maze before it is measured.
_GUESSED_WALL = 2  # pixels
_GUESSED_PASSAGES = 30  # passages along the picture's shorter side
_LEAST_GUESSED_PASSAGE = 9  # pixels, so that a small picture's filters are not too narrow

# The working scale.
_BEST_PASSAGE = (15, 24)  # pixels: wide enough to thin cleanly, and no wider, for speed
_NARROWEST_PASSAGE = 7  # pixels: to keep this, a picture may grow beyond _USUAL_PIXELS
_HOPELESS_PASSAGE = 2  # pixels: a narrower one is not worth enlarging
_THINNEST_WALL = 2.5  # pixels: shrinking stops here, before walls fade
_MOST_ZOOM = 8  # times: a tiny picture gains nothing from more
_ZOOM_SLACK = 0.15  # a zoom that is this little over a whole number is rounded down, not up

# Measuring.
_CORE = 0.6  # darkness: the walls' hue is taken from what is darker, where no paper is blended in
_INK = 0.5  # darkness: at half, a blurred wall has its true width
_FAINTEST_LINE = 0.25  # darkness above what lies beside it: fainter lines are not measured
_SPECK = 6  # pixels along a wall: less ink than that is dirt
_LEAST_STRENGTH = 1e-3  # absorption: it is divided by, so it must not be 0
_PEER = 0.4  # of the main piece's perimeter: a piece with more is as much a wall
_MOST_PEERS = 12  # with more, the walls are loose strokes, and one says nothing of the passages
_HALF_DOOR = 1.2  # passages: gaps up to twice this are shut before the floor is measured
_DETAIL_WINDOWS = 12  # along the shorter side: lines are what differs from the mean of one
_LEAST_DETAIL_WINDOW = 5  # pixels


def lightness_of_lines(picture: Image.Image) -> float:
    """Return above 0 if the thin lines are light, below 0 if dark, and near 0 for even blocks.

    It is the skewness of the picture's detail: lines are few pixels that lie far from the mean.
    """
    grey = np.asarray(shrunk(picture.convert("L"), _FIRST_LOOK), np.float32)
    window = max(_LEAST_DETAIL_WINDOW, min(grey.shape) // _DETAIL_WINDOWS)
    detail = grey - ndimage.uniform_filter(grey, window)
    return float(np.mean(detail**3) / (np.mean(detail**2) ** 1.5 + 1e-9))


def scan_picture(picture: Image.Image, is_inverted: bool) -> Scan:
    """Return a measured scan at the scale that suits the maze. `is_inverted` is for light walls."""
    if is_inverted:
        picture = ImageOps.invert(picture)
    small = shrunk(picture, _FIRST_LOOK)
    page = find_page(small)
    scale = np.divide(small.size, picture.size)
    passage = max(min(small.size) / _GUESSED_PASSAGES, _LEAST_GUESSED_PASSAGE)
    first = _measured(Scan(small, scale, _GUESSED_WALL, passage, is_inverted, page))
    if first.passage < _HOPELESS_PASSAGE and small.size == picture.size:
        return first

    zoom = _working_zoom(first, picture.width * picture.height)
    size = max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))
    working = Scan(
        picture.resize(size, Image.Resampling.BILINEAR),
        scale=np.divide(size, picture.size),
        wall=first.wall * zoom / scale[0],
        passage=first.passage * zoom / scale[0],
        is_inverted=is_inverted,
        page=page,
    )
    return _measured(working)


def _working_zoom(first: Scan, pixels: int) -> float:
    """Choose how much to enlarge the user's picture, of so many pixels, after a first look."""
    for_passages = np.clip(first.passage, *_BEST_PASSAGE) / first.passage
    for_walls = min(1, _THINNEST_WALL / first.wall)
    wanted = max(for_passages, for_walls) * first.scale[0]
    needed = _NARROWEST_PASSAGE * first.scale[0] / first.passage
    usual_limit = math.sqrt(_USUAL_PIXELS / pixels)
    hard_limit = math.sqrt(_MOST_PIXELS / pixels)
    zoom = float(min(wanted, max(usual_limit, needed), hard_limit, _MOST_ZOOM))
    if zoom <= 1 - _ZOOM_SLACK:
        return zoom
    # A whole zoom keeps edges sharp. It is rounded up where the limit leaves room.
    if zoom < usual_limit - (1 - _ZOOM_SLACK):
        return math.ceil(zoom - _ZOOM_SLACK)
    return round(zoom)


def _measured(scan: Scan) -> Scan:
    """Measure the walls and passages about the main piece of ink, which has the longest edge."""
    pieces = Pieces(scan.ink)
    if not pieces.count:
        return scan
    # By their perimeter, walls outweigh any solid thing.
    weights = np.where(scan.decoys(pieces), 0, pieces.perimeters)
    main = int(weights.argmax())
    if not weights.any():  # all are decoys, so one of them must do
        main = max(1, int(pieces.perimeters.argmax()))
    box = pieces.boxes[main]
    strength, hue = _strength_and_hue(scan, box, pieces.cut_out(main))

    faintest = max(_FAINTEST_LINE * strength, scan.noise * scan.wall_absorption)
    ink = (scan.absorption > _INK * strength) | (scan.ridges > faintest)
    ink = sealed(without_specks(ink, _SPECK * scan.wall))
    peers = pieces.corners[weights > _PEER * weights[main]]
    if len(peers) > _MOST_PEERS:
        left, top = peers[:, 0].min(axis=0)
        right, bottom = peers[:, 1].max(axis=0)
        passage = usual_width(~ink, np.s_[top:bottom, left:right])
    else:
        passage = _passage_width(ink, box)
    ink = without_pinholes(ink, PINHOLE * passage**2)
    wall = usual_width(ink & (pieces.labels == main), box)
    return scan.with_measures(wall, passage, max(strength, _LEAST_STRENGTH), hue)


def _strength_and_hue(scan: Scan, box: Box, piece: Flags) -> tuple[float, Floats]:
    """Return the absorption of a piece of wall that fills a box, and its hue as a unit vector."""
    absorption = scan.absorption[box]
    strength = float(np.percentile(absorption[piece], STRENGTH_PERCENTILE))
    core = piece & (absorption > _CORE * strength)
    hue = np.median(scan.rgb_absorption[box][core], axis=0) if core.any() else np.ones(3)
    return strength, hue / (np.linalg.norm(hue) + 1e-9)


def _passage_width(ink: Flags, box: Box) -> float:
    """Measure the passages. A rough width shuts the doors, and then the floor alone is measured."""
    rough = usual_width(~ink, box)
    reach = round(_HALF_DOOR * rough)
    ink = np.pad(ink, reach + 1)
    blank = Pieces(~grown(ink, reach))
    outside = grown(blank.labels == blank.labels[0, 0], reach)
    rooms = Pieces(~ink & ~outside, by_corners=False)
    merits, widths = rate_rooms(rooms, ink, rim=rooms.area & grown(outside, 1))
    if not merits.any():
        return rough
    return float(min(widths[merits.argmax()], rough))
