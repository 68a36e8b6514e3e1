"""Measuring an algorithm's fairness: how often it makes each of the possible mazes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.options import Options, OptionSet, kinds, option
from mazesmith.core.randomness import Stream, stream
from mazesmith.generators.fairness import chance_of_at_least, chi_squared, count_trees
from mazesmith.generators.table import CarvingOptions, carve
from mazesmith.shapes.borders import Purpose
from mazesmith.shapes.build import build_layout
from mazesmith.shapes.options import LayoutOptions, ShapeOptions
from mazesmith.shapes.tilings.tiling import RoundTiling

SIGNIFICANCE = 0.001  # a fair algorithm is called unfair once in a thousand runs
_FEWEST_SAMPLES = 20


@dataclass(frozen=True)
class FairnessRecipe(Options):
    heading = "Sampling"

    samples: int = option(10_000, kinds.whole(1, limits.SAMPLES), "How many mazes to carve.")
    cells: LayoutOptions = LayoutOptions()
    carving: CarvingOptions = CarvingOptions()


FAIRNESS_OPTIONS = OptionSet(FairnessRecipe)


@dataclass(frozen=True)
class Fairness:
    """How often each maze came up, and whether that is fair.

    With too few samples for a verdict, `chi_squared`, `p_value` and `uniform` are None.
    """

    possible: int
    seen: int
    samples: int
    chi_squared: float | None
    p_value: float | None
    uniform: bool | None
    seed: int
    tally: Mapping[tuple[int, ...], int] = field(repr=False)  # by each maze's open edges
    layout: Layout = field(repr=False)

    @property
    def counts(self) -> list[int]:
        """How often each maze came up, the commonest first."""
        return sorted(self.tally.values(), reverse=True)

    @property
    def samples_needed(self) -> int:
        return max(self.possible, _FEWEST_SAMPLES)


def measure_fairness(recipe: FairnessRecipe) -> Fairness:
    """Carve many mazes, and test their counts by Pearson's chi-squared."""
    cells, carving, samples = recipe.cells, recipe.carving, recipe.samples
    if cells.tiling and not (cells.grid or cells.rings):
        is_round = isinstance(cells.tiling, RoundTiling)
        cells = replace(cells, rings=1) if is_round else replace(cells, grid=(2, 2))
    seed = carving.drawn_seed()
    layout = build_layout(cells, ShapeOptions(), stream(seed, Stream.LAYOUT), Purpose()).layout
    if layout.cells > limits.SAMPLED_CELLS:
        raise OptionError.about(
            f"{layout.cells:,} cells have far too many mazes to tally; the limit is "
            f"{limits.SAMPLED_CELLS}. Try --grid=3x3 or --rings=1."
        )
    rng = stream(seed, Stream.CARVING)
    counts = Counter(tuple(sorted(carve(layout, carving, rng).tolist())) for _ in range(samples))
    if any(len(edges) >= layout.cells for edges in counts):
        raise OptionError("Your generator made loops. Fairness compares perfect mazes only.")
    possible = count_trees(layout.graph)
    statistic = chance = uniform = None
    if samples >= max(possible, _FEWEST_SAMPLES):
        statistic = chi_squared(counts.values(), possible)
        chance = chance_of_at_least(statistic, possible - 1)
        uniform = chance >= SIGNIFICANCE
    return Fairness(
        possible, len(counts), samples, statistic, chance, uniform, seed, counts, layout
    )
