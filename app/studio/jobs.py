"""The work that the studio does in its workers: a preview, or a file to download."""

import contextlib
import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from mazesmith.core import limits
from mazesmith.core.errors import MazeError
from mazesmith.core.messages import Message, Named
from mazesmith.recipes.makers import FLAT
from mazesmith.studio import books, mazes
from mazesmith.studio.forms import BOOK, Settled, options_of
from mazesmith.studio.wording import in_plain_words

FLAT_CELLS, SOLID_CELLS = 250_000, 10_000


class Job(NamedTuple):
    command: str
    options: Mapping[str, Any]  # in the order of choosing, and files by their names
    uploads: Mapping[str, Path]  # where the file of each such name is kept
    format: str | None = None  # to download; with none, it is a preview


class Download(NamedTuple):
    name: str
    data: bytes


def run(job: Job) -> dict[str, Any] | Download:
    """Do the job in a folder that holds only its uploads, so that no name can lead elsewhere."""
    most = FLAT_CELLS if job.command in (FLAT, BOOK) else SOLID_CELLS
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, path in job.uploads.items():
            shutil.copyfile(path, name)
        try:
            with limits.at_most(most):
                return _done(job)
        except MazeError as error:
            # The ends can be set on a photograph that could not be solved without them.
            return refusal(error, job) | mazes.bare_photograph(job.options.get("maze"))
        except MemoryError:
            return {"error": "There is not enough memory for this. Make it smaller."}


def warm_up() -> None:
    """Import what the first preview would have to wait for."""
    for command in (FLAT, "ring"):
        run(Job(command, {"seed": 1}, {}))


def refusal(error: MazeError, job: Job) -> dict[str, Any]:
    """`field` is one that the error names, and if it can be, one that was filled in."""
    options = options_of(job.command)
    files = [name for name, it in job.options.items() if it in job.uploads and it in str(error)]
    named = [it for it in (*files, *error.options) if it in options.options.keys() - options.hidden]
    field = min(named, key=lambda name: name not in job.options, default=None)
    cures = [it for it in _advised(error.message) if it.option in named]
    return {
        "error": in_plain_words(error.message, options),
        "field": field,
        "cures": [[*it, in_plain_words(Message("Use {}", it), options)] for it in cures],
    }


def _advised(message: str) -> Iterator[Named]:
    """The values that it says to give, as in "Give --width=90 or more"."""
    for before, part in pairwise(message.parts if isinstance(message, Message) else ()):
        is_advice = isinstance(before, str) and before.endswith(("Give ", "Add ", "Use "))
        if is_advice and isinstance(part, Named) and part.value:
            yield part


def _done(job: Job) -> dict[str, Any] | Download:
    options = options_of(job.command)
    kept = Settled.of(options, job.options).kept
    typed = {name: job.options[name] for name in options.options if name in kept}
    order = books.BookOrder(typed) if job.command == BOOK else mazes.MazeOrder(job.command, typed)
    if job.format:
        return _bundled(order.files(job.format))
    shown = order.preview()
    return shown | {"notes": [in_plain_words(it, options) for it in shown["notes"]]}


def _bundled(files: Mapping[Path, bytes]) -> Download:
    first = next(iter(files))
    if len(files) == 1:
        return Download(first.name, files[first])
    with zipfile.ZipFile(bundle := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path.as_posix()), data, zipfile.ZIP_DEFLATED)
    return Download(f"{Path(first.parts[0]).stem.partition('-')[0]}.zip", bundle.getvalue())
