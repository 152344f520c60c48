"""The Rules menu: the card, the presets, and the way to an editor for every key."""

from collections.abc import Sequence
from functools import partial

from device.ui.content import Row, Words
from device.ui.model import Model
from device.ui.screens.menu import Item, Menu, Reading, opens
from device.ui.screens.rule_editors import Keys, adopt, is_mid_game
from farkle import PRESETS, Rules, rules_card
from farkle.card import rules_name
from farkle.keys import Group
from farkle.sheet import KEYS, keys_in
from farkle.words import _, pgettext

_VARIANTS = tuple(name for name, key in KEYS.items() if Group.VARIANT in key.group)
VARIANT_KEYS, MORE_KEYS = _VARIANTS[:8], _VARIANTS[8:]
"""Lists of their own, each on button 6 of the one before: scripts page round a released list, so it must not grow."""


class RulesMenu(Menu):
    name = "rules"

    def title(self, model: Model) -> Words:
        chosen = model.settings.rules
        if model.playing and chosen != model.game.rules:
            # Translators: The name of the rules for the next game, which differ from this game's.
            return _("Next: {rules}", rules=rules_name(chosen)), _("Next game")
        return rules_name(chosen)

    def items(self, model: Model) -> Sequence[Item]:
        return [
            Item(_("Rules card"), opens(Card())),
            Item(_("Choose a preset"), opens(Presets())),
            Item(_("Change the game"), opens(Keys(pgettext("rules", "Game"), keys_in(Group.GAME)))),
            Item(_("Change the scoring"), opens(Keys(pgettext("rules", "Scoring"), keys_in(Group.SCORING)))),
        ]

    def extra(self, model: Model) -> Item:
        # Translators: A second list of less common rules. About 8 letters.
        others = Item(pgettext("rules", "Others"), opens(Keys(pgettext("rules", "Others"), MORE_KEYS)))
        # Translators: Less common rules.
        return Item((_("Variants"), pgettext("short", "Variants")), opens(Keys(_("Variants"), VARIANT_KEYS, others)))


def _in_force(model: Model) -> Rules:
    return model.game.rules if model.playing else model.settings.rules


class Card(Reading):
    name = "card"

    def title(self, model: Model) -> str:
        return rules_name(_in_force(model))

    def rows(self, model: Model) -> Sequence[Row]:
        return rules_card(_in_force(model))


class Presets(Menu):
    name = "presets"

    def title(self, model: Model) -> str:
        return _("Presets")

    def items(self, model: Model) -> Sequence[Item]:
        return [Item(name, partial(_choose, rules), _mark(model, rules)) for name, rules in rule_sets(model)]


def rule_sets(model: Model) -> list[tuple[str, Rules]]:
    settings = model.settings
    house = [rules for rules in dict.fromkeys([settings.rules, settings.house_rules]) if rules and not rules.preset]
    named = [(rules_name(rules), rules) for rules in (*PRESETS.values(), *house[:1])]
    # Translators: The house rules before the present ones.
    return named + [(_("Older rules"), rules) for rules in house[1:]]


def _mark(model: Model, rules: Rules) -> str:
    if rules == _in_force(model):
        return _("in use")
    # Translators: Marks the rules that the next game will use.
    return pgettext("rules", "next") if is_mid_game(model) and rules == model.settings.rules else ""


def _choose(rules: Rules, model: Model) -> Model:
    return switch_to(model.close(), rules)


def switch_to(model: Model, rules: Rules) -> Model:
    """House rules that this replaces stay on the list."""
    replaced = model.settings.rules
    if not replaced.preset and replaced != rules:
        model = model.choose("house_rules", replaced)
    return adopt(model, rules)
