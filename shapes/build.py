"""From layout options to a layout: sizing it, wrapping it and cutting it to shape."""

from dataclasses import replace
from typing import NamedTuple

from mazesmith.core import limits
from mazesmith.core.errors import OptionError
from mazesmith.core.layout import Layout
from mazesmith.core.options import flag
from mazesmith.core.randomness import Rng
from mazesmith.shapes.assemble import wrapped
from mazesmith.shapes.masks.cut import cut_to_ink
from mazesmith.shapes.masks.ink import Ink
from mazesmith.shapes.masks.read import read_mask
from mazesmith.shapes.table import LAYOUTS, LayoutOptions, wrapping_layouts
from mazesmith.shapes.tiling import GridTiling, RoundTiling

_DEFAULT_SIZE = (20.0, 20.0)
_DEFAULT_RINGS = 10
_SPECIAL_OPTIONS = ("sectors",)


class Built(NamedTuple):
    layout: Layout
    options: LayoutOptions  # with the size filled in
    notes: tuple[str, ...]


def build_layout(options: LayoutOptions, rng: Rng) -> Built:
    tiling = LAYOUTS[options.layout]
    _refuse_misfits(options, tiling)
    ink = read_mask(options.mask, options.invert) if options.mask else None
    if isinstance(tiling, RoundTiling):
        layout, options = _build_round(tiling, options, ink)
    else:
        layout, options = _build_grid(tiling, options, ink, rng)
    if ink is None:
        return Built(layout, options, ())
    layout, notes = cut_to_ink(layout, ink)
    return Built(layout, options, ink.notes + notes)


def _refuse_misfits(options: LayoutOptions, tiling: GridTiling | RoundTiling) -> None:
    name = options.layout
    is_round = isinstance(tiling, RoundTiling)
    if is_round and options.grid:
        raise OptionError(f"The {name} layout is sized by --rings, not by --grid.")
    if not is_round and options.rings:
        raise OptionError(f"The {name} layout is sized by --grid. For --rings use --layout polar.")
    for special in _SPECIAL_OPTIONS:
        takers = [
            n for n, t in LAYOUTS.items() if isinstance(t, RoundTiling) and special in t.takes
        ]
        if getattr(options, special) and name not in takers:
            raise OptionError(f"{flag(special)} goes with --layout {takers[0]}, not with {name}.")
    if options.wrap and name not in wrapping_layouts():
        raise OptionError(
            f"The {name} layout can't wrap. These can: {', '.join(wrapping_layouts())}."
        )
    if options.invert and not options.mask:
        raise OptionError("--invert needs a --mask to invert.")


def _build_round(
    tiling: RoundTiling, options: LayoutOptions, ink: Ink | None
) -> tuple[Layout, LayoutOptions]:
    rings = options.rings or (round(ink.radius * ink.natural_scale) + 1 if ink else _DEFAULT_RINGS)
    extras = {name: getattr(options, name) for name in tiling.takes if getattr(options, name)}
    limits.check_cells(tiling.cells(rings, **extras), limits.FLAT_CELLS, "Give fewer --rings.")
    return tiling.build(rings, **extras), replace(options, rings=rings)


def _build_grid(
    tiling: GridTiling, options: LayoutOptions, ink: Ink | None, rng: Rng
) -> tuple[Layout, LayoutOptions]:
    size = ink.natural_size if ink else _DEFAULT_SIZE
    columns, rows = options.grid or tiling.grid_for(*size, options.wrap)
    limits.check_cells(columns * rows, limits.FLAT_CELLS, "Give a smaller --grid.")
    if options.wrap:
        _check_wrap(tiling, options.layout, columns, rows)
    layout = tiling.build(columns, rows, rng)
    if options.wrap:
        layout = wrapped(layout, columns * tiling.pitch[0])
    return layout, replace(options, grid=(columns, rows))


def _check_wrap(tiling: GridTiling, name: str, columns: int, rows: int) -> None:
    step = tiling.wrap_step or 1
    if columns < 2 or columns % step:
        fewer = columns - columns % step
        nearest = " or ".join(f"{count}x{rows}" for count in (fewer, fewer + step) if count > 1)
        need = "an even number of columns" if step == 2 else "at least 2 columns"
        raise OptionError(
            f"--grid {columns}x{rows}: to wrap, the {name} layout needs {need}. Use {nearest}."
        )
