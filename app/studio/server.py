"""The studio's server. It answers only its own page, on this computer."""

import asyncio
import json
import socket
import tempfile
import time
import traceback
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from pebble import ProcessExpired, ProcessPool
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from mazesmith import workers
from mazesmith.core.errors import MazeError, OptionError
from mazesmith.gallery.pages import STATIC as SHARED
from mazesmith.output.formats import format_names
from mazesmith.recipes.makers import FLAT
from mazesmith.studio import uploads
from mazesmith.studio.books import TARGETS
from mazesmith.studio.forms import BOOK, commands, options_of
from mazesmith.studio.jobs import Download, Job, refusal, run, warm_up
from mazesmith.studio.schema import PICTURES, field_states, schema

_USUAL_PORT = 8626
_LARGEST_REQUEST = 64_000  # bytes, but for uploads
_WORKERS = 3
_GRACE, _LONGEST = 1.5, 180.0  # seconds: a job that is this young is cheaper to finish than to end
_OWN = Path(__file__).with_name("static")
_POLICY = "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'"
_MEDIA = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
    ".webp": "image/webp",
}


class _RefusedError(Exception):
    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        self.response = JSONResponse({"error": message, "field": field}, status)


class _OwnPageOnly:
    """Host stops another site from giving its own name to this address, and Origin from posting."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        own = f"http://{headers.get('host')}"
        is_ours = headers.get("host") in self.hosts and headers.get("origin", own) == own
        refused = _RefusedError(403, "The studio answers only its own page.").response
        await (self.app if is_ours else refused)(scope, receive, send)


def serve(port: int | None, announce: Callable[[str], None]) -> None:
    with (
        _listening(port) as listener,
        tempfile.TemporaryDirectory() as folder,
        workers.pool(_WORKERS, warm_up) as pool,
    ):
        port = int(listener.getsockname()[1])
        app = _OwnPageOnly(_app(pool, uploads.Uploads(Path(folder))), port)

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                pool.stop()  # first, so that no request is left waiting for a long job
                await super().shutdown(sockets)

        announce(f"http://127.0.0.1:{port}/")
        Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none")).run([listener])


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listening(0)
        raise OptionError(f"--port {port} is in use, or not allowed. Give another.") from None


def _app(pool: ProcessPool, store: uploads.Uploads) -> FastAPI:
    app = FastAPI(openapi_url=None)
    assets = {file.name: file for folder in (SHARED, _OWN, PICTURES) for file in folder.iterdir()}

    @app.exception_handler(_RefusedError)
    def refuse(request: Request, error: _RefusedError) -> Response:
        return error.response

    @app.get("/")
    def page() -> Response:
        return asset("index.html")

    @app.get("/assets/{name}")
    def asset(name: str) -> Response:
        if name not in assets:
            raise _RefusedError(404, "There is no such file.")
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
        return FileResponse(assets[name], headers=headers, media_type=_MEDIA[assets[name].suffix])

    @app.get("/api/schema")
    def forms() -> Response:
        return JSONResponse(schema())

    @app.post("/api/upload")
    async def upload(request: Request, name: str = "") -> Response:
        return JSONResponse({"token": store.add(name, await _body(request, uploads.LARGEST_BYTES))})

    @app.post("/api/fields")
    async def fields(request: Request) -> Response:
        job = _job(await _body(request, _LARGEST_REQUEST), store, download=False)
        try:
            return JSONResponse({"fields": field_states(job.command, job.options)})
        except MazeError as error:
            return JSONResponse(refusal(error, job))

    def worked(download: bool) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            job = _job(await _body(request, _LARGEST_REQUEST), store, download)
            result = await _result(pool, job, request)
            if isinstance(result, Download):
                named = {"Content-Disposition": f'attachment; filename="{result.name}"'}
                return Response(result.data, headers=named, media_type="application/octet-stream")
            return JSONResponse(result)  # a mistake in the form is an answer too

        return respond

    app.post("/api/preview")(worked(download=False))
    app.post("/api/download")(worked(download=True))
    return app


async def _result(pool: ProcessPool, job: Job, request: Request) -> Any:
    """Wait for a worker to do the job, and end the job if nobody waits for it any more."""
    began, future = time.monotonic(), pool.schedule(run, (job,), timeout=_LONGEST)
    answer = asyncio.wrap_future(future)
    while not (await asyncio.wait([answer], timeout=0.1))[0]:
        may_end = not future.running() or time.monotonic() - began > _GRACE
        if not pool.active or (may_end and await request.is_disconnected()):
            answer.cancel()
            return {"error": "A newer request took the place of this one."}
    try:
        return answer.result()
    except (TimeoutError, ProcessExpired):
        return {"error": "That took too long for the studio. Use the command line for it."}
    except Exception:
        traceback.print_exc()
        return {"error": "That failed by a fault in mazesmith. Please report the settings."}


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise _RefusedError(
                    413, f"That is larger than the studio's limit of {limit:,} bytes."
                )
    except ClientDisconnect:
        raise _RefusedError(400, "The request was cut short.") from None
    return bytes(body)


def _job(body: bytes, store: uploads.Uploads, download: bool) -> Job:
    try:
        request = json.loads(body)
        command, options = request["command"], dict(request["options"])
        if command not in commands():
            raise ValueError
        known = {it.name: it for it in options_of(command).shown}
        format = request["format"] if download else None
        formats = TARGETS if command == BOOK else format_names(command != FLAT)
        json.dumps(options, ensure_ascii=False).encode()  # no half of a surrogate pair
        is_plain = all(isinstance(value, str | bool | int | float) for value in options.values())
        if (download and format not in formats) or not is_plain or not set(options) <= set(known):
            raise ValueError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise _RefusedError(400, "Send a command, a format and options from /api/schema.") from None
    files: dict[str, Any] = {}
    for name, token in options.items():
        if known[name].kind.is_file and token not in list(known[name].kind.choices):
            if not (path := store.path(token)):
                raise _RefusedError(
                    200, "The studio does not have that file. Choose it again.", name
                )
            own = token.partition(":")[2]
            options[name] = own if files.get(own, path) == path else f"{name}-{own}"
            files[options[name]] = path
    return Job(command, options, files, format)
