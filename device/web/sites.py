"""The routes. Those of the scoreboard only read."""

import json
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from string import Template

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, Router, WebSocketRoute
from starlette.status import WS_1003_UNSUPPORTED_DATA
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from device.state.buttons import BUTTON_NAMES, BUTTONS
from device.web.feed import Feed
from device.web.presses import RemoteButtons, wall_clock_ms
from device.web.streams import Stream, is_from_own_page
from device.web.wording import in_language
from farkle.words import _

STATIC = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
HEADERS = {
    "Content-Security-Policy": (  # Safari before 15.4 does not count a WebSocket as 'self'
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


OwnerSite = Callable[[], ASGIApp | None]
"""Gives the owner's page, or word of how to turn it on."""


def console_site(scores: Feed, owner: OwnerSite) -> ASGIApp:
    """With the scoreboard off, a paired phone opens nothing of it."""
    scoreboard, nothing = Router([_page("/", "scoreboard.html", scores), *_scoreboard_routes(scores)]), Router()
    return partial(_with_owner, owner, lambda: scoreboard if scores.is_on() else nothing)


async def _with_owner(
    owner: OwnerSite, rest: Callable[[], ASGIApp], scope: Scope, receive: Receive, send: Send
) -> None:
    is_for_owner = scope["type"] == "http" and scope["path"].split("/")[1:2] == ["owner"]
    await ((owner() if is_for_owner else None) or rest())(scope, receive, send)


def simulator_site(case: Feed, scores: Feed, owner: OwnerSite, buttons: RemoteButtons, port: int) -> ASGIApp:
    async def post_edge(request: Request) -> Response:
        name, edge = request.path_params["button"], request.path_params["edge"]
        if name not in BUTTON_NAMES or edge not in ("down", "up"):
            return PlainTextResponse("Use /buttons/NAME/down or /buttons/NAME/up, with 1 to 6, roll or bank.", 404)
        await (buttons.press if edge == "down" else buttons.release)(_page_id(request), [BUTTON_NAMES.index(name)])
        return Response(status_code=204)

    async def let_go(viewer: HTTPConnection) -> None:
        """A page that is closed or reloaded with a button down would leave it stuck."""
        if "page" in viewer.query_params:
            await buttons.release(_page_id(viewer), BUTTONS)

    router = Router(
        [
            _page("/", "simulator.html", case),
            *map(file_route, ("simulator.css", "simulator.js", "buttons.js")),
            *_stream_routes("/hardware", Stream(case, partial(_hear_edges, buttons), let_go)),
            Route("/buttons/{button}/{edge}", post_edge, methods=["POST"]),
            *_scoreboard_routes(scores),
        ]
    )
    return partial(_for_own_pages, partial(_with_owner, owner, lambda: router), port)


async def _hear_edges(buttons: RemoteButtons, socket: WebSocket) -> None:
    async for message in socket.iter_json():
        match message:
            case {"down": [*names], "made_ms": int(made_ms)} if all(name in BUTTON_NAMES for name in names):
                if not await buttons.press(_page_id(socket), [*map(BUTTON_NAMES.index, names)], made_ms):
                    await socket.send_json({"now_ms": wall_clock_ms(), "late": True})
            case {"up": [*names], "made_ms": int(made_ms)} if all(name in BUTTON_NAMES for name in names):
                await buttons.release(_page_id(socket), [*map(BUTTON_NAMES.index, names)], made_ms)
            case _:
                await socket.close(WS_1003_UNSUPPORTED_DATA)
                return


def _page_id(connection: HTTPConnection) -> str:
    return connection.query_params.get("page", "")


async def _for_own_pages(site: ASGIApp, port: int, scope: Scope, receive: Receive, send: Send) -> None:
    """Loopback alone is not enough: any web page can post to it, or reach it through a name of its own."""
    connection = HTTPConnection(scope)
    own_hosts = [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]
    if connection.headers.get("host", "").lower() not in own_hosts or not is_from_own_page(connection):
        site = PlainTextResponse(f"Open the simulator at http://127.0.0.1:{port}/", 403)
    await site(scope, receive, send)


def _scoreboard_routes(scores: Feed) -> list[BaseRoute]:
    return [
        _page("/scoreboard", "scoreboard.html", scores),
        *(file_route(f"{name}.js") for name in ("scoreboard", "race", "sheet", "fit", "voice", "live")),
        *map(file_route, ("scoreboard.css", "icon.svg")),
        *_stream_routes("/events", Stream(scores)),
    ]


def _stream_routes(path: str, stream: Stream) -> list[BaseRoute]:
    return [Route(path, stream, methods=["GET"]), WebSocketRoute(path, stream)]


def _page(path: str, name: str, feed: Feed) -> Route:
    """It comes with its feed's words, so that it can say that it is offline before it has ever connected."""
    template = Template((STATIC / name).read_text(encoding="utf-8"))

    async def serve(request: Request) -> Response:
        value = feed.read()
        blanks = {"language": value["language"], "title": value["words"]["title"], "words": json.dumps(value["words"])}
        return HTMLResponse(template.substitute({key: escape(text) for key, text in blanks.items()}), 200, HEADERS)

    return Route(path, serve)


def notice(language: str, text: str, status: int, address: str = "") -> Response:
    """Stands in for the owner's page, so it can load no other file."""
    words = in_language({"title": _("Farkle: the owner's page"), "text": text}, language)
    link = f'<p><a href="{escape(address)}">{escape(address)}</a></p>' if address else ""
    template = Template((STATIC / "notice.html").read_text(encoding="utf-8"))
    page = template.substitute({key: escape(value) for key, value in words.items()}, link=link)
    policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    return HTMLResponse(page, status, {**HEADERS, "Content-Security-Policy": policy, "Connection": "close"})


def file_route(name: str, folder: str = "") -> Route:
    content = (STATIC / name).read_bytes()

    async def serve(request: Request) -> Response:
        return Response(content, headers=HEADERS, media_type=_TYPES[Path(name).suffix])

    return Route(f"{folder}/{name}", serve)
