"""Choosing and changing the rules."""

from dataclasses import replace
from typing import Any

from device.ui.actions import moves
from device.ui.model import Model
from farkle import PRESETS, History, Rules, SetTarget, new_game
from farkle.card import rules_name
from farkle.sheet import KEYS, RuleSheet
from farkle.solo import is_challenge
from farkle.words import _


def in_force(model: Model) -> Rules:
    return model.game.rules if model.playing else model.settings.rules


def rule_sets(model: Model) -> list[tuple[str, Rules]]:
    settings = model.settings
    house = [rules for rules in dict.fromkeys([settings.rules, settings.house_rules]) if rules and not rules.preset]
    named = [(rules_name(rules), rules) for rules in (*PRESETS.values(), *house[:1])]
    # Translators: The house rules before the present ones.
    return named + [(_("Older rules"), rules) for rules in house[1:]]


def why_idle(rules: RuleSheet, key: str) -> str:
    """The rule that leaves this one with no effect, and its value. Empty if there is none."""
    if cause := rules.idle_keys.get(key):
        return _("{first}: {second}", first=KEYS[cause].label, second=KEYS[cause].shown(getattr(rules, cause)))
    return ""


def switch_to(model: Model, rules: Rules) -> Model:
    """House rules that this replaces stay on the list."""
    replaced = model.settings.rules
    if not replaced.preset and replaced != rules:
        model = model.choose("house_rules", replaced)
    return _adopt(model, rules)


def set_rule(model: Model, key: str, value: Any) -> Model:
    model = _adopt(model, replace(model.settings.rules, **{key: value}))
    # Translators: a rule does nothing, because of the other rule that is named below this.
    return model.tell(_("No effect with"), why) if (why := why_idle(model.settings.rules, key)) else model


def set_target(model: Model, target: int) -> Model:
    """In the middle of a game it is that game's alone, and can be undone."""
    if not moves.is_mid_game(model):
        return set_rule(model, "target", target)
    if target == model.game.rules.target:
        return model
    return moves.play(model, SetTarget(target)).tell(_("Target {points}", points=target), _("For this game"))


def _adopt(model: Model, rules: Rules) -> Model:
    """A game keeps its rules, so one that has not begun is dealt again under the new ones."""
    is_house, model = in_force(model) == model.settings.rules, model.choose("rules", rules)
    if moves.is_mid_game(model) or (model.playing and is_challenge(model.game) and not is_house):
        return model.tell(_("Saved"), _("It applies from the next game"))
    if not model.playing:
        return model
    start = new_game((each.player for each in model.game_history.start.players), rules)
    return moves.with_history(model, History.replay(start, model.game_history.actions))
