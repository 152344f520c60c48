"""What a paired phone can ask. It reads the latest model, and changes it only through the console's inbox."""

import asyncio
import json
from collections.abc import Callable, Collection
from concurrent.futures import Future
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from starlette.requests import Request as HttpRequest
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, Router

from device.config.load import Options
from device.saves import past
from device.saves.errors import StorageError
from device.state.book import Lookup
from device.state.messages import Remote, Request
from device.state.pairing import Phone
from device.ui.actions.pairing import asked_about
from device.ui.content import wordings
from device.ui.explain import refused
from device.ui.model import Model, Notice
from device.web.owner import files_tab, game_tab, guards, names_tab, past_tab, rules_tab, setup_tab, wifi_tab
from device.web.owner.forms import OUT_OF_DATE, Refused, Sent, Unsure, between_games, labelled, why
from device.web.owner.transfers import DOWNLOADS, Transfers
from device.web.sites import HEADERS
from device.web.wording import in_language
from farkle import NotAllowed, PlayerError, Refusal, RulesError
from farkle.words import _

MOST_FORM_BYTES = 16_000
_LOOK_SECONDS = 0.2
_LOOKUPS_KEPT = 4

TABS = {
    "game": game_tab.TAB,
    "past": past_tab.TAB,
    "rules": rules_tab.TAB,
    "names": names_tab.TAB,
    "setup": setup_tab.TAB,
    "wifi": wifi_tab.TAB,
    "files": files_tab.TAB,
}
WORDS = {
    "title": _("Farkle: the owner's page"),
    "offline": _("Cannot reach the console. What you have typed is kept"),
    "working": _("Working…"),
    "cancel": _("Cancel"),
    "remove": _("Remove"),
    "discard": _("Discard changes"),
    "ask_to_discard": _("Discard what you have entered here?"),
}


class Book:
    """Looks things up once, and not at every poll. The console reads its rankings again whenever the book changes."""

    def __init__(self, folder: Path) -> None:
        self._look_up = partial(past.look_up, folder)
        self._kept: tuple[object, Callable[[Lookup], Any]] = None, self._look_up

    def look_up(self, model: Model, lookup: Lookup) -> Any:
        as_of, look_up = self._kept
        if as_of is not model.rankings:
            look_up = lru_cache(_LOOKUPS_KEPT)(self._look_up)
            self._kept = model.rankings, look_up
        try:
            return look_up(lookup)
        except StorageError:
            raise Refused(_("The saved games cannot be read just now")) from None


