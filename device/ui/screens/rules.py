"""The Rules menu: the card, the target, the presets, and the house rules by subject."""

from collections.abc import Sequence
from dataclasses import replace

from device.ui.actions import moves, rules
from device.ui.content import Row, Words
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.lesson import begin_lesson
from device.ui.screens.menu import Menu, Reading, opens
from device.ui.screens.rule_editors import Keys, amount
from farkle import Rules, rules_card
from farkle.actions import SetTarget
from farkle.card import rules_name
from farkle.keys import MOST_POINTS, UNIT, Subject
from farkle.sheet import KEYS
from farkle.words import _, pgettext


class RulesMenu(Menu):
    name = "rules"

    def title(self, model: Model) -> Words:
        chosen = model.settings.rules
        if model.playing and chosen != model.game_history.start.rules:
            # Translators: The name of the rules for the next game, which differ from this game's.
            return _("Next: {rules}", rules=rules_name(chosen)), _("Next game")
        return rules_name(chosen)

    def items(self, model: Model) -> Sequence[Item]:
        now = rules.in_force(model)
        return [
            Item(_("How to play"), begin_lesson),
            Item(_("Rules card"), opens(Card())),
            Item(_("Target"), _edit_target, str(now.target), is_idle=bool(now.rounds), other_notes=[str(MOST_POINTS)]),
            Item(_("Choose a preset"), opens(Presets())),
            *(Item(subject.value, opens(Keys(subject))) for subject in Subject),
        ]


def _edit_target(model: Model) -> Model:
    def save(model: Model, target: int) -> Model:
        after = rules.set_target(model, target)
        return after.home() if moves.is_mid_game(model) else after

    editor = amount(KEYS["target"], _("Target"), rules.in_force(model).target, save)
    if moves.is_mid_game(model):
        model.game_history.play(SetTarget(MOST_POINTS))  # any refusal comes before the editing, not after it
        least = max(max(model.game.scores.values()) + UNIT, editor.allowed[0])
        editor = replace(editor, value=max(editor.value, least), allowed=range(least, MOST_POINTS + 1, UNIT))
    return model.open(editor)


class Card(Reading):
    name = "card"

    def title(self, model: Model) -> str:
        return rules_name(rules.in_force(model))

    def rows(self, model: Model) -> Sequence[Row]:
        return rules_card(rules.in_force(model))


class Presets(Menu):
    name = "presets"

    def title(self, model: Model) -> str:
        return _("Presets")

    def items(self, model: Model) -> Sequence[Item]:
        def item(name: str, preset: Rules) -> Item:
            return Item(
                name, lambda model: rules.switch_to(model.close(), preset), _mark(model, preset), other_notes=marks
            )

        marks = _("in use"), pgettext("rules", "next")
        return [item(*each) for each in rules.rule_sets(model)]


def _mark(model: Model, preset: Rules) -> str:
    if preset == rules.in_force(model):
        return _("in use")
    # Translators: Marks the rules that the next game will use.
    return pgettext("rules", "next") if moves.is_mid_game(model) and preset == model.settings.rules else ""
