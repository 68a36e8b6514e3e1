"""What the options of every tubular form have in common."""

from dataclasses import dataclass

from mazesmith.core import kinds
from mazesmith.core.options import Options, option
from mazesmith.export.solid.tube import Tube


def base_thickness(default: float) -> float:
    return option(default, kinds.LENGTH, "The thickness of the tube under the walls.")


def wall_width(default: float) -> float:
    return option(default, kinds.LENGTH, "The width of the walls at their foot.")


def wall_height(default: float) -> float:
    return option(default, kinds.LENGTH, "How far the walls stand out from the base.")


def cell_size() -> float | None:
    return option(None, kinds.LENGTH, "The cell size to come nearest to, instead of a --grid.")


@dataclass(frozen=True)
class TubeForm(Options):
    def tube(self) -> Tube:
        raise NotImplementedError
