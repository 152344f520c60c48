"""The Setup tab, which has a field for each of the SETTINGS."""

from typing import Any

from device.state.settings import SETTINGS, Group
from device.ui.model import Model
from device.web.owner.forms import Sent, Tab
from farkle.words import _


def view(model: Model, sent: Sent) -> dict[str, Any]:
    def fields(group: Group) -> list[dict[str, Any]]:
        return [_field(model, name) for name in _offered(model) if SETTINGS[name].group is group]

    return {"groups": [{"title": group.value, "fields": fields(group)} for group in Group]}


def _offered(model: Model) -> list[str]:
    return [name for name in SETTINGS if name != "sound" or model.wiring.buzzer]


def _choices(model: Model, name: str) -> dict[Any, str]:
    """The config may have given a value that the menu does not offer."""
    value = getattr(model.settings, name)
    return SETTINGS[name].words | {value: SETTINGS[name].shown(value)}


def _field(model: Model, name: str) -> dict[str, Any]:
    label, value = SETTINGS[name].label, getattr(model.settings, name)
    return {"name": name, "label": label, "value": value, "choices": list(_choices(model, name).items())}


def _set(model: Model, sent: Sent) -> Model:
    name = sent.one_of("name", _offered(model))
    value = sent.one_of("value", _choices(model, name))
    return model.choose(name, value).tell(SETTINGS[name].label, SETTINGS[name].shown(value))


TAB = Tab(_("Setup"), view, {"set": _set}, {})
