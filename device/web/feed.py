"""A changing value, sent to any number of pages as server-sent events."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

HEARTBEAT_SECONDS = 3
"""Lets a page tell a quiet game from a console that has lost power."""


class Feed:
    """Nothing is queued for a viewer: whoever falls behind skips to the newest value."""

    def __init__(self, read: Callable[[], Any]) -> None:
        self._read = read
        self._loop: asyncio.AbstractEventLoop | None = None
        self._message = b""
        self._news = asyncio.Event()
        self._stale = True

    def changed(self) -> None:
        """May be called from any thread. The value is read later, once for all viewers, on the server's."""
        already_told, self._stale = self._stale, True
        if self._loop and not already_told:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._wake)

    async def events(self) -> AsyncIterator[bytes]:
        self._loop, sent = asyncio.get_running_loop(), b""
        yield b"retry: 1000\n\n"
        while True:
            if self._latest() != sent:
                sent = self._message
                yield sent
                continue
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self._news.wait()
            except TimeoutError:
                yield b"event: beat\ndata: 0\n\n"

    def _latest(self) -> bytes:
        if self._stale:
            self._stale = False
            self._message = f"data: {json.dumps(self._read(), separators=(',', ':'))}\n\n".encode()
        return self._message

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()
