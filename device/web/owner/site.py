"""The routes under /owner. They read the latest model, and change it only through the console's inbox."""

import asyncio
import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from html import escape
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from device.config.load import Options
from device.saves.files import SCRATCH_PREFIX
from device.state.messages import Remote
from device.state.pairing import Phone
from device.state.wifi_state import Mode
from device.ui.actions.moves import is_mid_game
from device.ui.model import Model
from device.ui.screens import phones, wifi
from device.web.owner import choosing, guards, playing, transfers
from device.web.owner.forms import OUT_OF_DATE, Refused, at_table, news, submit
from device.web.sites import HEADERS, STATIC, file_route
from device.web.streams import is_from_own_page
from device.web.wording import in_language
from farkle import NotAllowed
from farkle.words import _, pgettext

MOST_FORM_BYTES = 16_000
_PIECE_BYTES = 64_000
_LOOK_SECONDS = 0.2

SECTIONS = {
    "game": (pgettext("rules", "Game"), playing.table),
    "people": (_("Names"), playing.saved_people),
    "rules": (_("Rules"), choosing.rules),
    "setup": (_("Setup"), choosing.settings),
    "wifi": (_("Wi-Fi"), choosing.network),
    "tables": (_("Tables"), playing.sheet),
    "files": (_("Files"), transfers.forms),
}
_WORDS = {
    "title": _("Farkle: the owner's page"),
    "how": phones.HOW_TO_PAIR,
    "pair": _("Pair this phone"),
    "compare": _("If the console shows this number, press 6 on it"),
    "offline": _("Cannot reach the console"),
    "working": _("Working…"),
    "asking": _("When the console asks, press 6 on it"),
    "done": _("Done"),
    "add": _("Add"),
    "up": _("Move up"),
    "remove": _("Remove"),
    "erase": _("Erase a digit"),
}


