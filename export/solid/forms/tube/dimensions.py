"""The dimensions of a ring or a cylinder: a tube with a maze round its outside."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from mazesmith.core.arrays import Floats
from mazesmith.core.cures import Cure, UnfitError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.layout import Layout, Scale
from mazesmith.core.messages import Message, flag
from mazesmith.export.solid.face import Fit
from mazesmith.export.solid.forms.tube.silhouette import Silhouette
from mazesmith.export.solid.panel import HeightOption, Panel
from mazesmith.export.solid.printability import Relief
from mazesmith.export.solid.process import PROCESSES, Process, rounded_up

MARGIN_ON_CURVES = 1.18  # by which a slope is steeper than it need be, as the walls' height varies
_CELL_MARGIN = 0.02  # mm more than the narrowest groove, for cells of automatic size
_BANDS = 8  # straight pieces in the curve of a flare or a dome
BORDER_OF_ENGRAVING = 0.8  # mm
_THINNEST_FLOOR = 1.2  # mm
_THICKEST_FLOOR = 3

# The curves of a profile: each a share of the band's width.
_FLARE_SHARE = 0.035
_DOME_SHARE = 0.1
_SOFTENING_SHARE = 0.37  # of a wall's width or height, which leaves a flat on its top
_MOST_SOFTENING = 0.29


@dataclass(frozen=True)
class Tube:
    """The sizes of a tube in mm, checked against its process."""

    name: str
    process: Process
    bore_radius: float  # at the bottom
    height: float
    base_thickness: float
    wall_width: float
    wall_height: float
    corridor: float  # the clear width of a passage to aim for
    height_option: str  # which sets its height, for advice
    relief: str = "raised"
    lean: float = 0.0  # how much the radius grows for each mm of height
    slope: float = 0.0  # the height of the wedge under a wall, for each mm of its depth
    taper: float = 0.0  # how far a wall spreads on each side, for each mm of its depth
    has_stepped_edges: bool = False  # its outermost grooves lie open to the rims
    has_marks: bool = True  # at the ends that have no door
    fit: Fit | None = None  # of a flat maze that stands on it as a label
    copies: int = 1  # of that label
    plinth: float = 0.0  # by which the label's floor is raised
    floor: bool = False
    softening: float = 0.0  # the radius of the edges
    flare: float = 0.0  # how much wider the bore is at its ends; the base is that much thicker
    dome: float = 0.0  # how much further out the maze lies in the middle
    inscription: str | None = None
    font: Path | None = None
    inscription_size: float | None = None
    silhouette: Silhouette | None = None
    floor_hole: float = 0.0
    flange: float = 0.0  # how far the rims of a spinner stand above the floor
    loose_band: float = 0.0  # the width of a spinner's band
    margin: float = 0.0  # added to the plain band or the wall at each rim
    least_passage: float = 0.0
    polish: float = 0.0  # already added to the bore, the walls' height and the margins
    enlargement: float = 1.0  # of the finished mesh, for shrinkage

    def __post_init__(self) -> None:
        is_inscribed = bool(self.inscription) and not self.floor
        taken = engraved_depth(self.process, is_inscribed, bool(self.flange), self.flare)
        taken += self.polish
        self.process.check_wall("base_thickness", self.base_thickness, self._lean_cosine, taken)
        self.process.check_relief(self.wall_height)
        if self.relief == "engraved":
            self.process.check_groove(self.wall_width)
        else:
            self.process.check_wall("wall_width", self.wall_width, self._squeeze)
        rims = 2 * (self.wall_width + self.border)
        least = rounded_up(rims + self._least_clear / self._squeeze)
        if self.height < least:
            cause = Message(
                f"{flag(self.height_option)}={self.height:g} leaves no room between the rims."
            )
            raise UnfitError.because(cause, [Cure.at_least(self.height_option, least)])

    @property
    def _lean_cosine(self) -> float:
        """The factor by which the base is thinner, measured square to its steepest side."""
        leans = self.silhouette.leans if self.silhouette else self.lean
        return math.cos(math.atan(np.abs(leans).max()))

    @property
    def _squeeze(self) -> float:
        """The factor by which walls narrow at the bore, which only openwork walls reach."""
        if not self.is_all_openwork:
            return 1.0
        return 1 - (self.base_thickness + self.flare) / self.narrow_radius

    @property
    def _least_clear(self) -> float:
        """The least passage width. Between engraved lines, a passage is a wall of material."""
        least = self.process.wall if self.relief == "engraved" else self.process.groove
        return max(least, self.least_passage)

    @property
    def _chosen_clear(self) -> float:
        """The least passage that brings no note: FDM prints it, and a mould holds in it."""
        if self.relief == "engraved":
            return self.wire
        return max(PROCESSES["fdm"].groove, self.passage_depth / self.process.slenderest)

    @property
    def settled(self) -> dict[str, float]:
        return {
            "base_thickness": self.base_thickness,
            "wall_height": self.wall_height - self.polish,
        }

    @property
    def border(self) -> float:
        """The plain band between each rim and the maze."""
        if self.fills_its_rims:
            return self.margin
        return self.margin + max(BORDER_OF_ENGRAVING, 2 * self.softening + 0.3)

    @property
    def fills_its_rims(self) -> bool:
        """Whether the outer walls lie at the very edges, as all but those within a border do."""
        return self.relief != "engraved" or self.has_stepped_edges

    @property
    def is_all_openwork(self) -> bool:
        """Whether it has no base anywhere. Round a label it has one."""
        return self.relief == "openwork" and not self.fit

    @property
    def passage_depth(self) -> float:
        return self.wall_height - self.plinth

    @property
    def foot_width(self) -> float:
        """The width of a wall where it is widest."""
        return self.wall_width + 2 * self.taper * self.passage_depth

    @property
    def floor_thickness(self) -> float:
        thickness = max(min(self.base_thickness, _THICKEST_FLOOR), _THINNEST_FLOOR)
        if self.is_all_openwork:
            thickness = min(thickness, self.wall_width - 0.05)  # within the rim's wall
        if self.inscription:
            thickness += self.engraving
        return min(thickness, self.height / 2)

    @property
    def has_posts(self) -> bool:
        """Whether its walls need more shaping than an extruded outline can give."""
        if self.relief == "engraved":
            return bool(self.taper or (self.softening and not self.slope))
        return bool(self.softening or self.taper or self.is_all_openwork)

    @property
    def wire(self) -> float:
        """The thickness of a strut. With no process named it is FDM's, as other defaults are."""
        return (self.process if self.process.is_named else PROCESSES["fdm"]).wall

    @property
    def strut_width(self) -> float:
        return min(self.wire / self._squeeze, self.wall_width - 0.05)

    @property
    def engraving(self) -> float:
        return self.process.engraving + self.polish

    @property
    def bands(self) -> int:
        """The straight pieces that make up a curve from rim to rim."""
        return len(self.silhouette.leans) if self.silhouette else _BANDS

    def swell(self, y: Floats) -> Floats:
        """Return how much the radius at each height exceeds that at the foot."""
        return self.silhouette.swell(y) if self.silhouette else self.lean * y

    @cached_property
    def _swells(self) -> Floats:
        return self.swell(np.linspace(0, self.height, self.bands + 1))

    @property
    def most_swell(self) -> float:
        return float(self._swells.max())

    @property
    def least_swell(self) -> float:
        return float(self._swells.min())

    @property
    def side(self) -> float:
        """The distance from rim to rim, along the outside."""
        if self.silhouette:
            return float(self.silhouette.lengths[-1])
        return self.height * math.hypot(1, self.lean)

    def height_at(self, along: Floats) -> Floats:
        """Return the height of each point that is so far along the side."""
        if self.silhouette:
            return self.silhouette.height_at(along)
        return along / math.hypot(1, self.lean)

    def stretch(self, y: Floats, level: float = 0.0) -> tuple[Floats, Floats]:
        """Return the factors by which rolling stretches lengths at each height: across, and up.

        `level` is how far above the floor they are measured.
        """
        across = (self.floor_radius + level + self.swell(y)) / self._panel_radius
        leans = self.silhouette.lean(y) if self.silhouette else np.full(len(y), self.lean)
        return across, np.hypot(1, leans)

    def relief_share(self, y: Floats) -> Floats | float:
        """Return the share of their height that walls have at each height.

        Where a vase leans far out its walls are lower, so that they still don't overhang.
        """
        if not self.silhouette or not self.slope:
            return 1.0
        leans = np.pad(self.silhouette.leans, 2, "edge")
        steepest_near = np.lib.stride_tricks.sliding_window_view(leans, 4).max(axis=1)
        shares = np.minimum(self.slope * (1 - steepest_near) / MARGIN_ON_CURVES, 1)
        return np.asarray(np.interp(y, self.silhouette.heights, shares))

    @property
    def floor_radius(self) -> float:
        return self.bore_radius + self.base_thickness + self.flare

    @property
    def narrow_radius(self) -> float:
        """The floor's radius at the narrower end, where widths are true to size."""
        return self.floor_radius + self.least_swell

    @cached_property
    def _panel_radius(self) -> float:
        """The radius at which the maze is unrolled."""
        if self.silhouette:
            return self.floor_radius + float(self._swells.mean())
        return self.narrow_radius

    @property
    def outer_radius(self) -> float:
        return self.floor_radius + self.wall_height + self.dome + self.most_swell

    @cached_property
    def panel(self) -> Panel:
        side = self.side if self.silhouette else self.height
        panel = Panel(
            width=math.tau * self._panel_radius,
            height=side - self.wall_width - 2 * self.border,
            wall_width=self.foot_width,
            corridor=max(self.corridor, self._least_clear + _CELL_MARGIN),
            groove=self._least_clear,
            height_option=HeightOption(self.height_option, self.height),
            squeeze=self._squeeze,
            chosen_groove=self._chosen_clear,
        )
        if not self.silhouette:
            return panel
        heights = self.silhouette.height_at(np.linspace(side, 0, 2 * self.bands))
        girths, _ = self.stretch(heights)
        return replace(panel, girths=tuple(girths.tolist()))

    def clear_width(self, layout: Layout, scale: Scale) -> float:
        """Return the clear width of the narrowest passage, or refuse it as too narrow."""
        panel = self.panel
        if not panel.girths:
            return panel.clear_width(layout, scale)
        shares = (layout.midpoints(layout.edge_walls)[:, 1] - layout.rims[0]) / np.ptp(layout.rims)
        chords = layout.chords(layout.edge_walls) * scale
        chords[:, 0] *= panel.girth_at(shares)
        return panel.clear_width(layout, scale, float(norms(chords).min()))

    def finest(self, clear: float) -> Relief:
        """Return its finest details, to be judged against the process."""
        wall, groove = self.wall_width * self._squeeze, clear
        if self.relief == "engraved":
            wall, groove = groove + 0.01, wall
        ledge = 0 if self.slope else self.wall_height
        return Relief(min(wall, self.base_thickness), groove, self.passage_depth, ledge)


def engraved_depth(
    process: Process, has_inscription: bool, has_spinner: bool, flare: float
) -> float:
    """Return what is cut from the base: words from within, and a spinner's marks from without.

    Words lie in the middle of the band, which a flared bore leaves that much thicker.
    """
    depth = 0.0
    if has_inscription:
        depth += max(process.engraving - flare, 0)
    if has_spinner:
        depth += process.engraving
    return depth


def curves(profile: str, width: float, most_flare: float, most_dome: float) -> tuple[float, float]:
    """Return the flare and the dome of a band that is so wide."""
    flare = dome = 0.0
    if profile in ("comfort", "court"):
        flare = min(_FLARE_SHARE * width, most_flare)
    if profile in ("domed", "court"):
        dome = min(_DOME_SHARE * width, most_dome)
    return flare, dome


def softening(wall_width: float, wall_height: float) -> float:
    """Return the radius of the edges of something that is worn."""
    return min(_MOST_SOFTENING, _SOFTENING_SHARE * min(wall_width, wall_height))
