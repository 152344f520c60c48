"""Sends a feed to its viewers.

The pages use a WebSocket, because a browser opens only six HTTP connections to a host, and a stream of server-sent
events keeps one for each tab. Those are for other programs.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, StreamingResponse
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from device.web.feed import Feed
from device.web.presses import wall_clock_ms

MOST_VIEWERS = 64


def is_from_own_page(connection: HTTPConnection) -> bool:
    """A program sends no origin. Behind a proxy that adds HTTPS, only the scheme differs."""
    origin = connection.headers.get("origin")
    return origin is None or origin.partition("://")[2] == connection.headers.get("host")


async def _hear_nothing(socket: WebSocket) -> None:
    """Ends with the first message, or when the page leaves."""
    await socket.receive()


class Stream:
    """Answers both kinds of request, so that one limit holds for all viewers."""

    def __init__(
        self,
        feed: Feed,
        hear: Callable[[WebSocket], Awaitable[None]] = _hear_nothing,
        on_leaving: Callable[[HTTPConnection], Awaitable[None]] | None = None,
    ) -> None:
        self._feed, self._hear, self._on_leaving, self._viewers = feed, hear, on_leaving, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._viewers >= MOST_VIEWERS:
            headers = {"Retry-After": "5", "Connection": "close"}
            await PlainTextResponse(f"{MOST_VIEWERS} viewers is the limit.", 503, headers)(scope, receive, send)
            return
        self._viewers += 1
        try:
            if scope["type"] == "websocket":
                await self._converse(WebSocket(scope, receive, send))
            else:
                headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
                await StreamingResponse(self._events(), 200, headers, "text/event-stream")(scope, receive, send)
        finally:
            self._viewers -= 1
            if self._on_leaving:
                await self._on_leaving(HTTPConnection(scope))

    async def _events(self) -> AsyncIterator[str]:
        yield "retry: 1000\n\n"
        async for value in self._feed.values():
            yield "event: beat\ndata: 0\n\n" if value is None else f"data: {value}\n\n"

    async def _converse(self, socket: WebSocket) -> None:
        if not is_from_own_page(socket):  # browsers let any site open a WebSocket to any host
            await socket.close()
            return
        await socket.accept()
        try:
            async with asyncio.TaskGroup() as tasks:
                telling = tasks.create_task(self._tell(socket))
                await self._hear(socket)
                telling.cancel()
        except* WebSocketDisconnect:
            pass

    async def _tell(self, socket: WebSocket) -> None:
        async for value in self._feed.values():
            await socket.send_text(f'{{"now_ms":{wall_clock_ms()},"value":{value or "null"}}}')