class Routes:
    """The simulator serves them from two threads."""

    def __init__(self, options: Options, model: Callable[[], Model], post: Callable[[Remote], None]) -> None:
        self._model, self._post = model, post
        self._book, self._transfers = Book(options.state), Transfers(options)
        self.router = Router(
            [
                Route("/owner/state/{tab}", self._state),
                Route("/owner/do/{tab}/{action}", self._do, methods=["POST"]),
                Route("/owner/download/{name}", self._download),
                Route("/owner/upload", self._upload, methods=["POST"]),
                Route("/owner/restore", self._restore, methods=["POST"]),
            ]
        )

    def json(self, value: dict[str, Any], status: int = 200) -> Response:
        """After a refusal, the rest of a body is not read."""
        headers = HEADERS if status == 200 else {**HEADERS, "Connection": "close"}
        content = json.dumps(in_language(value, self._model().settings.language))
        return Response(content, status, headers, JSONResponse.media_type)

    async def change(self, change: Callable[[Model], Model], request: Request | None = None) -> None:
        """Returns once it is saved and shown."""
        future: Future[None] = Future()
        self._post(Remote(change, future, request))
        try:
            await asyncio.wrap_future(future)
        except Refused:
            raise
        except RulesError as error:
            raise Refused(why(error), *error.keys) from None
        except (NotAllowed, PlayerError) as error:
            raise Refused(why(error)) from None
        except Refusal as error:
            raise Refused(_told(refused(self._model(), error).notice)) from None

    async def _state(self, request: HttpRequest) -> Response:
        model, tab = self._model(), TABS[_known(request, "tab", TABS)]
        view = await asyncio.to_thread(tab.view, model, self._sent(request, request.query_params.get("draft", "{}")))
        return self.json(
            {
                "words": {**WORDS, **tab.words},
                "tabs": {name: each.title for name, each in TABS.items()},
                "warning": _warning(model),
                "view": view,
            }
        )

    async def _do(self, request: HttpRequest) -> Response:
        actions = TABS[_known(request, "tab", TABS)].actions
        action, sent = actions[_known(request, "action", actions)], await self._posted(request)
        asked: Request | None = None

        def act(model: Model) -> Model:
            nonlocal asked
            outcome = action(model, sent)
            if isinstance(outcome, Model):
                return outcome
            asked = outcome
            return model

        try:
            await self.change(act)
        except Unsure as unsure:
            return self.json({"question": unsure.question, "answer": unsure.answer})
        if asked:
            await self._put_to_the_table(asked)
        return self._news()

    async def _download(self, request: HttpRequest) -> Response:
        return await self._transfers.download(_known(request, "name", DOWNLOADS), self._model())

    async def _upload(self, request: HttpRequest) -> Response:
        between_games(self._model())
        upload = await self._transfers.receive(partial(guards.body, request))
        return self.json({"upload": upload.name, **files_tab.before_restoring(self._model(), upload.holds)})

    async def _restore(self, request: HttpRequest) -> Response:
        with self._transfers.taken((await self._posted(request)).text("upload")) as upload:
            games_now = between_games(self._model()).records.games
            await self._put_to_the_table(files_tab.restoring(games_now, upload))
        return self._news(_("Restored all that could be read") if upload.holds.is_damaged else "")

    async def _put_to_the_table(self, request: Request) -> None:
        """Returns when someone there has said yes."""
        await self.change(lambda model: model, request := request._replace(about=object()))
        while asked_about(self._model()) is request.about:
            await asyncio.sleep(_LOOK_SECONDS)
        if self._model().granted is not request.about:
            raise Refused(_("Nobody said yes on the console, so nothing changed"))

    def _news(self, instead: str = "") -> Response:
        """What the panel says. The disk can refuse a change after the model has taken it."""
        notice = self._model().notice
        if notice and notice.is_refusal:
            raise Refused(_told(notice))
        return self.json({"news": instead or _told(notice)})

    async def _posted(self, request: HttpRequest) -> Sent:
        try:
            return self._sent(request, b"".join([piece async for piece in guards.body(request, MOST_FORM_BYTES)]))
        except TimeoutError:
            raise Refused(OUT_OF_DATE, status=400) from None

    def _sent(self, request: HttpRequest, content: str | bytes) -> Sent:
        try:
            values = json.loads(content)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict):
            raise Refused(OUT_OF_DATE, status=400)
        return Sent(values, request, self._book.look_up)


def _known(request: HttpRequest, parameter: str, known: Collection[str]) -> str:
    if (name := str(request.path_params[parameter])) not in known:
        raise Refused(OUT_OF_DATE, status=400)
    return name


def _warning(model: Model) -> str:
    """Every paired phone hears what the table is asked, except the number of a phone that wants to pair."""
    for screen in model.screens:
        if (asked := screen.asks()) and not isinstance(asked.about, Phone):
            question, detail = wordings(asked.heading)[0], wordings(asked.detail)[0]
            return _("{question} {detail}. Press 6 on the console for yes", question=question, detail=detail)
    return "" if model.machine.saving else _("Games not saved")


def _told(notice: Notice | None) -> str:
    if notice is None:
        return ""
    title, detail = wordings(notice.title)[0], wordings(notice.detail)[0]
    return labelled(title, detail) if detail else title
