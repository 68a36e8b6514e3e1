"""Writing a maze or a solid to files."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mazesmith.core.errors import OptionError
from mazesmith.core.files.disk import write_files
from mazesmith.core.maze import Maze
from mazesmith.export.solid.model import Solid
from mazesmith.formats import Format
from mazesmith.solving import maze_of
from mazesmith.subjects import Subject
from mazesmith.targets import (
    plan_files,
)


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
        from mazesmith.export.drawing.formats.svg import svg_bytes

        for target in targets:
            add(target.with_suffix(".svg"), ending, svg_bytes(cutout))
            if target.suffix.lower() == ".dxf":
                from mazesmith.export.drawing.formats.dxf import dxf_bytes

                add(target, ending, dxf_bytes(cutout))
    return files
