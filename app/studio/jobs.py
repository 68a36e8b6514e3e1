"""The work that the studio does in its workers: a preview, or a file to download."""

import contextlib
import io
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazesmith.core import limits
from mazesmith.core.errors import MazeError
from mazesmith.core.layout import NO_WALL
from mazesmith.core.messages import spelt
from mazesmith.core.options.common import WAY_IS_SHOWN
from mazesmith.output import previews
from mazesmith.output.files import file_names, rendered
from mazesmith.output.formats import format_named, format_names, unhonoured
from mazesmith.output.product import Product
from mazesmith.pipeline import planned, produce, sized
from mazesmith.recipes.makers import FLAT, maker
from mazesmith.recipes.quoting import command_line, gallery_item
from mazesmith.studio.schema import as_label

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
    """Do the job in a folder that holds only its uploads, so that no name can lead elsewhere."""
    most = FLAT_CELLS if job.command == FLAT else SOLID_CELLS
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, path in job.uploads.items():
            shutil.copyfile(path, name)
        try:
            with limits.at_most(most):
                return _download(job) if job.download else _preview(job)
        except MazeError as error:
            return Refusal(spelt(error.message, as_label), _blamed(error, job))
        except MemoryError:
            return Refusal("There is not enough memory for this. Make it smaller.")


def warm_up() -> None:
    """Import what the first preview would have to wait for."""
    for command in (FLAT, "ring"):
        run(Job(command, {"seed": 1}, {}, format_names(command != FLAT)[0], download=False))


def _blamed(error: MazeError, job: Job) -> str | None:
    """Pick the field to show the error at: of those that it names, one that was filled in."""
    shown = [it.name for it in maker(job.command).options.shown]
    files = [name for name, it in job.options.items() if it in job.uploads and it in str(error)]
    named = [name for name in (*files, *error.options) if name in shown]
    return min(named, key=lambda name: name not in job.options, default=None)


def _narrowed(job: Job, format: str) -> dict[str, Any]:
    """Drop the options that don't change this format, since one form serves them all.

    The size is settled first, so that a page of any format gives the same maze.
    """
    chosen = maker(job.command)

    def without_idle(typed: Mapping[str, Any]) -> dict[str, Any]:
        breaches = chosen.options.breaches(chosen.options.parse(typed))
        idle = {it.option for it in breaches if it.rule is WAY_IS_SHOWN}
        return {name: it for name, it in typed.items() if name not in idle and it is not False}

    recipe = chosen.recipe(typed := without_idle(job.options))
    before, after = recipe.maze.as_json(), sized(recipe).maze.as_json()
    unused = set(
        unhonoured(recipe.output, [format_named(format, recipe.output, bool(recipe.form))])
    )
    unused -= {*before, *(recipe.form.given if recipe.form else ())}  # a font may serve both
    typed |= {name: it for name, it in after.items() if name not in before}
    return without_idle({name: it for name, it in typed.items() if name not in unused})


def _file_name(job: Job) -> str:
    stem = "maze" if job.command == FLAT else job.command
    return file_names(stem, [job.format], maker(job.command).options.files(job.options))[0]


def _download(job: Job) -> Download:
    recipe, name = maker(job.command).recipe(_narrowed(job, job.format)), _file_name(job)
    targets = planned(recipe, [name])
    files = rendered(produce(recipe), targets)
    if list(files) == [Path(name)]:
        return Download(name, files[Path(name)])
    with zipfile.ZipFile(bundle := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(str(path)), data, zipfile.ZIP_DEFLATED)
    return Download(f"{Path(name).stem}.zip", bundle.getvalue())


def _preview(job: Job) -> dict[str, Any]:
    chosen, options = maker(job.command), _narrowed(job, job.format)
    planned(chosen.recipe(options), [_file_name(job)])  # show no command that would be refused
    product = produce(chosen.recipe(_narrowed(job, "3mf" if chosen.form else "svg")))
    shown: dict[str, Any]
    if chosen.form:
        shown = {"mesh": previews.viewer_mesh(product.bodies)}
    else:
        shown = {"svg": previews.picture(product).decode(), "board": _board(product)}
    return shown | {
        "figures": list(previews.figures(product).items()),
        "notes": [spelt(it, as_label) for it in previews.notes(product)],
        "command": command_line(job.command, options, [_file_name(job)]),
        "recipe": gallery_item(job.command, options, job.format),
    }


def _board(product: Product) -> dict[str, Any] | None:
    """What it takes to play: cells and passages, in the picture's own coordinates."""
    maze, layout, sheet = product.maze, product.maze.layout, product.sheets[""]
    if maze.cells > PLAYED_CELLS or sheet.steps or len(sheet.anchors) < 2 * layout.level_count:
        return None
    origin, unit = np.reshape(sheet.anchors, (-1, 2, 2)).swapaxes(0, 1)

    def on_page(points: Any, levels: Any) -> Any:
        return np.round(origin[levels] + points * (unit - origin)[levels], 2).tolist()

    return {
        "page": [sheet.width, sheet.height],
        "cell": float(np.min(unit - origin)),
        "centres": on_page(layout.centres, layout.levels),
        "passages": maze.passages.tolist(),
        "gates": on_page(maze.gates(), layout.levels[maze.passages]),
        "stairs": np.flatnonzero(maze.passage_walls[:, 0] == NO_WALL).tolist(),
        "start": maze.start,
        "goals": maze.goals,
    }
