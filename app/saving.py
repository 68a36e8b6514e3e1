"""Writing a maze or a solid to files."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mazesmith.core import kinds
from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.files import check_writable, write_files
from mazesmith.core.maze import Maze
from mazesmith.core.options import Options, flag, given, parse_option, refuse_unknown
from mazesmith.export.drawing.options import LookOptions, SizeOptions
from mazesmith.export.solid.model import Solid
from mazesmith.formats import FORMATS, Format, Subject
from mazesmith.solvers.table import SolverOptions
from mazesmith.solving import maze_of


def save(item: Maze | Solid, *paths: str | os.PathLike[str], **options: Any) -> list[Path]:
    """Write one or more files, each in the format that its extension names, and return them.

    The keywords are the drawing flags, such as `solution=True` or `cell_size=5`. If any file
    can't be made, none is touched.
    """
    subject = Subject(maze_of(item), item if isinstance(item, Solid) else None, options)
    targets = plan_files(paths, options, solid=subject.solid is not None)
    write_files({path: format.render(subject) for path, format in targets.items()})
    return list(targets)


def output_options(solid: bool) -> tuple[type[Options], ...]:
    """A solid is drawn at its own size."""
    return (LookOptions, SolverOptions) if solid else (SizeOptions, LookOptions, SolverOptions)


def check_looks(options: Mapping[str, Any], solid: bool) -> None:
    groups = output_options(solid)
    refuse_unknown(options, *groups)
    for group in groups:
        group.pick(options)
    look = LookOptions.pick(options)
    if (solving := given(options, SolverOptions)) and not (
        look.solution or look.animate == "solve"
    ):
        raise OptionError(f"{flag(solving[0])} goes with --solution or --animate solve.")


def plan_files(
    paths: Sequence[str | os.PathLike[str]], options: Mapping[str, Any], solid: bool
) -> dict[Path, Format]:
    """Check all that can be checked before there is a maze."""
    check_looks(options, solid)
    if not paths:
        raise OptionError(f"Name a file to write, such as -o maze.{'stl' if solid else 'svg'}.")
    files = [parse_option("output", kinds.FILE, path) for path in paths]
    targets = {file: _format_of(file, solid) for file in files}
    for name in given(options, *output_options(solid)):
        if not any(name in format.honours for format in targets.values()):
            takers = ", ".join(f".{ending}" for ending, it in FORMATS.items() if name in it.honours)
            raise OptionError(
                f"{flag(name)} changes none of these files. Leave it out, or also write: {takers}."
            )
    for file, format in targets.items():
        if format.needs_animation and not options.get("animate"):
            raise OptionError(f"{file} is an animation. Add --animate carve or --animate solve.")
        check_writable(file)
    return targets


def _format_of(file: Path, solid: bool) -> Format:
    extension = file.suffix.lower().removeprefix(".")
    possible = [f".{name}" for name, it in FORMATS.items() if solid or not it.needs_solid]
    if extension not in FORMATS:
        raise OptionError(
            f"Can't tell a format from the name {file}. {suggest(file.suffix, possible)}"
            f"End it in one of: {', '.join(possible)}."
        )
    if FORMATS[extension].needs_solid and not solid:
        raise OptionError(f"{file} needs a solid. Use `mazesmith ring` or `mazesmith cylinder`.")
    return FORMATS[extension]
