"""The `fairness` command."""

from collections.abc import Callable
from pathlib import Path

from mazesmith.cli.command import Call, Command
from mazesmith.cli.console import print_json, progress, show
from mazesmith.core import limits
from mazesmith.core.errors import OptionError, counted
from mazesmith.core.files.disk import check_writable, write_files
from mazesmith.export.drawing.model import Drawing
from mazesmith.generators.fairness import all_trees
from mazesmith.mazes.fairness import FAIRNESS_OPTIONS, Fairness, FairnessRecipe, measure_fairness

_JSON_KEYS = ("possible", "seen", "uniform", "samples", "chi_squared", "p_value", "seed", "counts")
_MOST_LISTED = 24
_LONGEST_BAR = 40
_DPI = 200


def _run(call: Call) -> int:
    files, recipe = call.outputs, FairnessRecipe.of(FAIRNESS_OPTIONS.read(call.typed))
    for file in files:
        if file.suffix.lower() not in (".svg", ".png", ".pdf"):
            raise OptionError(
                f"Can't draw the tally as {file}. End the name in .svg, .png or .pdf."
            )
        check_writable(file)
    with progress("Carving"):
        result = measure_fairness(recipe)
        algorithm = recipe.carving.algorithm
        title = f"{algorithm}: {result.seen:,} of {counted(result.possible, 'possible maze')}"
        if files:
            _draw(result, title, files)
    if call.as_json:
        print_json({key: getattr(result, key) for key in _JSON_KEYS})
        return 0
    show(f"{title} came up in {counted(result.samples, 'sample')} (seed {result.seed}).")
    _show_counts(result)
    show(_verdict(result))
    return 0


def _show_counts(result: Fairness) -> None:
    """Print a bar for each possible maze, or if there are many only the range."""
    counts = result.counts
    if result.possible > _MOST_LISTED:
        rarest = counts[-1] if result.seen == result.possible else 0
        show(f"Each came up between {rarest:,} and {counts[0]:,} times.")
        return
    show(f"{'count':>10} {'share':>7} of each maze; -o draws them")
    for count in counts + [0] * (result.possible - result.seen):
        bar = "#" * round(_LONGEST_BAR * count / counts[0])
        show(f"{count:>10,} {count / result.samples:7.1%} {bar}")


def _verdict(result: Fairness) -> str:
    if result.uniform is None:
        needed = result.samples_needed
        cure = f"--samples {needed} or more" if needed <= limits.SAMPLES else "a smaller layout"
        return f"No verdict: there are too few samples. Give {cure}."
    chance = "< 0.0001" if (result.p_value or 0) < 0.0001 else f"= {result.p_value:.2g}"
    degrees = counted(result.possible - 1, "degree")
    return (
        f"{'Consistent with uniform' if result.uniform else 'Not uniform'}: chi-squared "
        f"{result.chi_squared:,.1f} on {degrees} of freedom, p {chance}."
    )


def _draw(result: Fairness, title: str, files: list[Path]) -> None:
    from mazesmith.export.drawing.formats.pdf import pdf_bytes
    from mazesmith.export.drawing.formats.png import png_bytes
    from mazesmith.export.drawing.formats.svg import svg_bytes
    from mazesmith.export.drawing.lesson.tally import draw_tally

    if result.possible > limits.TALLY_PICTURES:
        raise OptionError(
            f"The picture holds up to {limits.TALLY_PICTURES:,} mazes, and this layout has "
            f"{result.possible:,}. Give a smaller one, or leave out -o."
        )
    counts = {tree: result.tally.get(tree, 0) for tree in all_trees(result.layout.graph)}
    tally = draw_tally(result.layout, counts, title, _verdict(result))
    writers: dict[str, Callable[[Drawing], bytes]] = {
        ".svg": svg_bytes,
        ".png": lambda drawing: png_bytes(drawing, _DPI),
        ".pdf": lambda drawing: pdf_bytes([drawing]),
    }
    write_files({file: writers[file.suffix.lower()](tally) for file in files})


COMMAND = Command(
    "fairness",
    "Count how often an algorithm makes each possible maze.",
    (
        "--algorithm binary-tree --grid 2x2 --samples 1000 -o tally.svg",
        "--algorithm wilson --grid 3x3 --json",
    ),
    _run,
    FAIRNESS_OPTIONS,
    writes="A picture of the mazes and their counts: SVG, PNG or PDF.",
)
