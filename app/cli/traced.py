"""Answering `solve` for a picture that fits no grid."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from mazesmith.cli.console import print_json, show
from mazesmith.core.errors import OptionError
from mazesmith.core.geometry.arcs import norms
from mazesmith.core.messages import Named
from mazesmith.core.pictures.source import Source
from mazesmith.output.files import Targets

if TYPE_CHECKING:
    from mazesmith.readers.pictures.tracing import Tracing

_HONOURED = {
    "start",
    "goal",
    "invert",
    "encoding",
    "overlay",
    "solution",
    "solution_colour",
    "smooth",
}
_TRACE_IT = (
    "needs cells, and no grid fits this picture. `mazesmith make --maze` traces it into some."
)


def refuse_idle(given: Iterable[str]) -> None:
    for name in sorted(set(given) - _HONOURED):
        raise OptionError.about("{} {}", Named(name), _TRACE_IT)


def refuse_cut(targets: Targets) -> None:
    for path, format in targets.items():
        if "ink" not in format.aspects:
            raise OptionError(f"{path} {_TRACE_IT}")


def report(tracing: "Tracing", source: Source, notes: tuple[str, ...], as_json: bool) -> int:
    """Print the answer, and return the exit status."""
    assert source.way is not None
    pixels = source.whole_pixels(source.way).tolist()
    start, goal = source.whole_pixels(tracing.ends + 0.5).tolist()
    length = round(float(norms(np.diff(source.way, axis=0)).sum())) if pixels else None
    if as_json:
        answer = {"solver": "dijkstra", "start": start, "goals": [goal], "moves": length}
        print_json(
            answer
            | {"unit": "pixels", "path": pixels, "visited": [], "pixels": pixels, "notes": notes}
        )
    else:
        ends = "from {},{}px to {},{}px".format(*start, *goal)
        show(f"{length:,} pixels {ends}." if pixels else f"There is no path {ends}.")
    return 0 if pixels else 1
