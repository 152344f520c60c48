"""Who gets in, and how much they may send."""

import asyncio
import hashlib
import hmac
import socket
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable

from starlette.requests import Request

from device.state.pairing import Phone
from device.web.owner.forms import Refused
from farkle.words import _

MOST_FAILURES, FAILURES_COUNT_SECONDS = 10, 60
_REMEMBERED_FAILURES = 1000
_SILENCE_SECONDS = 30


def is_own_host(request: Request) -> bool:
    """A site that points its own name at the console has a matching Origin, but cannot have one of these."""
    name = socket.gethostname().lower().partition(".")[0]
    own = {request.scope["server"][0], name, f"{name}.local", "localhost", "127.0.0.1"}
    return request.headers.get("host", "").lower().partition(":")[0] in own


def digest(token: str) -> str:
    """A token has 256 random bits, so a quick hash with no salt is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def is_among(request: Request, phones: Iterable[Phone]) -> bool:
    """A browser never adds this header by itself, as it would a cookie."""
    given = digest(request.headers.get("authorization", "").removeprefix("Bearer ")).encode()
    return any(hmac.compare_digest(given, phone.digest.encode()) for phone in phones)


class Failures:
    """Counted by address, so that a stranger cannot lock the owner out."""

    def __init__(self) -> None:
        self._latest: deque[tuple[str, float]] = deque(maxlen=_REMEMBERED_FAILURES)

    def note(self, request: Request) -> None:
        self._latest.append((request.scope["client"][0], time.monotonic()))

    def check(self, request: Request) -> None:
        client, since = request.scope["client"][0], time.monotonic() - FAILURES_COUNT_SECONDS
        if sum(who == client and when > since for who, when in self._latest.copy()) >= MOST_FAILURES:
            raise Refused(_("Too many attempts. Wait a minute"), status=429)


async def body(request: Request, most_bytes: int) -> AsyncIterator[bytes]:
    """In pieces. It need not say its length, and may stall."""
    too_big = Refused(_("That is too big"), status=413)
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_big
    pieces = request.stream()
    while piece := await asyncio.wait_for(anext(pieces, b""), _SILENCE_SECONDS):
        if (most_bytes := most_bytes - len(piece)) < 0:
            raise too_big
        yield piece
