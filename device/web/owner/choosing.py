"""The forms for the rules, the settings and the Wi-Fi."""

from dataclasses import replace

from device.state.messages import JoinWifi
from device.ui.actions.moves import is_mid_game
from device.ui.actions.rules import rule_sets, switch_to, why_idle
from device.ui.content import wordings
from device.ui.model import Model
from device.ui.screens import wifi
from device.web.owner.forms import Field, Form, Refused, Values
from farkle import Rules
from farkle.card import rules_name
from farkle.keys import Number, Rows, Throws
from farkle.sheet import KEYS
from farkle.words import _

_DICE = Field("dice", _("Dice, as in 222333"), "text")


def rules(model: Model) -> list[Form]:
    in_use, sets = model.settings.rules, rule_sets(model)
    place = [each for _name, each in sets].index(in_use)
    preset = Field("preset", _("Rules"), "choice", place, [(at, name) for at, (name, _rules) in enumerate(sets)])
    text = _("It applies from the next game") if is_mid_game(model) else ""

    def choose(model: Model, values: Values) -> Model:
        return _saved(switch_to(model, sets[values["preset"]][1]))

    return [
        Form("preset", _("Choose a preset"), [preset], _("Use these rules"), choose, text),
        Form("rules", _("Change the rules"), [_rule(in_use, name) for name in KEYS], _("Save"), _change_rules),
    ]


def _rule(rules: Rules, name: str) -> Field:
    key, value, why = KEYS[name], getattr(rules, name), why_idle(rules, name)
    field = Field(name, key.label, "number", value, note=why and _("No effect with {rule}", rule=why))
    if isinstance(key, Number):
        return field
    if isinstance(key, Rows):
        rows = [{"dice": dice, "points": points} for dice, points in value.items()]
        return field._replace(kind="list", value=rows, columns=[_DICE, Field("points", _("Points"), "number")])
    if isinstance(key, Throws):
        return field._replace(kind="list", value=[{"dice": dice} for dice in value], columns=[_DICE])
    options = [(_plain(option), words) for option, words in key.words.items()]
    return field._replace(kind="choice", value=_plain(value), options=options)


def _plain(value: object) -> object:
    """As JSON gives it back."""
    return str(value) if isinstance(value, str) else value


def _change_rules(model: Model, values: Values) -> Model:
    keys = dict(values)
    for name, key in KEYS.items():
        if isinstance(key, Rows):
            # Spaces mean nothing to a row. Here they keep two with the same dice apart, for the rules to refuse.
            keys[name] = {row["dice"] + " " * at: row["points"] for at, row in enumerate(values[name])}
        elif isinstance(key, Throws):
            keys[name] = [row["dice"] for row in values[name]]
    return _saved(adopt(model, replace(model.settings.rules, **keys)))


def _saved(model: Model) -> Model:
    return model if model.notice else model.tell(_("Saved"), rules_name(model.settings.rules))


def settings(model: Model) -> list[Form]:
    fields = []
    for name, (label, shown, values) in PREFERENCES.items():
        value = getattr(model.settings, name)
        if name != "sound" or model.wiring.buzzer:
            options = [(option, shown(option)) for option in dict.fromkeys([*values(), value])]
            fields.append(Field(name, label, "choice", value, options))
    return [Form("settings", "", fields, _("Save"), _change_settings)]


def _change_settings(model: Model, values: Values) -> Model:
    for name, value in values.items():
        if value != getattr(model.settings, name):
            model = model.choose(name, value).tell(PREFERENCES[name].label, PREFERENCES[name].shown(value))
    return model


def network(model: Model) -> list[Form]:
    look = Form("look", button=_("Look again"), act=lambda model, _values: wifi.look(model))
    if why := wifi.hindrance(model):
        title, detail = (wordings(words)[0] for words in why)
        return [Form("wait", title, text=detail)] if model.wifi_task else [look._replace(title=title, text=detail)]
    state, switch = model.wifi.state, wifi.hotspot_switch(model.wifi)
    fields = [
        Field(
            "nearby", _("Network"), "choice", "", [("", "…"), *((name, wifi.printable(name)) for name in state.nearby)]
        ),
        Field("typed", _("Or type its name"), "text"),
        Field("password", _("Password"), "password"),
    ]
    warning = _("This phone may lose the console. The panel shows the result, and the new address under Pair a phone")
    return [
        look._replace(title=wifi.network(model.wifi), text=wifi.printable(state.failed or "")),
        Form("join", _("Join a network"), fields, _("Join this network"), _join, warning),
        Form(
            "hotspot", "", (), wordings(switch.label)[0], lambda model, _v: _watched(switch.act(model)), confirm=warning
        ),
    ]


def _join(model: Model, values: Values) -> Model:
    if not (name := values["typed"] or values["nearby"]):
        raise Refused(_("Which network?"), "nearby")
    return _watched(wifi.begin(model, JoinWifi(name, values["password"])))


def _watched(model: Model) -> Model:
    """A menu would pause a game, which gets the result as a notice."""
    return model if is_mid_game(model) else model.open(wifi.WifiMenu())
