"""Step 2: choosing the ink that may be wall, and mending it.

There are two choices: every line, or only the bold ones. Both keep or drop whole connected
components, by their size and by what they touch.
"""

from scipy import ndimage
from skimage.morphology import skeletonize

from mazesmith.core.arrays import Flags
from mazesmith.core.pictures.filters import Pieces, depth, grown, sealed, without_pinholes
from mazesmith.readers.pictures.scanning.scan import Scan

PINHOLE = 0.03  # square passages: a smaller hole in the ink is noise, and no room
_SPECK = 0.012  # square passages: a smaller piece is dirt, however dark
_SHORTEST_STROKE = 0.6  # passages: a longer piece is a stroke of wall, however faint
_CRACK = 0.26  # passages: a narrower gap between strokes is a slip of the pen, and no opening
_FEWEST_CRACKS = 3  # fewer may be meant, so they stay open

# Coloured lines, which are walls if they touch walls, and else trails.
_LONG_WALL = 2  # passages: longer than any mark that a trail may end on
_SHORT_WALL = 0.7  # passages: about one side of a cell
_WALL_CORE = 0.4  # darkness: a touch on the paler blur of a wall does not count
_TOUCH = 3  # pixels: just over the fringe that is removed with a colour
_MOSTLY_COLOURED = 0.5  # of the plain ink: with more coloured wall, all coloured lines are walls

# Bold lines.
_HAIRLINE_BLUR = 0.25  # walls: a blur that fades a hairline, but not a wall
_BOLD = 0.45  # darkness that a wall still has after that blur


def every_line(scan: Scan) -> Flags:
    """Return all that could be a wall, however faint. Coloured marks and trails are left out."""
    ink = scan.ink
    if scan.coloured.any():
        ink = scan.without_colour(ink, scan.blots)
        lines = Pieces(scan.coloured & ~scan.blots)
        is_wall = _are_coloured_walls(scan, lines, Pieces(scan.without_colour(ink, scan.coloured)))
        ink = scan.without_colour(ink, lines.only(~is_wall)) | lines.only(is_wall)
    return _tidied(scan, ink)


def bold_lines(scan: Scan) -> Flags:
    """Return the ink without faint lines, hairlines and colours, such as those of squared paper."""
    darkness = ndimage.gaussian_filter(scan.darkness, _HAIRLINE_BLUR * scan.wall)
    return _tidied(scan, scan.without_colour(darkness > _BOLD, scan.coloured))


def close_cracks(scan: Scan, ink: Flags) -> tuple[Flags, int]:
    """Join the strokes of a pen where many of them don't quite meet. Also count the joins.

    The strokes are dilated until they meet, and the skeleton of that gives the missing bits.
    """
    half_crack = _CRACK * scan.passage / 2
    if scan.wall > half_crack:  # too thick for a pen
        return ink, 0
    pieces = Pieces(ink)
    is_stroke = (pieces.spans > _SHORTEST_STROKE * scan.passage) & (pieces.sizes > 0)
    strokes = pieces.only(is_stroke)
    dilated = Pieces(depth(~strokes) < half_crack)
    joins = int(is_stroke.sum()) - dilated.count
    if joins < _FEWEST_CRACKS:
        return ink, 0
    missing = skeletonize(dilated.area) & ~strokes
    return sealed(ink | grown(missing, 1)), joins


def _are_coloured_walls(scan: Scan, lines: Pieces, plain: Pieces) -> Flags:
    """Flag the coloured lines that are walls, given the pieces of ink in the walls' own colour."""

    def plain_walls(passages: float) -> Flags:
        return plain.only(plain.spans > passages * scan.passage) & (scan.darkness > _WALL_CORE)

    long_walls = plain_walls(_LONG_WALL)
    is_wall = lines.counts(grown(long_walls, _TOUCH)) > 0
    # Where some walls are coloured, others may meet only short ones, or each other.
    if is_wall.sum() > 1:
        is_wall |= lines.counts(grown(plain_walls(_SHORT_WALL), _TOUCH)) > 0
    if lines.sizes[is_wall].sum() > _MOSTLY_COLOURED * plain.sizes.sum() or not long_walls.any():
        return lines.sizes > 0
    return is_wall


def _tidied(scan: Scan, ink: Flags) -> Flags:
    """Remove dirt and short faint lines, and fill pinholes and diagonal leaks."""
    pieces = Pieces(ink)
    is_firm = (pieces.counts(scan.solid) > 0) & (pieces.sizes > _SPECK * scan.passage**2)
    is_long = pieces.spans > _SHORTEST_STROKE * scan.passage
    return without_pinholes(sealed(pieces.only(is_firm | is_long)), PINHOLE * scan.passage**2)
