"""The geometry that some algorithms need besides the graph, each part computed on demand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.pictures.tone import Tone
from mazesmith.core.randomness import Rng, below
from mazesmith.generators.algorithms.division import Lattice
from mazesmith.generators.algorithms.growing_tree import Mix
from mazesmith.generators.rows import Rows, rows_of
from mazesmith.generators.steps import HEAVIEST

BIASES = ("horizontal", "vertical", "around", "outward")

# How many times likelier a bias makes division's cuts along it. More gives a plainer grain.
_BIAS_STRETCH = 4.0
# How closely an edge runs with a photograph's contours, from 0 to 1. Up to this it is lightest,
# and at _CONTOUR_RAMP more it is heaviest. A shorter ramp follows the contours more strictly.
_CONTOUR_THRESHOLD = 0.375
_CONTOUR_RAMP = 0.5


@dataclass(frozen=True)
class Guides:
    """What an algorithm may ask for. Its entry in table.py names the attributes that it takes."""

    layout: Layout
    rng: Rng
    bias: str | None
    mix: Mix

    def __post_init__(self) -> None:
        fitting = _fitting_biases(self.layout)
        if self.bias and self.bias not in fitting:
            raise OptionError.about(
                f"--bias={self.bias} does not fit this layout. Choose from {', '.join(fitting)}."
            )

    @cached_property
    def weights(self) -> Ints:
        """Each edge's weight, by how closely it follows the bias, or else a photograph's contours.

        In a vortex, passages run round their whirl. With none of these, it is empty.
        """
        if self.bias is not None:
            along_rows = self.layout.along_rows()
            favour = along_rows if self._favours_rows else 1 - along_rows
        elif self.layout.tone:
            favour = self._contour_favour(self.layout.tone)
        elif self.layout.whirled:
            favour = self.layout.along_rows()
        else:
            return no_ints()
        return np.asarray(1 + np.rint((HEAVIEST - 1) * favour), np.int32)

    @property
    def centres(self) -> Floats:
        return self.layout.centres

    @property
    def stretch(self) -> float:
        """The bias as recursive division takes it: a factor on the odds of a cut along the rows."""
        if self.bias is None:
            return 1.0
        return _BIAS_STRETCH if self._favours_rows else 1 / _BIAS_STRETCH

    @property
    def rows(self) -> Rows:
        return rows_of(self.layout.graph, self._positions, self.rng)

    @property
    def lattice(self) -> Lattice:
        """The cells' rows and columns, for recursive division. Closed rows are cut at random."""
        layout = self.layout
        places, widths = layout.columns()
        rows = self._positions[:, 0]
        columns = np.floor(np.round(places, 6)).astype(np.int32)
        if layout.ringed or len(layout.seams):
            column_count = int(layout.positions[:, 1].max()) + 1
            columns = (columns + below(column_count, self.rng)) % column_count
        return Lattice(np.column_stack((rows, columns)), np.tile(widths, layout.level_count))

    @property
    def _positions(self) -> Ints:
        """Each cell's row and column, where a level's rows follow on from those above it."""
        positions = self.layout.positions
        if not self.layout.repeats:
            return positions
        rows, columns = positions.T
        rows_per_level = rows.max() + 1
        return np.column_stack((rows + self.layout.levels * rows_per_level, columns))

    @property
    def _favours_rows(self) -> bool:
        return self.bias in ("horizontal", "around")

    def _contour_favour(self, tone: Tone) -> Floats:
        """Return how much a photograph's contours favour each edge, from 0 to 1."""
        layout = self.layout
        walls = layout.edge_walls
        along = tone.along_edges(layout.midpoints(walls), layout.normals(walls))
        along = np.append(along, np.full(len(layout.stairs), 0.5))  # a stair runs neither way
        return np.asarray(((along - _CONTOUR_THRESHOLD) / _CONTOUR_RAMP).clip(0, 1))


def _fitting_biases(layout: Layout) -> tuple[str, ...]:
    if layout.ringed or layout.whirled:
        return ("around", "outward")
    if layout.period:
        return ("horizontal", "vertical", "around")
    return ("horizontal", "vertical")
