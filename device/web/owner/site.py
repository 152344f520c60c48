"""The door to /owner: the page itself, pairing, and the checks that come before the other routes."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from html import escape
from string import Template

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from device.config.load import Options
from device.state.messages import Remote
from device.state.pairing import Phone
from device.ui.actions import pairing, wifi
from device.ui.model import Model
from device.web.owner import guards
from device.web.owner.forms import Refused
from device.web.owner.routes import WORDS, Routes
from device.web.sites import HEADERS, STATIC, file_route, notice
from device.web.streams import is_from_own_page
from device.web.wording import in_language
from farkle import NotAllowed
from farkle.words import _

_PAIRING_WORDS = {
    "how": pairing.HOW_TO_PAIR,
    "pair": _("Pair this phone"),
    "compare": _("If the console shows this number, press 6 on it"),
    "forgotten": _("This phone is no longer paired"),
    "declined": _("Nobody said yes on the console, so this phone is not paired"),
}
_OPEN_NETWORK = _(
    "This network has no password, so the page is not served over it. "
    "On the console, choose Setup, Phones and Wi-Fi, Wi-Fi, Own Wi-Fi"
)
_LOOK_SECONDS = 0.05


class OwnerSite:
    """The simulator serves it from two threads."""

    def __init__(self, options: Options, model: Callable[[], Model], post: Callable[[Remote], None]) -> None:
        self._model, self._routes, self._failures = model, Routes(options, model, post), guards.Failures()
        self._looked_for = ""
        self._template = Template((STATIC / "owner/page.html").read_text(encoding="utf-8"))
        names = (path.name for path in (STATIC / "owner").iterdir() if path.suffix != ".html")
        files = [file_route("icon.svg", "/owner"), *(file_route(f"owner/{name}") for name in names)]
        # Whatever is not listed as open needs a token, before any of its body is read.
        self._router = Router(
            [Route("/owner", self._page), *files, Route("/owner/pair", self._pair, methods=["POST"])],
            default=self._if_paired,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, (address, port) = Request(scope), scope["server"]
        is_astray = not (guards.is_own_host(request) and is_from_own_page(request))
        try:
            if is_astray:
                raise Refused(_("Use the address that the console shows"), status=403)
            if await self._is_open_network(address):
                raise Refused(_OPEN_NETWORK, status=403)
            with suppress(ClientDisconnect):
                await self._router(scope, receive, send)
        except Refused as refusal:
            if scope["path"].rstrip("/") == "/owner":
                link = f"http://{address}:{port}/owner" if is_astray else ""
                response = notice(self._model().settings.language, refusal.reason, refusal.status, link)
            else:
                response = self._routes.json({"error": refusal.reason, "fields": refusal.fields}, refusal.status)
            await response(scope, receive, send)

    async def _is_open_network(self, address: str) -> bool:
        """An address that the radio is not known to have is a cable's, or else the console has changed networks."""
        known = self._model().wifi
        if address not in ("127.0.0.1", known.state.address, self._looked_for):
            await self._routes.change(wifi.look)
            while self._model().wifi is known:
                await asyncio.sleep(_LOOK_SECONDS)
            self._looked_for = address
        return self._model().wifi.state.is_open_at(address)

    async def _if_paired(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, model = Request(scope), self._model()
        self._failures.check(request)
        if guards.is_among(request, model.phones):
            return await self._routes.router(scope, receive, send)
        if isinstance(asking := pairing.asked_about(model), Phone) and guards.is_among(request, [asking]):
            raise Refused(_PAIRING_WORDS["compare"], status=409)
        self._failures.note(request)
        raise Refused(pairing.HOW_TO_PAIR, status=401)

    async def _page(self, request: Request) -> Response:
        page = in_language({"words": WORDS | _PAIRING_WORDS}, self._model().settings.language)
        blanks = {"language": page["language"], "title": page["words"]["title"], "words": json.dumps(page["words"])}
        return HTMLResponse(
            self._template.substitute({key: escape(text) for key, text in blanks.items()}), 200, HEADERS
        )

    async def _pair(self, request: Request) -> Response:
        """The token is worth nothing until someone at the table has answered."""
        self._failures.check(request)
        token, code = secrets.token_urlsafe(32), f"{secrets.randbelow(10_000):04}"
        try:
            pairing.use_invitation(self._model())  # a stranger does not get as far as the loop
            phone = Phone(guards.digest(token))
            await self._routes.change(pairing.use_invitation, pairing.request(phone, code))
        except NotAllowed as error:
            self._failures.note(request)
            raise Refused(error.reason, status=403) from None
        return self._routes.json({"token": token, "code": code})
