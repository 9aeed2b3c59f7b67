"""Serving the page and the board, to this computer alone."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from kmeans_clips.preview.board import Board, Place

_HOST = "127.0.0.1"
_LONGEST_WAIT = 10  # seconds for which a request for the next state is kept open
_PACKAGE = Path(__file__).parents[1]
# With their types, since on Windows the registry may give a script another.
_ASSETS = {
    "/": ("preview/assets/preview.html", "text/html"),
    "/preview.js": ("preview/assets/preview.js", "text/javascript"),
    "/preview.css": ("preview/assets/preview.css", "text/css"),
    "/page.css": ("page/templates/page.css", "text/css"),
    "/inter.woff2": ("lab/assets/inter.woff2", "font/woff2"),
}
# The page loads nothing from elsewhere, and no other site may show it or its files.
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),  # Stills show the lecturer's data.
]


@contextmanager
def serving(board: Board, port: int) -> Iterator[str]:
    """Gives the page's address, which has another port if that one is taken."""
    config = uvicorn.Config(
        _application(board),
        headers=_HEADERS,
        lifespan="off",
        ws="none",
        log_level="critical",
        timeout_graceful_shutdown=0,  # A paused video keeps its request open.
    )
    server = uvicorn.Server(config)
    with _listener(port) as listener:
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://{_HOST}:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            board.close()
            thread.join(2)


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_HOST, port))
    except OSError:
        listener = socket.create_server((_HOST, 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _application(board: Board) -> Starlette:
    def asset(request: Request) -> Response:
        file, media_type = _ASSETS[request.scope["path"]]
        return FileResponse(_PACKAGE / file, media_type=media_type)

    def state(request: Request) -> Response:
        return JSONResponse(board.state_after(request.query_params.get("after", ""), _LONGEST_WAIT))

    def file(request: Request) -> Response:
        if path := board.file(request.path_params["name"]):
            return FileResponse(path)
        raise HTTPException(404)

    async def place(request: Request) -> Response:
        try:
            board.go_to(Place.model_validate_json(await request.body()))
        except ValidationError:
            raise HTTPException(400) from None
        return Response(status_code=204)

    routes = [
        *(Route(path, asset) for path in _ASSETS),
        Route("/state", state),
        Route("/files/{name}", file),
        # A browser lets any site send a POST here, but not a PUT.
        Route("/place", place, methods=["PUT"]),
    ]
    # A site that points its own name at this address still sends that name.
    only_ours = Middleware(TrustedHostMiddleware, allowed_hosts=[_HOST, "localhost"])
    return Starlette(routes=routes, middleware=[only_ours])
