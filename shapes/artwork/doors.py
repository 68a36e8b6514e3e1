"""Putting artwork about a layout, and finding where doors can be cut through it."""

from dataclasses import replace

import numpy as np
import shapely

from mazesmith.core.arrays import Flags, Ints
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.pictures.artwork import Artwork, Patch

# The depths of a door to try, for ever thicker outlines, as shares of the artwork's longest side.
_RIM_SHARES = (0.028, 0.05, 0.08, 0.11, 0.14)
# Before a door there must be a strip of blank paper. In cell sizes, it begins so far beyond the
# outline, reaches at least so far from the door, and is twice so wide.
_APPROACH_GAP = 0.1
_APPROACH_REACH = 2
_APPROACH_HALF_WIDTH = 0.3
_APPROACH_RIMS = 5  # it also reaches so many times the depth of a door
_FROM_A_DETAIL = 0.45
_BULGE = 0.06  # of an outer wall beyond its chord
_PLAIN_OUTLINE = 0.6  # of the depth of a door
# A depth will do if the doors that it allows are more than so many, or than one wall in so many.
_FEW_DOORS = 3
_WALLS_PER_DOOR = 8
_UP_OR_DOWN = 0.45  # the least y of a door's unit normal, for it to face the top or the bottom


def with_artwork(layout: Layout, artwork: Artwork, links: shapely.Geometry) -> Layout:
    """Put artwork about a clipped layout, and seal the outer walls that are no place for a door.

    `links` are the strips by which the maze crosses the artwork's lines.
    """
    walls = np.setdiff1d(layout.boundary, layout.sealed)
    artwork, takes_door = _find_doors(layout, walls, _with_links_cleared(artwork, links))

    is_clear = takes_door & _are_clear_of_details(layout, walls, artwork)
    if is_clear.sum() >= 2:
        takes_door = is_clear

    # A door in its side would need room on the page that a tall picture doesn't leave.
    downward = layout.normals(walls)[:, 1]
    on_top = takes_door & (downward < -_UP_OR_DOWN)
    on_bottom = takes_door & (downward > _UP_OR_DOWN)
    if on_top.any() and on_bottom.any():
        takes_door = on_top | on_bottom
    return replace(layout, artwork=artwork, sealed=np.union1d(layout.sealed, walls[~takes_door]))


def _are_clear_of_details(layout: Layout, walls: Ints, artwork: Artwork) -> Flags:
    """Tell for each wall whether only a plain outline lies beyond it, and no tail or spike."""
    rim = shapely.multilinestrings(
        shapely.linestrings(layout.vertices[layout.walls[layout.boundary]])
    )
    maze = shapely.build_area(shapely.node(rim))
    details = artwork.silhouette.difference(maze.buffer(_PLAIN_OUTLINE * artwork.rim + _BULGE))
    ends = layout.vertices[layout.walls[walls]]
    beyond = ends + layout.normals(walls)[:, None] * artwork.rim
    gaps = shapely.convex_hull(shapely.multipoints(np.hstack((ends, beyond))))
    return np.asarray(~shapely.dwithin(details, gaps, _FROM_A_DETAIL))


def _with_links_cleared(artwork: Artwork, links: shapely.Geometry) -> Artwork:
    """Cut the links out of the patches, and paint them in the colour of the ground."""
    if not links.area:
        return artwork

    def cleared(patches: tuple[Patch, ...]) -> tuple[Patch, ...]:
        rest = (Patch(colour, area.difference(links)) for colour, area in patches)
        return (Patch(artwork.ground, links), *rest)

    painting = artwork.painting
    return replace(
        artwork,
        patches=cleared(artwork.patches),
        silhouette=artwork.silhouette.union(links),
        painting=painting._replace(details=cleared(painting.details)) if painting else None,
    )


def _find_doors(layout: Layout, walls: Ints, artwork: Artwork) -> tuple[Artwork, Flags]:
    """Find the least depth of door at which enough of these walls lead out of the artwork.

    Return the artwork with that depth as its rim, and for each wall whether it does.
    """
    too_few = min(_FEW_DOORS, len(walls) // _WALLS_PER_DOOR)
    for share in _RIM_SHARES:
        artwork = replace(artwork, rim_share=share)
        start = artwork.rim + _APPROACH_GAP
        end = max(_APPROACH_REACH, _APPROACH_RIMS * artwork.rim)
        distances = np.array([[start], [end]])
        rays = layout.midpoints(walls)[:, None] + distances * layout.normals(walls)[:, None]
        strips = shapely.buffer(shapely.linestrings(rays), _APPROACH_HALF_WIDTH, cap_style="flat")
        leads_out = ~shapely.intersects(strips, artwork.silhouette)
        if leads_out.sum() > too_few:
            return artwork, leads_out
    raise OptionError.about(
        "The maze would lie deep within the artwork, with no way in. Give it as --mask."
    )
