"""The work that the studio does in its workers: a preview, or a file to download."""

import contextlib
import io
import re
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazesmith import previews
from mazesmith.core import limits
from mazesmith.core.errors import MazeError
from mazesmith.core.options.groups import flag
from mazesmith.quoting import command_line, gallery_item
from mazesmith.recipes import MAKERS
from mazesmith.saving import rendered
from mazesmith.splitting import split_options
from mazesmith.studio.schema import option_fields
from mazesmith.subjects import Subject
from mazesmith.targets import check_looks, formats_for, idle_steering

FLAT_CELLS, SOLID_CELLS, PLAYED_CELLS = 250_000, 10_000, 10_000


class Job(NamedTuple):
    command: str
    options: Mapping[str, Any]  # files by their plain names
    uploads: Mapping[str, Path]  # where the file of each such name is kept
    format: str
    download: bool


class Refusal(NamedTuple):
    message: str
    field: str | None = None


class Download(NamedTuple):
    name: str
    data: bytes


def run(job: Job) -> dict[str, Any] | Download | Refusal:
    """In a folder that holds only the job's uploads, so that no name can lead elsewhere."""
    most = SOLID_CELLS if MAKERS[job.command].solid else FLAT_CELLS
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, path in job.uploads.items():
            shutil.copyfile(path, name)
        try:
            with limits.at_most(most):
                return _download(job) if job.download else _preview(job)
        except MazeError as error:
            return Refusal(str(error), _blamed(str(error), job))
        except MemoryError:
            return Refusal("There is not enough memory for this. Make it smaller.")


def warm_up() -> None:
    """Import what the first preview would have to wait for."""
    for command in ("make", "ring"):
        run(Job(command, {"seed": 1}, {}, MAKERS[command].formats[0], download=False))


def _blamed(message: str, job: Job) -> str | None:
    """The option that a message names first, preferring those that were given."""
    places = {
        name: found.start()
        for name in option_fields(MAKERS[job.command])
        if (found := re.search(rf"{flag(name)}(?![\w-])", message))
    }
    for name, value in job.options.items():
        if value in job.uploads and value in message:
            places[name] = message.index(value)
    return min(places, key=lambda name: (name not in job.options, places[name]), default=None)


def _narrowed(job: Job, format: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """One form serves all formats, so each takes only the looks that change it."""
    maker = MAKERS[job.command]
    recipe, looks = split_options(job.options, maker.solid)
    looks = maker.honoured(looks, [format])
    looks = {name: it for name, it in looks.items() if name not in idle_steering(looks)}
    check_looks(looks, maker.solid)
    return recipe, looks


def _file_name(job: Job) -> str:
    stem = "maze" if job.command == "make" else job.command
    return MAKERS[job.command].file_names(stem, [job.format], job.options)[0]


def _download(job: Job) -> Download:
    maker, name = MAKERS[job.command], _file_name(job)
    recipe, looks = _narrowed(job, job.format)
    targets = formats_for([name], looks, maker.solid)
    files = rendered(maker.subject(recipe, looks, targets), targets)
    if list(files) == [Path(name)]:
        return Download(name, files[Path(name)])
    with zipfile.ZipFile(bundle := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(str(path)), data, zipfile.ZIP_DEFLATED)
    return Download(f"{Path(name).stem}.zip", bundle.getvalue())


def _preview(job: Job) -> dict[str, Any]:
    maker = MAKERS[job.command]
    recipe, looks = _narrowed(job, job.format)
    formats_for([_file_name(job)], looks, maker.solid)  # show no command that would be refused
    subject = maker.subject(*_narrowed(job, "3mf" if maker.solid else "svg"))
    options = recipe | looks
    shown: dict[str, Any]
    if maker.solid:
        shown = {"mesh": previews.viewer_mesh(subject.bodies)}
    else:
        shown = {"svg": previews.picture(subject).decode(), "board": _board(subject)}
    return shown | {
        "figures": list(previews.figures(subject).items()),
        "notes": previews.notes(subject),
        "command": command_line(job.command, options, [_file_name(job)]),
        "recipe": gallery_item(job.command, options, job.format),
    }


def _board(subject: Subject) -> dict[str, Any] | None:
    """What it takes to play: cells and passages, in the picture's own coordinates."""
    maze, sheet = subject.maze, subject.sheets[""]
    if maze.cells > PLAYED_CELLS or sheet.steps:
        return None
    origin, unit = np.array(sheet.anchors)

    def on_page(points: Any) -> Any:
        return np.round(origin + points * (unit - origin), 2).tolist()

    return {
        "page": [sheet.width, sheet.height],
        "cell": float(np.min(unit - origin)),
        "centres": on_page(maze.layout.centres),
        "passages": maze.passages.tolist(),
        "gates": on_page(maze.layout.midpoints(maze.passage_walls.ravel()).reshape(-1, 2, 2)),
        "start": maze.start,
        "goals": maze.goals,
    }
