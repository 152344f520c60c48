"""Pairing a phone with the owner's page, and confirming what a phone asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from device.state.buttons import SIX
from device.state.messages import Restore, SavePhones, ScoreboardReport
from device.state.pairing import Phone
from device.ui.content import Code, Words
from device.ui.model import Model
from device.ui.screens.address import Address
from device.ui.screens.menu import Item, Menu, Question, confirms
from farkle import NotAllowed
from farkle.words import _

PAIRING_MS = 5 * 60_000
ANSWER_MS = 50_000
"""A phone gives up on a request after a minute."""
HOW_TO_PAIR = _("On the console, choose Setup, Phones, Pair a phone")


class Phones(Menu):
    name = "phones"

    def title(self, model: Model) -> str:
        return _("Phones")

    def items(self, model: Model) -> Sequence[Item]:
        forget = confirms(_("Forget phones?"), _("Each must pair again"), _("Yes, forget"), forget_phones)
        return [PAIR, Item(_("Forget phones"), forget, str(len(model.phones)))] if model.phones else [PAIR]


@dataclass(frozen=True, kw_only=True)
class Pairing(Address):
    """A phone can ask only while this shows."""

    name = "pairing"
    until_ms: int

    def expire(self, model: Model) -> Model:
        return super().expire(model) if model.now_ms < self.until_ms else model.close()

    def title(self) -> str:
        return PAIR_LABEL

    def code(self, lines: list[str], report: ScoreboardReport) -> Code:
        return Code([*lines, "/owner"], report.owner_qr)


@dataclass(frozen=True)
class PhoneAsks(Question):
    is_read_first = is_private = True

    about: Phone | Path
    until_ms: int

    def deadline_ms(self, model: Model) -> int:
        return self.until_ms


def _open_pairing(model: Model) -> Model:
    return Pairing(until_ms=model.now_ms + PAIRING_MS).opened(replace(model, scoreboard=None))


PAIR_LABEL = _("Pair a phone")
PAIR = Item(PAIR_LABEL, _open_pairing)


def is_pairing(model: Model) -> bool:
    return any(isinstance(screen, Pairing) for screen in model.screens)


def asked_about(model: Model) -> Phone | Path | None:
    return next((screen.about for screen in model.screens if isinstance(screen, PhoneAsks)), None)


def wants_page(model: Model) -> bool:
    """Whether the owner's page is served."""
    return bool(model.phones or is_pairing(model) or asked_about(model))


def ask_to_pair(phone: Phone, code: str, model: Model) -> Model:
    """The question takes the place of the invitation, so each invitation is good for one phone."""
    if not is_pairing(model):
        raise NotAllowed(HOW_TO_PAIR)

    def pair(model: Model) -> Model:
        current = (other for other in model.phones if other.is_current(phone.paired_s))
        return _with_phones(model, (*current, phone)).home().tell(_("Paired"), _("Go on with the phone"))

    detail = _("Is this on your phone?"), _("On your phone?")
    return _ask(model.close(), phone, code, detail, Item(_("Yes, pair"), pair))


def ask_to_restore(backup: Path, model: Model) -> Model:
    restore = Item(_("Yes, restore"), lambda model: model.emit(Restore(backup)))
    return _ask(model, backup, _("Restore a backup?"), (_("The old saves are kept"), _("Old saves stay")), restore)


def forget_phones(model: Model) -> Model:
    return _with_phones(model, ()) if model.phones else model


def _ask(model: Model, about: Phone | Path, heading: Words, detail: Words, answer: Item) -> Model:
    return model.open(PhoneAsks(heading, detail, {SIX: answer}, about, model.now_ms + ANSWER_MS))


def _with_phones(model: Model, phones: tuple[Phone, ...]) -> Model:
    return replace(model, phones=phones).emit(SavePhones(phones))
