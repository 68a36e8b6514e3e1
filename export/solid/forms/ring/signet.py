r"""The sizes of a signet ring, in mm, and the room that its face has for a maze.

  ______________     the face, with the maze cut into it
 /  ..------..  \    the table: the metal between the face and the bore
| .'          '. |   a shoulder
| :            : |
 \ '.        .' /
  '-.'------'.-'     the back of the band
"""

from dataclasses import dataclass

from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.messages import Message
from mazesmith.export.solid.face import Face, Fit, Place
from mazesmith.export.solid.process import Process, rounded_down

_BACK = 1.7  # the band's thickness there
_OVER_THE_HOOP = 0.3  # so that a face stands clear of the band that runs under it
_DEPTH = 0.6
_WIDEST_GROOVE = 0.7
_GROOVE_SHARE = 0.36  # of the pitch
_FINEST_PASSAGE = 0.5  # between raised walls
_SKIRT = 0.35  # of floor, round raised walls
_NARROWEST_BAND = 2.0
_SMALLEST_FACE, _LARGEST_FACE = 6.0, 40.0


@dataclass(frozen=True)
class Signet:
    """A signet as it is when finished. Its mesh adds the polish, and is then enlarged."""

    process: Process  # whose limits it keeps
    usual: Process  # which its defaults suit
    bore_radius: float
    face_size: float
    band_width: float  # at the back
    profile: str
    is_engraved: bool
    given_wall: float | None
    given_depth: float | None
    given_base: float | None
    has_inscription: bool
    polish: float
    enlargement: float
    fit: Fit | None

    def __post_init__(self) -> None:
        process = self.process
        process.check_wall("base_thickness", self.back, taken=self._cut_from_within)
        process.check_relief(self.depth)
        if self.is_engraved:
            process.check_groove(self.wall_width)
        else:
            process.check_wall("wall_width", self.wall_width)
        self._check_size("face_size", self.face_size, _SMALLEST_FACE, _LARGEST_FACE)
        self._check_size("band_width", self.band_width, _NARROWEST_BAND, self.face_size)

    @staticmethod
    def _check_size(name: str, size: float, least: float, most: float) -> None:
        if not least <= size <= most:
            cure = Cure.at_least(name, least) if size < least else Cure.at_most(name, most)
            what = name.replace("_", " ").removesuffix(" size")
            raise UnfitError.because(
                Message("A signet can't have a {} of {:g} mm.", what, size), [cure]
            )

    @property
    def _cut_from_within(self) -> float:
        return self.process.engraving if self.has_inscription else 0.0

    @property
    def back(self) -> float:
        """The thickness of the band at the back."""
        return self.given_base or _BACK

    @property
    def table(self) -> float:
        """The least thickness between the bore and the face."""
        least = self.depth + self.usual.wall + self._cut_from_within
        return max(least, self.back + _OVER_THE_HOOP + self.depth / 2)

    @property
    def depth(self) -> float:
        """The depth of the grooves, or of the passages between raised walls."""
        if self.given_depth:
            return self.given_depth
        slot = self.wall_width if self.is_engraved else _FINEST_PASSAGE
        return max(rounded_down(min(_DEPTH, self.usual.slenderest * slot)), self.usual.relief)

    @property
    def _finest_wall(self) -> float:
        return self.given_wall or (self.usual.groove if self.is_engraved else self.usual.wall)

    @property
    def wall_width(self) -> float:
        """The width of a wall. An engraved one takes what the lands between can spare."""
        if self.given_wall or not self.is_engraved or not self.fit:
            return self._finest_wall
        opening = self.fit.opening
        wanted = min(_GROOVE_SHARE * opening, opening - self.usual.wall, _WIDEST_GROOVE)
        return max(rounded_down(wanted), self._finest_wall)

    @property
    def border(self) -> float:
        """The distance from the middle of the outer wall to the edge of the face."""
        if self.is_engraved:
            return max(self._finest_wall, self.usual.groove + 0.1) / 2 + self.usual.wall
        return self._finest_wall / 2 + _SKIRT

    @property
    def face(self) -> Face:
        room = self.face_size - 2 * self.border
        finest = self._finest_wall + (self.usual.wall if self.is_engraved else _FINEST_PASSAGE)
        least = self._finest_wall + (self.process.wall if self.is_engraved else self.process.groove)
        places = (Place(room, room),)
        return Face(places, places, finest, finest, least)

    @property
    def settled(self) -> dict[str, float]:
        return {"base_thickness": self.back, "wall_height": self.depth}
