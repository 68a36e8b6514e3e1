"""The format of each file to be written, and whether the options all change one of them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.files.disk import check_writable
from mazesmith.core.options import kinds
from mazesmith.core.options.groups import Options, flag, given, parse_option, refuse_unknown
from mazesmith.export.drawing.look import Look
from mazesmith.export.drawing.options import MachineOptions, ShowOptions, SizeOptions, StyleOptions
from mazesmith.export.solid.bodies import MeshOptions
from mazesmith.formats import DRAWING_OPTIONS, FORMATS, SHADED, SOLVED, Format
from mazesmith.solvers.table import SolverOptions


def output_options(solid: bool) -> tuple[type[Options], ...]:
    """A solid is drawn at its own size, and for no machine."""
    if not solid:
        return (*DRAWING_OPTIONS, SolverOptions)
    drawing = (group for group in DRAWING_OPTIONS if group not in (SizeOptions, MachineOptions))
    return (MeshOptions, *drawing, SolverOptions)


_STEER_THE_SOLUTION = (*SolverOptions.names(), "smooth", "solution_colour")


def idle_steering(looks: Mapping[str, Any]) -> tuple[str, ...]:
    """The options that steer the solution, if none is shown."""
    show = ShowOptions(animate=looks.get("animate"))
    is_shown = looks.get("solution") or looks.get("key") or show.animate == "solve"
    return () if is_shown else _STEER_THE_SOLUTION


def check_looks(options: Mapping[str, Any], solid: bool) -> None:
    refuse_unknown(options, *output_options(solid))
    for group in (Look, SolverOptions, MeshOptions):
        group.pick(options)
    for name in given(options, SolverOptions, StyleOptions):
        if name in idle_steering(options):
            raise OptionError(f"{flag(name)} goes with --solution, --key or --animate solve.")


def refuse_undrawn(looks: Iterable[str]) -> None:
    for name in looks:
        raise OptionError(f"{flag(name)} needs a file to draw in, such as -o maze.svg.")


def plan_files(
    paths: Sequence[str | os.PathLike[str]], options: Mapping[str, Any], solid: bool
) -> dict[Path, Format]:
    """Check all that can be checked before there is a maze."""
    targets = formats_for(paths, options, solid)
    for file in targets:
        check_writable(file)
    return targets


def formats_for(
    paths: Sequence[str | os.PathLike[str]], options: Mapping[str, Any], solid: bool
) -> dict[Path, Format]:
    check_looks(options, solid)
    if not paths:
        raise OptionError(f"Name a file to write, such as -o maze.{'stl' if solid else 'svg'}.")
    files = [parse_option("output", kinds.FILE, path) for path in paths]
    targets = {file: format_of(file, options, solid) for file in files}
    for name in given(options, *output_options(solid)):
        if not any(honours(format, name, options) for format in targets.values()):
            takers = [f".{ending}" for ending, it in FORMATS.items() if honours(it, name, options)]
            if solid and not honours(SHADED, name, options):
                takers = [it.replace(".png", ".png with --view flat") for it in takers]
            raise OptionError(
                f"{flag(name)} changes none of these files. "
                f"Leave it out, or also write: {', '.join(takers)}."
            )
    for file, format in targets.items():
        if format.needs_animation and not options.get("animate"):
            raise OptionError(f"{file} is an animation. Add --animate carve or --animate solve.")
    return targets


def honours(format: Format, name: str, options: Mapping[str, Any]) -> bool:
    """A mesh shows the solution only as an inlay, in a colour of its own."""
    needs_colours = format.needs_solid and name in SOLVED
    return name in format.honours and bool(options.get("multi_material") or not needs_colours)


def format_of(file: Path, options: Mapping[str, Any], solid: bool) -> Format:
    extension = file.suffix.lower().removeprefix(".")
    possible = [f".{name}" for name, it in FORMATS.items() if solid or not it.needs_solid]
    if extension not in FORMATS:
        raise OptionError(
            f"Can't tell a format from the name {file}. {suggest(file.suffix, possible)}"
            f"End it in one of: {', '.join(possible)}."
        )
    if FORMATS[extension].needs_solid and not solid:
        raise OptionError(f"{file} needs a solid. Use `mazesmith plate`, `ring` or the like.")
    is_shaded = solid and extension == "png" and MeshOptions.pick(options).view != "flat"
    return SHADED if is_shaded else FORMATS[extension]
