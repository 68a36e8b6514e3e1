"""Reading what the studio's page sends, and refusing what it would never send."""

import json
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect

from mazesmith.output.formats import format_names
from mazesmith.recipes.makers import FLAT
from mazesmith.studio.books import TARGETS
from mazesmith.studio.forms import BOOK, commands, options_of
from mazesmith.studio.jobs import Job
from mazesmith.studio.starters import STARTERS
from mazesmith.studio.uploads import Uploads, file_name_in

_LARGEST_JOB = 64_000  # bytes: ample for a form's options, whose files come as uploads


class RefusedError(Exception):
    """A request that is not taken, with the response that says why."""

    def __init__(self, status: HTTPStatus, message: str, field: str | None = None) -> None:
        self.response = JSONResponse({"error": message, "field": field}, status.value)


async def read_body(request: Request, limit: int) -> bytes:
    """Read a request's body, and refuse it as soon as it has more than `limit` bytes."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise RefusedError(
                    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                    f"That is larger than the studio's limit of {limit:,} bytes.",
                )
    except ClientDisconnect:
        raise RefusedError(HTTPStatus.BAD_REQUEST, "The request was cut short.") from None
    return bytes(body)


async def read_job(request: Request, store: Uploads, is_download: bool) -> Job:
    """Read a request's JSON: a command, its options, and for a download, a format."""
    body = await read_body(request, _LARGEST_JOB)
    try:
        job = _parse_job(body, is_download)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise RefusedError(
            HTTPStatus.BAD_REQUEST, "Send a command, a format and options from /api/schema."
        ) from None
    return _with_uploads(job, store)


def _parse_job(body: bytes, is_download: bool) -> Job:
    """Parse a job, and check that its names are in the schema and its values are plain."""
    sent = json.loads(body)
    command = sent["command"]
    if command not in commands():
        raise ValueError("unknown command")

    options = dict(sent["options"])
    fields = {option.name for option in options_of(command).shown}
    if not options.keys() <= fields:
        raise ValueError("unknown option")
    if not all(isinstance(value, str | bool | int | float) for value in options.values()):
        raise ValueError("a value is a list, a table or null")
    json.dumps(options, ensure_ascii=False).encode()  # raises on half of a surrogate pair

    starter = sent.get("from")
    if starter is not None and STARTERS[starter].command != command:
        raise ValueError("the starter is another command's")
    if not is_download:
        return Job(command, options, {}, starter=starter)
    formats = TARGETS if command == BOOK else format_names(solid=command != FLAT)
    if sent["format"] not in formats:
        raise ValueError("unknown format")
    return Job(command, options, {}, sent["format"], starter)


def _with_uploads(job: Job, store: Uploads) -> Job:
    """Replace each token among a job's options by a file's name, and list those files."""
    declared = options_of(job.command).options
    options: dict[str, Any] = dict(job.options)
    files: dict[str, Path] = {}
    for option, token in job.options.items():
        kind = declared[option].kind
        if not kind.is_file or token in list(kind.choices):
            continue
        path = store.path(token)
        if path is None:
            # The server may have been started again. That is shown as a mistake in the form is.
            message = "The studio does not have that file. Choose it again."
            raise RefusedError(HTTPStatus.OK, message, field=option)
        name = file_name_in(token)
        if name in files and files[name] != path:  # another file has the same name
            name = f"{option}-{name}"
        options[option] = name
        files[name] = path
    return job._replace(options=options, uploads=files)
