"""The geometry that some algorithms need besides the graph, each part computed on demand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazesmith.core.arrays import Floats, Ints, no_ints
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.randomness import Rng
from mazesmith.generators.algorithms.division import Lattice
from mazesmith.generators.rows import Rows, rows_of
from mazesmith.generators.steps import HEAVIEST

BIASES = ("horizontal", "vertical", "around", "outward")


@dataclass(frozen=True)
class Guides:
    layout: Layout
    rng: Rng
    bias: str | None
    mix: tuple[float, float, float]

    def __post_init__(self) -> None:
        layout = self.layout
        fitting = BIASES[2:] if layout.ringed else BIASES[: 3 if layout.period else 2]
        if self.bias and self.bias not in fitting:
            raise OptionError.about(
                f"--bias={self.bias} does not fit this layout. Choose from {', '.join(fitting)}."
            )

    @cached_property
    def weights(self) -> Ints:
        """For each edge, how closely it follows the bias, or else the edges of a photograph."""
        layout = self.layout
        if self.bias is None and layout.tone:
            walls = layout.edge_walls
            along = layout.tone.along_edges(layout.midpoints(walls), layout.normals(walls))
            along = np.append(along, np.full(len(layout.stairs), 0.5))
            return np.asarray(1 + np.rint((HEAVIEST - 1) * (2 * along - 0.75).clip(0, 1)), np.int32)
        if self.bias is None:
            return no_ints()
        along = layout.along_rows()
        share = along if self._favours_rows else 1 - along
        return np.asarray(1 + np.rint((HEAVIEST - 1) * share), np.int32)

    @property
    def centres(self) -> Floats:
        return self.layout.centres

    @property
    def stretch(self) -> float:
        return 1.0 if self.bias is None else 4.0 if self._favours_rows else 0.25

    @property
    def rows(self) -> Rows:
        return rows_of(self.layout.graph, self._positions, self.rng)

    @property
    def lattice(self) -> Lattice:
        """The cells' rows and columns, for recursive division. Closed rows are cut at random."""
        layout = self.layout
        row = self._positions[:, 0]
        columns = int(layout.positions[:, 1].max()) + 1
        places, widths = layout.columns()
        column = np.floor(np.round(places, 6)).astype(np.int32)
        if layout.ringed or len(layout.seams):
            column = (column + int(self.rng.random() * columns)) % columns
        return Lattice(np.column_stack((row, column)), np.tile(widths, layout.level_count))

    @property
    def _positions(self) -> Ints:
        """The rows of each level follow on from those of the level above."""
        positions = self.layout.positions
        if not self.layout.repeats:
            return positions
        rows = positions[:, 0] + self.layout.levels * (positions[:, 0].max() + 1)
        return np.column_stack((rows, positions[:, 1]))

    @property
    def _favours_rows(self) -> bool:
        return self.bias in ("horizontal", "around")
