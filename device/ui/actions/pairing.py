"""The phones that may use the owner's page."""

from dataclasses import replace

from device.state.messages import Request, SavePhones
from device.state.pairing import Phone
from device.ui.model import Model
from farkle import NotAllowed
from farkle.words import _

HOW_TO_PAIR = _("On the console, choose Setup, Phones and Wi-Fi, Pair a phone")
_HOUR_MS = 3600_000
_SETTLING_MS = 60_000


def resume(model: Model, phones: tuple[Phone, ...]) -> Model:
    """The first hour is counted after a minute, so that short games use up a pairing and a run of restarts does not."""
    return replace(model, phones=phones, has_had_phones=True, phones_aged_ms=model.now_ms + _SETTLING_MS - _HOUR_MS)


def is_inviting(model: Model) -> bool:
    return any(screen.invites_phones for screen in model.screens)


def asked_about(model: Model) -> object:
    return next((request.about for screen in model.screens if (request := screen.asks())), None)


def wants_page(model: Model) -> bool:
    """Whether the owner's page is served. A phone that has been forgotten needs it, to be told so."""
    return bool(model.has_had_phones or is_inviting(model) or asked_about(model))


def use_invitation(model: Model) -> Model:
    """Each is good for one phone."""
    if not is_inviting(model):
        raise NotAllowed(HOW_TO_PAIR)
    return replace(model, screens=tuple(screen for screen in model.screens if not screen.invites_phones))


def request(phone: Phone, code: str) -> Request:
    def pair(model: Model) -> Model:
        model = model if model.phones else replace(model, has_had_phones=True, phones_aged_ms=model.now_ms)
        return _with_phones(model, (*model.phones, phone)).home().tell(_("Paired"), _("Go on with the phone"))

    return Request(phone, code, (_("Is this on your phone?"), _("On your phone?")), _("Yes, pair"), pair)


def forget_phones(model: Model) -> Model:
    return _with_phones(model, ()) if model.phones else model


def ages_ms(model: Model) -> int | None:
    """When `age` next has something to do."""
    return model.phones_aged_ms + _HOUR_MS if model.phones else None


def age(model: Model) -> Model:
    hours = (model.now_ms - model.phones_aged_ms) // _HOUR_MS
    if not (hours and model.phones):
        return model
    left = tuple(Phone(each.digest, each.hours_left - hours) for each in model.phones if each.hours_left > hours)
    return _with_phones(replace(model, phones_aged_ms=model.phones_aged_ms + hours * _HOUR_MS), left)


def _with_phones(model: Model, phones: tuple[Phone, ...]) -> Model:
    return replace(model, phones=phones).emit(SavePhones(phones))
