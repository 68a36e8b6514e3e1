"""Running steps 1 to 6 on one view of a picture after another, until one can be trusted.

Where its edge or a card's is the rim, it is first read with a wall there. Then it is read as it
seems, then with light and dark swapped, and then retouched. A later view must do better to be
believed: it must find clear ends, and mostly a floor in one piece.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PIL import Image, ImageOps

from mazesmith.core.errors import InputError
from mazesmith.core.places import Place
from mazesmith.readers.pictures.errors import OneEndError, PlainMazeError, UnsureError
from mazesmith.readers.pictures.scanning.measuring import lightness_of_lines, scan_picture
from mazesmith.readers.pictures.scanning.retouching import (
    darken_all_lines,
    is_ruled,
    remove_hairlines,
    remove_pale_lines,
)
from mazesmith.readers.pictures.scanning.rims import Edges
from mazesmith.readers.pictures.tracing import Tracing, trace_scan

_EVEN = 0.35  # lightness of lines: within this of 0, the walls may be either light or dark
_PLAINLY_DARK = -2.0  # lightness of lines: below this, light walls are not worth the time to try
# Walls that run off the picture. A round maze may touch its edge at four points.
_SURELY_RIMLESS = 5
_MAYBE_RIMLESS = 2
_WHOLE = 0.9  # wholeness: a true floor has more, and walls that are taken for floor have less

Retouch = Callable[[Image.Image], Image.Image | None]
# In the order in which they are tried, each with its note.
_RETOUCHES: dict[Retouch, str] = {
    darken_all_lines: "Lines of every colour and weight are taken for walls.",
    remove_hairlines: "Thin lines between the blocks are not taken for walls.",
    remove_pale_lines: "Pale lines, such as those of ruled paper, are not taken for walls.",
}


@dataclass(frozen=True)
class _Request:
    """What the user asked, which is the same for every attempt."""

    start: Place | None
    goal: Place | None
    name: str

    def attempt(self, picture: Image.Image, light_walls: bool) -> Tracing | InputError:
        """Trace one view of the picture. A refusal is returned, to be raised if all others fail."""
        try:
            return trace_scan(scan_picture(picture, light_walls), self.start, self.goal, self.name)
        except InputError as error:
            return error

    def attempt_rimmed(self, rimmed: Image.Image) -> Tracing | None:
        """Trace a picture that was given a rim. That shuts any doors, so it must need none."""
        tracing = self.attempt(rimmed, light_walls=False)
        if isinstance(tracing, Tracing) and tracing.needs_no_doors:
            return replace(tracing, notes=(*tracing.notes, "Its edge is taken for the outer wall."))
        return None

    def attempt_retouched(
        self, picture: Image.Image, light_walls: bool, retouch: Retouch
    ) -> Tracing | None:
        """Trace the picture after a retouch. Return None unless the result is clear and whole."""
        view = retouch(ImageOps.invert(picture) if light_walls else picture)
        if view is None:
            return None
        if light_walls:
            view = ImageOps.invert(view)
        tracing = self.attempt(view, light_walls)
        if isinstance(tracing, Tracing) and tracing.is_clear and tracing.wholeness > _WHOLE:
            return replace(tracing, notes=(*tracing.notes, _RETOUCHES[retouch]))
        return None


def trace(
    picture: Image.Image, invert: bool, start: Place | None, goal: Place | None, name: str
) -> Tracing:
    """Trace an RGB picture, or raise its first refusal. `invert` says that the walls are light."""
    request = _Request(start, goal, name)
    try:
        return _trace_with_any_rim(request, picture, invert)
    except UnsureError as error:
        error.picture = picture
        raise


def _trace_with_any_rim(request: _Request, picture: Image.Image, invert: bool) -> Tracing:
    """Take the edge of a card or of the picture for the outer wall, where that seems meant."""
    edges = Edges(picture)
    if not edges.has_a_drawing:
        raise UnsureError(f"Can't find a maze in {request.name}. If it is small, crop to it.")
    if invert:
        return _trace_views(request, picture, invert)
    if card := edges.card():
        rimmed, bare = card
        return request.attempt_rimmed(rimmed) or _trace_views(request, bare, invert)
    is_rimless = edges.cut_walls >= _SURELY_RIMLESS and not is_ruled(picture)
    if is_rimless and (tracing := request.attempt_rimmed(edges.with_a_rim())):
        return tracing
    try:
        return _trace_views(request, picture, invert)
    except UnsureError:
        may_be_rimless = _MAYBE_RIMLESS <= edges.cut_walls < _SURELY_RIMLESS
        if may_be_rimless and (tracing := request.attempt_rimmed(edges.with_a_rim())):
            return tracing
        raise


def _trace_views(request: _Request, picture: Image.Image, invert: bool) -> Tracing:
    lightness = lightness_of_lines(picture)
    light_walls = invert or lightness > _EVEN
    on_ruled_paper = is_ruled(picture)
    if on_ruled_paper:
        tracing = request.attempt_retouched(picture, light_walls, remove_pale_lines)
        if tracing:
            return tracing

    first = request.attempt(picture, light_walls)
    may_be_light = lightness > -_EVEN
    # A maze that is plain but for its ends, or that has bridges, is the right way round.
    is_plain = isinstance(first, PlainMazeError) and abs(lightness) > _EVEN
    may_swap = not invert and lightness >= _PLAINLY_DARK and not is_plain
    if may_swap and not _is_convincing(first, may_be_light):
        swapped = request.attempt(picture, not light_walls)
        if isinstance(swapped, Tracing) and _is_better(swapped, first, may_be_light):
            return swapped
    if isinstance(first, Tracing):
        return first
    if on_ruled_paper or is_plain:
        raise first

    for retouch in _RETOUCHES:
        tracing = request.attempt_retouched(picture, light_walls, retouch)
        # Rubbing out lines can open a second door where an outer wall is thin.
        if tracing and not (isinstance(first, OneEndError) and tracing.is_from_door_to_door):
            return tracing
    raise first


def _is_convincing(first: Tracing | InputError, may_be_light: bool) -> bool:
    """Tell whether the first reading leaves no reason to try with light and dark swapped."""
    if not isinstance(first, Tracing) or not first.has_way:
        return False
    if first.is_blocks and first.wholeness < _WHOLE:
        return False
    return first.is_clear or not may_be_light


def _is_better(swapped: Tracing, first: Tracing | InputError, may_be_light: bool) -> bool:
    """Tell whether the reading with light and dark swapped is to be taken over the first."""
    if not swapped.is_clear:
        return False
    if swapped.is_blocks and swapped.wholeness > _WHOLE:
        return True
    is_first_clear = isinstance(first, Tracing) and first.is_clear
    return may_be_light and not is_first_clear
