"""The work that the studio does in its workers: a preview, or a file to download."""

import contextlib
import io
import math
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.advice import AdvisedError
from mazesmith.core import limits
from mazesmith.core.errors import MazeError
from mazesmith.core.messages import Message, Named, listed
from mazesmith.core.options import Values
from mazesmith.recipes.makers import FLAT
from mazesmith.studio import books, mazes
from mazesmith.studio.fitting import best_fit, without_clashes
from mazesmith.studio.forms import BOOK, Choices, options_of
from mazesmith.studio.starters import STARTERS
from mazesmith.studio.wording import in_plain_words

# The most cells in the studio, which is fewer than on the command line, since the user is waiting.
_MOST_FLAT_CELLS = 250_000
_MOST_SOLID_CELLS = 10_000

_AS_PIXELS = re.compile(r"Give \S+ and \S+ as X,Ypx\.")
_WORDS_OF_ADVICE = ("Give ", "Add ", "Use ")


class Job(NamedTuple):
    """A request from the page, as a worker is sent it."""

    command: str
    options: Mapping[str, Any]  # in the order of choosing, and files by their names
    uploads: Mapping[str, Path]  # where the file of each such name is kept
    format: str | None = None  # to download; with none, it is a preview
    starter: str | None = None  # that the options came from


class Download(NamedTuple):
    name: str
    data: bytes


def run(job: Job) -> dict[str, Any] | Download:
    """Do a job, and return its download, its preview, or the reason why there is neither.

    It is done in a folder that holds only its uploads, so that no name can lead elsewhere.
    """
    most_cells = _MOST_FLAT_CELLS if job.command in (FLAT, BOOK) else _MOST_SOLID_CELLS
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, path in job.uploads.items():
            shutil.copyfile(path, name)
        try:
            with limits.at_most(most_cells):
                return _preview_or_download(job)
        except MazeError as error:
            # The ends can be set on a photograph that could not be solved without them.
            answer = refusal(error, job)
            if photograph := mazes.bare_photograph(job.options.get("maze")):
                answer["error"] = _AS_PIXELS.sub("Click the start, then the goal.", answer["error"])
            return answer | photograph
        except MemoryError:
            return {"error": "There is not enough memory for this. Make it smaller."}


def warm_up() -> None:
    """Import what the first preview would have to wait for."""
    for command in (FLAT, "ring"):
        run(Job(command, {"seed": 1}, {}))


def refusal(error: MazeError, job: Job) -> dict[str, Any]:
    """Describe an error for the page: its words, the field to show it at, and any cures.

    A cure is an option, a value for it, and the words on the button that gives it that value.
    """
    options = options_of(job.command)
    named = _fields_named_by(error, job)
    filled_in = [name for name in named if name in job.options]
    likeliest_first = filled_in or named
    cures = [
        [advice.option, advice.value, in_plain_words(Message("Use {}", advice), options)]
        for advice in _advised_values(error)
        if advice.option in named
    ]
    return {
        "error": in_plain_words(error.message, options),
        "field": likeliest_first[0] if likeliest_first else None,
        "named": named,
        "wrong_value": _field_with_a_wrong_value(error, job),
        "cures": cures,
    }


def _field_with_a_wrong_value(error: MazeError, job: Job) -> str | None:
    """Return the field whose value the error opens with, as in "--seed 1.5: give…"."""
    first = next((part for part in error.message.parts if part), None)
    if isinstance(first, Named) and first.value is not None and first.option in job.options:
        return first.option
    return None


def _fields_named_by(error: MazeError, job: Job) -> list[str]:
    """List the fields of the form that an error names: by their files first, and then by name."""
    options = options_of(job.command)
    fields = options.options.keys() - options.hidden
    by_file = [
        name for name, value in job.options.items() if value in job.uploads and value in str(error)
    ]
    return [name for name in (*by_file, *error.options) if name in fields]


def _advised_values(error: MazeError) -> Iterator[Named]:
    """Yield each value that would cure an error by itself, as in "Give --width=90 or more"."""
    if isinstance(error, AdvisedError):
        for cure, *others in error.ways:
            if cure.named and not others:
                yield cure.named
        return
    for before, part in pairwise(error.message.parts):
        is_advice = isinstance(before, str) and before.endswith(_WORDS_OF_ADVICE)
        if is_advice and isinstance(part, Named) and part.value:
            yield part


def _preview_or_download(job: Job) -> dict[str, Any] | Download:
    options = options_of(job.command)
    chosen = without_clashes(STARTERS.get(job.starter or ""), options, job.options)
    kept = Choices.settle(options, chosen).kept
    typed = {name: chosen[name] for name in options.options if name in kept}
    order = books.BookOrder(typed) if job.command == BOOK else _fitted_order(job, typed)
    if job.format:
        return _as_download(order.files(job.format))
    shown = order.preview()
    changes = [
        Named(name, None if value is True else " / ".join(value.splitlines()))
        for name, value in order.typed.items()
        if job.options.get(name) != value
    ]
    if changes:
        shown["remarks"].insert(0, Message("To fit, it uses {}.", listed(changes, "and")))
    for key in ("notes", "remarks"):
        shown[key] = [in_plain_words(note, options) for note in shown[key]]
    return shown


def _fitted_order(job: Job, typed: Values) -> mazes.MazeOrder:
    """Return the order as it was typed, or as its starter changes it to fit."""
    starter = STARTERS.get(job.starter or "")
    if not starter or not starter.other_ways:
        return mazes.MazeOrder(job.command, typed)

    largest = starter.largest if typed.get("width") == starter.options.get("width") else math.inf

    def attempt(values: Values) -> tuple[mazes.MazeOrder, bool]:
        order = mazes.MazeOrder(job.command, values, with_advice=False)
        return order, order.falls_short(largest)

    fitted = best_fit(starter, options_of(job.command), typed, attempt)
    return fitted or mazes.MazeOrder(job.command, typed)


def _as_download(files: Mapping[Path, bytes]) -> Download:
    """Return a single file as it is, and several as a zip archive."""
    first = next(iter(files))
    if len(files) == 1:
        return Download(first.name, files[first])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            # A bare ZipInfo has a fixed date, so the same files give the same bytes.
            archive.writestr(zipfile.ZipInfo(path.as_posix()), data, zipfile.ZIP_DEFLATED)
    # It is named for the first file or its folder: plate-walls.stl gives plate.zip.
    stem = Path(first.parts[0]).stem.partition("-")[0]
    return Download(f"{stem}.zip", buffer.getvalue())