class OwnerSite:
    """The simulator serves it from two threads."""

    def __init__(self, options: Options, model: Callable[[], Model], post: Callable[[Remote], None]) -> None:
        self._options, self._model, self._post = options, model, post
        self._failures, self._transferring = guards.Failures(), threading.Lock()
        self._template = Template((STATIC / "owner.html").read_text(encoding="utf-8"))
        files = [file_route(name, "/owner") for name in ("owner.js", "owner.css", "live.js", "icon.svg")]
        routes = [
            Route("/owner/forms/{section}", self._describe),
            Route("/owner/forms/{section}/{form}", self._submit, methods=["POST"]),
            Route("/owner/download/{name}", self._download),
            Route("/owner/upload", self._restore, methods=["POST"]),
        ]
        # Whatever is not listed as open needs a token, before any of its body is read.
        self._router = Router(
            [Route("/owner", self._page), *files, Route("/owner/pair", self._pair, methods=["POST"])],
            default=partial(self._if_paired, Router(routes)),
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            if not (guards.is_own_host(request) and is_from_own_page(request)):
                raise Refused(_("Use the address that the console shows"), status=403)
            with suppress(ClientDisconnect):
                await self._router(scope, receive, send)
        except Refused as refusal:
            response = self._json({"error": refusal.reason, "fields": refusal.fields}, refusal.status)
            await response(scope, receive, send)

    async def _if_paired(self, router: Router, scope: Scope, receive: Receive, send: Send) -> None:
        request, model = Request(scope), self._model()
        self._failures.check(request)
        if guards.is_among(request, model.phones):
            return await router(scope, receive, send)
        if isinstance(asking := phones.asked_about(model), Phone) and guards.is_among(request, [asking]):
            raise Refused(_WORDS["compare"], status=409)
        self._failures.note(request)
        raise Refused(phones.HOW_TO_PAIR, status=401)

    async def _page(self, request: Request) -> Response:
        page = in_language({"words": _WORDS}, self._model().settings.language)
        blanks = {"language": page["language"], "title": page["words"]["title"], "words": json.dumps(page["words"])}
        return HTMLResponse(
            self._template.substitute({key: escape(text) for key, text in blanks.items()}), 200, HEADERS
        )

    async def _pair(self, request: Request) -> Response:
        """The token is worth nothing until someone at the table has answered."""
        self._failures.check(request)
        token, code = secrets.token_urlsafe(32), f"{secrets.randbelow(10_000):04}"
        try:
            if not phones.is_pairing(self._model()):  # a stranger does not get as far as the loop
                raise NotAllowed(phones.HOW_TO_PAIR)
            await self._change(partial(phones.ask_to_pair, Phone(guards.digest(token), int(time.time())), code))
        except NotAllowed as error:
            self._failures.note(request)
            raise Refused(error.reason, status=403) from None
        return self._json({"token": token, "code": code})

    async def _describe(self, request: Request) -> Response:
        section = _known(request, "section", SECTIONS)
        if section == "wifi" and self._model().wifi.state.mode is Mode.UNKNOWN:
            await self._change(wifi.look)
        model = self._model()
        return self._json(
            {
                "words": _WORDS,
                "sections": {name: title for name, (title, _forms) in SECTIONS.items()},
                "warning": "" if model.machine.saving else _("Games not saved"),
                "forms": [form.described() for form in SECTIONS[section][1](model)],
            }
        )

    async def _submit(self, request: Request) -> Response:
        _title, forms = SECTIONS[_known(request, "section", SECTIONS)]
        try:
            values = json.loads(b"".join([piece async for piece in guards.body(request, MOST_FORM_BYTES)]))
        except (ValueError, RecursionError, TimeoutError):
            values = None
        if not isinstance(values, dict):
            raise Refused(OUT_OF_DATE, status=400)
        await self._change(partial(submit, forms, request.path_params["form"], values))
        return self._json({"news": news(self._model())})

    async def _download(self, request: Request) -> Response:
        name = _known(request, "name", transfers.DOWNLOADS)
        with self._scratch() as folder:
            path = await transfers.write(name, folder, self._options, self._model())
            headers = {**HEADERS, "Content-Length": str(path.stat().st_size)}
            file = path.open("rb")  # it can still be read once its folder has gone

        async def pieces() -> Any:
            with file:
                while piece := file.read(_PIECE_BYTES):
                    yield piece

        return StreamingResponse(pieces(), 200, headers, "application/octet-stream")

    async def _restore(self, request: Request) -> Response:
        """Answers when someone at the table has."""
        _between_games(self._model())
        with self._scratch() as folder:
            backup = await transfers.receive(guards.body(request, transfers.room_for_upload(folder)), folder)
            restores = self._model().restores
            await self._change(lambda model: phones.ask_to_restore(backup, at_table(_between_games(model))))
            while phones.asked_about(self._model()) == backup:
                await asyncio.sleep(_LOOK_SECONDS)
        if self._model().restores == restores:
            raise Refused(_("Nothing changed"))
        return self._json({"news": _("Restored")})

    async def _change(self, change: Callable[[Model], Model]) -> None:
        future: Future[None] = Future()
        self._post(Remote(change, future))
        await asyncio.wrap_future(future)

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """One at a time, for a Pi Zero's memory. It is on the card, and the next start clears one that is left."""
        if not self._transferring.acquire(blocking=False):
            raise Refused(_("Another file is on its way. Try again in a minute"), status=503)
        try:
            with TemporaryDirectory(
                prefix=SCRATCH_PREFIX, dir=self._options.state, ignore_cleanup_errors=True
            ) as folder:
                yield Path(folder)
        except OSError:
            raise Refused(_("Check the file and the card"), status=507) from None
        finally:
            self._transferring.release()

    def _json(self, value: dict[str, Any], status: int = 200) -> Response:
        """After a refusal, the rest of a body is not read."""
        headers = HEADERS if status == 200 else {**HEADERS, "Connection": "close"}
        content = json.dumps(in_language(value, self._model().settings.language))
        return Response(content, status, headers, JSONResponse.media_type)


def _known(request: Request, parameter: str, known: dict[str, Any]) -> str:
    if (name := str(request.path_params[parameter])) not in known:
        raise Refused(OUT_OF_DATE, status=400)
    return name


def _between_games(model: Model) -> Model:
    if is_mid_game(model):
        raise Refused(playing.IN_PROGRESS)
    return model
