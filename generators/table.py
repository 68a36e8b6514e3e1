"""The algorithms by name, and the options that steer carving."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from mazesmith.core.arrays import Ints
from mazesmith.core.graph import unsigned
from mazesmith.core.layout import Layout
from mazesmith.core.options import Condition, Kind, Options, Values, kinds, needs, option
from mazesmith.core.randomness import Rng, fresh_seed
from mazesmith.generators.algorithms.aldous_broder import aldous_broder
from mazesmith.generators.algorithms.backtracker import backtracker
from mazesmith.generators.algorithms.binary_tree import binary_tree
from mazesmith.generators.algorithms.division import division
from mazesmith.generators.algorithms.eller import eller
from mazesmith.generators.algorithms.growing_tree import Mix, growing_tree
from mazesmith.generators.algorithms.hunt_and_kill import hunt_and_kill
from mazesmith.generators.algorithms.kruskal import kruskal
from mazesmith.generators.algorithms.prim import prim
from mazesmith.generators.algorithms.sidewinder import sidewinder
from mazesmith.generators.algorithms.wilson import wilson
from mazesmith.generators.guides import BIASES, Guides
from mazesmith.generators.own import OwnGenerator, carve_with


@dataclass(frozen=True)
class Algorithm:
    """A way of carving.

    `carve(graph, rng, *guides)` returns the edges of a spanning tree, in carving order.
    """

    carve: Callable[..., Ints]
    summary: str
    guides: tuple[str, ...] = ("weights",)  # attributes of Guides


def own_algorithm(generator: OwnGenerator, summary: str) -> Algorithm:
    """Wrap a generator that a user wrote, so that what it returns is checked."""
    return Algorithm(partial(carve_with, generator), summary, guides=("centres",))


_BY_ROWS = ("weights", "rows")

ALGORITHMS = {
    "backtracker": Algorithm(backtracker, "long winding passages and few dead ends"),
    "kruskal": Algorithm(kruskal, "many short dead ends"),
    "wilson": Algorithm(wilson, "every possible maze is equally likely"),
    "prim": Algorithm(prim, "spreads from one point; the most dead ends"),
    "aldous-broder": Algorithm(aldous_broder, "as fair as wilson, simpler and slower"),
    "hunt-and-kill": Algorithm(hunt_and_kill, "winding passages with long side branches"),
    "growing-tree": Algorithm(growing_tree, "from winding to bushy, by --mix", ("weights", "mix")),
    "binary-tree": Algorithm(binary_tree, "a diagonal grain and two open sides", _BY_ROWS),
    "sidewinder": Algorithm(sidewinder, "an open top row and no dead end going up", _BY_ROWS),
    "eller": Algorithm(eller, "made one row at a time", _BY_ROWS),
    "division": Algorithm(
        division, "long straight walls; rooms within rooms", ("lattice", "stretch")
    ),
}

_PICKS = ("newest", "oldest", "random")
_DEFAULT_MIX = "newest=3,random=1"
_LARGEST_PART = 1e9  # of a mix: far more than is of use, and far from overflowing


def _shares(mix: object) -> Mix:
    """Convert a mix, as a mapping or as text such as "newest=3,random=1", to shares of 1."""
    if isinstance(mix, Mapping):
        mix = ",".join(f"{name}={part}" for name, part in mix.items())
    parts = dict.fromkeys(_PICKS, 0.0)
    for term in str(mix).split(","):
        name, *rest = re.split("[=:]", term, maxsplit=1)
        part = kinds.parse_number(rest[0]) if rest else 1.0
        if part is None or not 0 <= part <= _LARGEST_PART:
            raise ValueError(f"give names with parts of 0 or more, such as {_DEFAULT_MIX}.")
        parts[kinds.parse_name(name, _PICKS)] += part
    total = sum(parts.values())
    if not total:
        raise ValueError("at least one part must be more than 0.")
    return parts["newest"] / total, parts["oldest"] / total, parts["random"] / total


def _parse_mix(mix: object) -> object:
    """Check a mix, and return it in the form in which it was given, which the recipe keeps."""
    _shares(mix)
    return dict(mix) if isinstance(mix, Mapping) else mix


def _parse_algorithm(value: object) -> object:
    return value if callable(value) else kinds.parse_name(value, ALGORITHMS)


def _can_be_steered(values: Values) -> bool:
    """Say whether the chosen algorithm takes a bias, in either of its forms."""
    guides = CarvingOptions(values["algorithm"]).chosen.guides
    return "weights" in guides or "stretch" in guides


@dataclass(frozen=True)
class CarvingOptions(Options):
    heading = "Carving"

    algorithm: str | OwnGenerator = option(
        "backtracker",
        Kind("NAME", _parse_algorithm, ALGORITHMS, "str | OwnGenerator"),
        "How passages are carved.",
        label="Way of carving",
    )
    mix: str | None = option(
        None,
        Kind("PARTS", _parse_mix, (), "Mapping[str, float] | str"),
        "How often growing-tree takes a newest, oldest or random cell.",
        needs("algorithm=growing-tree"),
        usual=_DEFAULT_MIX,
        label="Growing tree's mix",
    )
    bias: str | None = option(
        None,
        kinds.choice(BIASES),
        "The direction that passages favour.",
        needs(
            Condition("algorithm", _can_be_steered), why="{} can't steer a generator of your own."
        ),
        label="Passages run",
    )
    seed: int | None = option(
        None,
        kinds.whole(0),
        "The same seed gives the same maze. Drawn and printed if left out.",
        label="Maze number",
    )

    def drawn_seed(self) -> int:
        """Return the seed, or a fresh one at each call if none is given."""
        return fresh_seed() if self.seed is None else self.seed

    @property
    def chosen(self) -> Algorithm:
        """The algorithm that is named, or the user's own."""
        if callable(self.algorithm):
            return own_algorithm(self.algorithm, summary="")
        return ALGORITHMS[self.algorithm]


# These spend their time on looking up neighbours, which is faster with unsigned indices.
_TAKE_UNSIGNED = (backtracker, prim, growing_tree)


def carve(layout: Layout, options: CarvingOptions, rng: Rng) -> Ints:
    """Carve a layout. Return the edges of its graph that are opened, in carving order."""
    algorithm = options.chosen
    guides = Guides(layout, rng, options.bias, _shares(options.mix or _DEFAULT_MIX))
    graph = unsigned(layout.graph) if algorithm.carve in _TAKE_UNSIGNED else layout.graph
    wanted_guides = [getattr(guides, name) for name in algorithm.guides]
    return algorithm.carve(graph, rng, *wanted_guides)
