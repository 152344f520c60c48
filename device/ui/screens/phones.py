"""Inviting a phone to pair, and putting what a phone asks for to the table."""

from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from device.state.buttons import SIX
from device.state.messages import Request, ScoreboardReport
from device.ui.actions.wifi import look
from device.ui.content import BACK, Code, Content, Header, Note
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.address import Address
from device.ui.screens.menu import Question
from farkle.words import _

PAIRING_MS = 5 * 60_000
ANSWER_MS = 50_000
"""A phone gives up on a request after a minute."""


@dataclass(frozen=True, kw_only=True)
class Pairing(Address):
    """A phone can ask only while this shows."""

    name = "pairing"
    invites_phones = True

    until_ms: int

    def expire(self, model: Model) -> Model:
        return super().expire(model) if model.now_ms < self.until_ms else model.close()

    def title(self) -> str:
        return _("Pair a phone")

    def code(self, lines: list[str], report: ScoreboardReport) -> Code:
        return Code([*lines, "/owner"], report.owner_qr)

    def content(self, model: Model) -> Content:
        if model.scoreboard and model.wifi.state.is_open_at(urlsplit(model.scoreboard.url).hostname):
            return Note(Header(self.title()), _("Open network"), _("Use Own Wi-Fi to pair"), (BACK,))
        return super().content(model)


def open_pairing(model: Model) -> Model:
    return Pairing(until_ms=model.now_ms + PAIRING_MS).opened(replace(look(model), scoreboard=None))


PAIR = Item(_("Pair a phone"), open_pairing)


@dataclass(frozen=True)
class PhoneAsks(Question):
    is_read_first = is_private = True

    request: Request
    until_ms: int

    def asks(self) -> Request:
        return self.request

    def deadline_ms(self, model: Model) -> int:
        return self.until_ms


def put_to_the_table(model: Model, request: Request) -> Model:
    """It takes the place of any earlier request, whose phone then hears that nothing changed."""

    def agree(model: Model) -> Model:
        after: Model = request.change(model)
        return replace(after, granted=request.about)

    answers = {SIX: Item(request.answer, agree)}
    model = replace(model, screens=tuple(screen for screen in model.screens if not screen.asks()))
    return model.open(PhoneAsks(request.heading, request.detail, answers, request, model.now_ms + ANSWER_MS))
