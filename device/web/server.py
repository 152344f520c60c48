"""Uvicorn on a thread, with a limit on what strangers can hold open."""

from __future__ import annotations

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 128
_IDLE_SECONDS = 10
_REFUSAL = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class _Connection(H11Protocol):
    """By itself, uvicorn accepts any number of connections and waits for ever for a first request."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(16 * 1024)
        self._patience = self.loop.call_later(_IDLE_SECONDS, self._drop_if_idle)
        if len(self.connections) > MOST_CONNECTIONS:
            transport.write(_REFUSAL)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._patience.cancel()
        super().connection_lost(exc)

    def _drop_if_idle(self) -> None:
        self._patience = self.loop.call_later(_IDLE_SECONDS, self._drop_if_idle)
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()


class Server(uvicorn.Server):
    def __init__(self, site: ASGIApp, listener: socket.socket, on_fault: Callable[[Exception], None]) -> None:
        super().__init__(
            uvicorn.Config(
                site, interface="asgi3", http=_Connection, ws="none", loop="asyncio", lifespan="off",
                proxy_headers=False, log_config=None, log_level="error", access_log=False, date_header=False,
            )
        )  # fmt: skip
        self._listener, self._on_fault = listener, on_fault
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self.should_exit = True
        if self._loop:
            with suppress(RuntimeError):  # it has stopped already
                self._loop.call_soon_threadsafe(self._closing.set)
        if self._thread is not threading.current_thread():
            self._thread.join(timeout=2)  # so that the port is free to be used again

    async def main_loop(self) -> None:
        """Sleeps until closed, where uvicorn would poll, and does not wait for viewers to leave."""
        self._loop = asyncio.get_running_loop()
        if not self.should_exit:
            await self._closing.wait()
        for connection in list(self.server_state.connections):
            if isinstance(connection, _Connection):
                connection.transport.abort()

    def _run(self) -> None:
        try:
            self.run([self._listener])
        except Exception as error:
            self._on_fault(error)
        finally:
            self._listener.close()
