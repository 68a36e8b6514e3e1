"""Writing a maze or a solid to files."""

import os
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mazesmith.core import kinds
from mazesmith.core.errors import OptionError, suggest
from mazesmith.core.files import check_writable, write_files
from mazesmith.core.maze import Maze
from mazesmith.core.options import Options, flag, given, parse_option, refuse_unknown
from mazesmith.export.drawing.options import Look, MachineOptions, SizeOptions, StyleOptions
from mazesmith.export.drawing.sheet import room_on_paper
from mazesmith.export.solid.bodies import MeshOptions
from mazesmith.export.solid.model import Solid
from mazesmith.fitting import size_for_paper
from mazesmith.formats import DRAWING_OPTIONS, FORMATS, SHADED, SOLVED, Format, Subject
from mazesmith.solvers.table import SolverOptions
from mazesmith.solving import maze_of

_OF_THE_PAPER = 0.88  # that a ball maze takes, which leaves room for a title's tab


def save(item: Maze | Solid, *paths: str | os.PathLike[str], **options: Any) -> list[Path]:
    """Write one or more files, each in the format that its extension names, and return them.

    The keywords are the drawing flags, such as `solution=True` or `cell_size=5`. If any file
    can't be made, none is touched. What the command line prints as notes comes as warnings.
    """
    subject = Subject(maze_of(item), item if isinstance(item, Solid) else None, options)
    files = rendered(subject, plan_files(paths, options, solid=subject.solid is not None))
    write_files(files)
    for note in dict.fromkeys(subject.notes):
        warnings.warn(note, stacklevel=2)
    return list(files)


def rendered(subject: Subject, targets: Mapping[Path, Format]) -> dict[Path, bytes]:
    """The targets, and the files that go with them, such as x-key.svg."""
    files: dict[Path, bytes] = {}

    def add(target: Path, ending: str, data: bytes) -> None:
        path = target.with_stem(f"{target.stem}-{ending}") if ending else target
        if files.setdefault(path, data) != data:
            raise OptionError(f"{path} would be written twice. Give another name.")

    for target, format in targets.items():
        for ending, data in format.render(subject).items():
            add(target, ending, data)
    for ending, cutout in subject.solid.cutouts.items() if subject.solid else ():
        from mazesmith.export.drawing.svg import svg_bytes

        for target in targets:
            add(target.with_suffix(".svg"), ending, svg_bytes(cutout))
            if target.suffix.lower() == ".dxf":
                from mazesmith.export.drawing.dxf import dxf_bytes

                add(target, ending, dxf_bytes(cutout))
    return files


def output_options(solid: bool) -> tuple[type[Options], ...]:
    """A solid is drawn at its own size, and for no machine."""
    if not solid:
        return (*DRAWING_OPTIONS, SolverOptions)
    drawing = (group for group in DRAWING_OPTIONS if group not in (SizeOptions, MachineOptions))
    return (MeshOptions, *drawing, SolverOptions)


def split_options(values: Mapping[str, Any], solid: bool) -> tuple[dict[str, Any], dict[str, Any]]:
    """A command's options, as those that make the maze and those that draw it."""
    looks = {name: values[name] for name in given(values, *output_options(solid))}
    recipe = {name: it for name, it in values.items() if name not in looks and it is not False}
    if "font" in looks and ({"text", "inscription"} & set(recipe) or "title" not in looks):
        recipe["font"] = looks["font"] if "title" in looks else looks.pop("font")
    return recipe if solid else recipe | _size_left_open(recipe, Look.pick(looks)), looks


def _size_left_open(recipe: Mapping[str, Any], look: Look) -> dict[str, Any]:
    width = look.size.width or min(room_on_paper(look) or (0,)) * _OF_THE_PAPER
    if not (look.tool.ball and look.wall_width and width) or look.size.cell_size:
        return size_for_paper(recipe, look)
    from mazesmith.ball_fitting import size_for_ball

    return size_for_ball(recipe, width - look.wall_width, look.wall_width, look.tool.ball)


STEER_THE_SOLUTION = ("solver", "diagonal", "smooth", "solution_colour")


def check_looks(options: Mapping[str, Any], solid: bool) -> None:
    refuse_unknown(options, *output_options(solid))
    show = Look.pick(options).show
    SolverOptions.pick(options)
    MeshOptions.pick(options)
    if not (show.solution or show.key or show.animate == "solve"):
        for name in given(options, SolverOptions, StyleOptions):
            if name in STEER_THE_SOLUTION:
                raise OptionError(f"{flag(name)} goes with --solution, --key or --animate solve.")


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
            flat = " with --view flat" * (solid and takers == [".png"] and name != "view")
            raise OptionError(
                f"{flag(name)} changes none of these files. "
                f"Leave it out, or also write: {', '.join(takers)}{flat}."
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
