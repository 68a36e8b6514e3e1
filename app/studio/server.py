"""The studio's server. It answers only its own page, on this computer."""

import asyncio
import socket
import tempfile
import time
import traceback
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from pebble import ProcessExpired, ProcessPool
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from mazesmith import workers
from mazesmith.core.errors import MazeError, OptionError
from mazesmith.gallery.pages import STATIC as GALLERY_STATIC
from mazesmith.studio import uploads
from mazesmith.studio.jobs import Download, Job, refusal, run, warm_up
from mazesmith.studio.requests import RefusedError, read_body, read_job
from mazesmith.studio.schema import PICTURES, field_states, schema

_USUAL_PORT = 8626
_ANY_FREE_PORT = 0
_WORKERS = 3  # so that a new preview need not wait for a stale one, or for a download
_GRACE = 1.5  # seconds: a job that is this young is cheaper to finish than to end
_LONGEST_JOB = 180.0  # seconds
_POLL = 0.1  # seconds between looks at whether the page still waits for its job
_STATIC = Path(__file__).with_name("static")
_SECURITY_POLICY = "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'"
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
    ".webp": "image/webp",
}


class _OwnPageOnly:
    """Middleware that refuses every request but those of the studio's own page.

    The Host header stops DNS rebinding, and the Origin header stops posts from another site.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        # A browser leaves out port 80.
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(raw=scope.get("headers", []))
        host = headers.get("host")
        origin = headers.get("origin")
        if host in self.hosts and origin in (None, f"http://{host}"):
            await self.app(scope, receive, send)
        else:
            error = RefusedError(HTTPStatus.FORBIDDEN, "The studio answers only its own page.")
            await error.response(scope, receive, send)


def serve(port: int | None, announce: Callable[[str], None]) -> None:
    """Run the studio until it is interrupted. `announce` is given its address."""
    with (
        _listen(port) as listener,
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


def _listen(port: int | None) -> socket.socket:
    """Open this port on the loopback address; with none, the usual port or else any free one."""
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(_ANY_FREE_PORT)
        raise OptionError(f"--port {port} is in use, or not allowed. Give another.") from None


def _app(pool: ProcessPool, store: uploads.Uploads) -> FastAPI:
    """Return the application, with a function for each address."""
    app = FastAPI(openapi_url=None)
    folders = (GALLERY_STATIC, _STATIC, PICTURES)
    assets = {file.name: file for folder in folders for file in folder.iterdir()}

    @app.exception_handler(RefusedError)
    def refuse(request: Request, error: RefusedError) -> Response:
        return error.response

    @app.get("/")
    def page() -> Response:
        return asset("index.html")

    @app.get("/assets/{name}")
    def asset(name: str) -> Response:
        if name not in assets:
            raise RefusedError(HTTPStatus.NOT_FOUND, "There is no such file.")
        file = assets[name]
        headers = {"Content-Security-Policy": _SECURITY_POLICY, "Cache-Control": "no-cache"}
        return FileResponse(file, headers=headers, media_type=_MEDIA_TYPES[file.suffix])

    @app.get("/api/schema")
    def forms() -> Response:
        return JSONResponse(schema())

    @app.post("/api/upload")
    async def upload(request: Request, name: str = "") -> Response:
        data = await read_body(request, uploads.LARGEST_BYTES)
        return JSONResponse({"token": store.add(name, data)})

    @app.post("/api/fields")
    async def fields(request: Request) -> Response:
        job = await read_job(request, store, is_download=False)
        try:
            return JSONResponse({"fields": field_states(job.command, job.options, job.starter)})
        except MazeError as error:
            return JSONResponse(refusal(error, job))

    @app.post("/api/preview")
    async def preview(request: Request) -> Response:
        job = await read_job(request, store, is_download=False)
        return _response(await _run_in_a_worker(pool, job, request))

    @app.post("/api/download")
    async def download(request: Request) -> Response:
        job = await read_job(request, store, is_download=True)
        return _response(await _run_in_a_worker(pool, job, request))

    return app


def _response(result: dict[str, Any] | Download) -> Response:
    if isinstance(result, Download):
        headers = {"Content-Disposition": f'attachment; filename="{result.name}"'}
        return Response(result.data, headers=headers, media_type="application/octet-stream")
    return JSONResponse(result)  # a mistake in the form is an answer too


async def _run_in_a_worker(
    pool: ProcessPool, job: Job, request: Request
) -> dict[str, Any] | Download:
    """Wait for a worker to do the job, and end the job if nobody waits for it any more."""
    began = time.monotonic()
    future = pool.schedule(run, (job,), timeout=_LONGEST_JOB)
    answer: asyncio.Future[dict[str, Any] | Download] = asyncio.wrap_future(future)
    while True:
        await asyncio.wait([answer], timeout=_POLL)
        if answer.done():
            break
        is_worth_ending = not future.running() or time.monotonic() - began > _GRACE
        if not pool.active or (is_worth_ending and await request.is_disconnected()):
            answer.cancel()
            return {"error": "A newer request took the place of this one."}
    try:
        return answer.result()
    except (TimeoutError, ProcessExpired):
        return {"error": "That took too long for the studio. Use the command line for it."}
    except Exception:
        traceback.print_exc()
        return {"error": "That failed by a fault in mazesmith. Please report the settings."}
