"""The Rules tab. A phone sends every rule that it shows, so what is saved is what was on its screen."""

from typing import Any

from device.config.values import as_number
from device.ui.actions import moves, rules
from device.ui.model import Model
from device.web.owner.forms import Refused, Sent, Tab, labelled, why
from farkle import PRESETS, Rules, RulesError, rules_card
from farkle.card import rules_name
from farkle.keys import Number, Rows, Subject, Throws
from farkle.sheet import KEYS, RuleSheet, keys_of
from farkle.words import _, ngettext


def view(model: Model, sent: Sent) -> dict[str, Any]:
    saved = model.settings.rules
    draft = sent.part("values") if "values" in sent.values else sent._replace(values=_values(saved))
    values, errors, result = {}, {}, None
    for name in KEYS:
        try:
            values[name] = _value(draft, name)
        except (RulesError, Refused) as error:
            errors[name] = why(error)
    try:
        result = None if errors else Rules(**values)
    except RulesError as error:
        errors = dict.fromkeys(error.keys, why(error))
    preset = PRESETS.get(sent.text("preset")) or _nearest_preset(values)
    sheet = RuleSheet(**values)
    return {
        "saved": {"preset": _nearest_preset(vars(saved)).preset, "values": _values(saved)},
        "sets": [
            {"name": name, "preset": _nearest_preset(vars(each)).preset, "values": _values(each)}
            for name, each in rules.rule_sets(model)
        ],
        "groups": [_group(subject, sheet, preset, errors) for subject in Subject],
        "name": result and rules_name(result),
        "card": result and rules_card(result),
        "error": next((labelled(KEYS[name].label, error) for name, error in errors.items()), ""),
        "when": _("These rules apply from the next game.") if moves.is_mid_game(model) else "",
    }


def _nearest_preset(values: dict[str, Any]) -> Rules:
    return max(PRESETS.values(), key=lambda preset: sum(values.get(name) == getattr(preset, name) for name in KEYS))


def _group(subject: Subject, sheet: RuleSheet, preset: Rules, errors: dict[str, str]) -> dict[str, Any]:
    fields = [_field(name, sheet, preset, errors.get(name, "")) for name in keys_of(subject)]
    count = sum(bool(field["differs"] or field["error"]) for field in fields)
    changed = ngettext("{count} changed", "{count} changed", count) if count else ""
    return {"title": subject.value, "changed": changed, "fields": fields}


def _field(name: str, sheet: RuleSheet, preset: Rules, error: str) -> dict[str, Any]:
    key, usual, cause = KEYS[name], getattr(preset, name), rules.why_idle(sheet, name)
    differs = not error and getattr(sheet, name) != usual
    return {
        "name": name,
        "label": key.label,
        "kind": type(key).__name__,
        "choices": [] if isinstance(key, Number | Rows | Throws) else list(key.words.items()),
        "differs": labelled(rules_name(preset), key.shown(usual)) if differs else "",
        "idle": cause and _("No effect with {rule}", rule=cause),
        "error": error,
    }


def _values(of: Rules) -> dict[str, Any]:
    """As the page holds them."""

    def held(name: str, value: Any) -> Any:
        if isinstance(KEYS[name], Rows):
            return [{"dice": dice, "points": points} for dice, points in value.items()]
        return [{"dice": dice} for dice in value] if isinstance(KEYS[name], Throws) else value

    return {name: held(name, getattr(of, name)) for name in KEYS}


def _value(draft: Sent, name: str) -> Any:
    match key := KEYS[name]:
        case Number():
            return draft.number(name, key.allowed)
        case Rows():
            # Spaces mean nothing to a row. Here they keep two with the same dice apart, for the key to refuse.
            rows = enumerate(draft.rows(name))
            return key.checked(
                name, {row.text("dice") + " " * at: as_number(row.values.get("points")) for at, row in rows}
            )
        case Throws():
            return key.checked(name, [row.text("dice") for row in draft.rows(name)])
    return draft.one_of(name, key.words)


def _save(model: Model, sent: Sent) -> Model:
    chosen = Rules(**{name: _value(sent.part("values"), name) for name in KEYS})
    model = rules.switch_to(model, chosen)
    return model if model.notice else model.tell(_("Saved"), rules_name(chosen))


TAB = Tab(
    _("Rules"),
    view,
    {"save": _save},
    {
        "rules": _("Rules"),
        "presets": _("Choose a preset"),
        "replace": _("Put these rules in the place of the changes that you have not saved?"),
        "yes": _("Yes, do it"),
        "card": _("Rules card"),
        "save": _("Save"),
        "dice": _("Dice, as in 222333"),
        "points": _("Points"),
        "add": _("Add"),
    },
)
