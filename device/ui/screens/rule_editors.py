"""Changing one rule: the lists of keys, the table's own rows, and the throws that win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.state.buttons import BANK, DIE_BUTTONS, ROLL
from device.ui.actions import moves
from device.ui.actions.rules import set_rule
from device.ui.content import BACK, Content, Editor, Header, Words
from device.ui.model import Model
from device.ui.screen import Item, Lights, Screen, lit
from device.ui.screens.amount import Amount, both_ways
from device.ui.screens.menu import Choice, Menu, choosing, opens
from farkle import RulesError, score
from farkle.combinations import spelled
from farkle.dice import Faces
from farkle.keys import (
    MOST_OWN_ROWS,
    OFF,
    POINT_STEPS,
    POINTS,
    Key,
    Number,
    OneOf,
    Rows,
    Subject,
    Switch,
    row_name,
)
from farkle.sheet import KEYS, keys_of
from farkle.words import _


def _heading(model: Model, heading: str) -> Words:
    # Translators: Heads a list of rules that are not those of the game being played.
    return (_("For the next game"), _("Next game")) if moves.is_mid_game(model) else (heading, _("Rules"))


@dataclass(frozen=True)
class Keys(Menu):
    name = "rule keys"

    subject: Subject

    def title(self, model: Model) -> Words:
        return _heading(model, self.subject.value)

    def items(self, model: Model) -> Sequence[Item]:
        chosen = model.settings.rules
        return [
            _item(name, getattr(chosen, name))._replace(is_idle=name in chosen.idle_keys)
            for name in keys_of(self.subject)
        ]


def _item(name: str, value: Any) -> Item:
    def save(model: Model, new: Any) -> Model:
        return set_rule(model, name, new)

    match key := KEYS[name]:
        case Switch() | OneOf():
            return choosing(key.label, value, key.words, save)
        case Number() if len(key.allowed) == 2:
            return choosing(key.label, value, {each: key.shown(each) for each in key.allowed}, save)
        case Number():
            editor, widest = amount(key, key.label, value, save), (OFF, key.shown(key.allowed[-1]))
            return Item(key.label, opens(editor), key.shown(value), other_notes=widest)
    screen = OwnRowList() if isinstance(key, Rows) else WinningThrows()
    return Item(key.label, opens(screen), key.shown(value), other_notes=[OFF])


def amount(key: Key, heading: str, value: int, save: Callable[[Model, int], Model]) -> Amount:
    allowed, steps = (key.allowed, key.steps) if isinstance(key, Number) else (POINTS, POINT_STEPS)
    return Amount(heading, value, allowed, save, both_ways(steps), OFF)


class OwnRowList(Menu):
    name = "own rows"

    def title(self, model: Model) -> Words:
        return _heading(model, KEYS["combinations"].label)

    def items(self, model: Model) -> Sequence[Item]:
        rows = model.settings.rules.own_rows.items()
        return [Item(_("Add a row"), _add_row), *(_row_item(faces, points) for faces, points in rows)]


def _add_row(model: Model) -> Model:
    if len(model.settings.rules.combinations) == MOST_OWN_ROWS:
        raise RulesError(_("At most {most} rows", most=MOST_OWN_ROWS))
    return model.open(RowDice(_ask_points))


def _ask_points(model: Model, faces: Faces) -> Model:
    rules = model.settings.rules
    return model.swap(_row_points(faces, min(rules.own_rows.get(faces, score(faces, rules)), POINTS[-1])))


def _row_item(faces: Faces, points: int) -> Item:
    change = Item(_("Change the points"), lambda model: model.swap(_row_points(faces, points)))
    remove = Item(_("Remove the row"), lambda model: _remove_row(faces, model.close()))
    return Item(spelled(faces), opens(Choice(spelled(faces), (change, remove))), str(points) if points else OFF)


def _row_points(faces: Faces, points: int) -> Amount:
    return amount(KEYS["combinations"], spelled(faces), points, partial(_set_row, faces))


def _set_row(faces: Faces, model: Model, points: int) -> Model:
    return set_rule(model, "combinations", {**model.settings.rules.combinations, row_name(faces): points})


def _remove_row(faces: Faces, model: Model) -> Model:
    rows = model.settings.rules.combinations.items()
    return set_rule(model, "combinations", {dice: points for dice, points in rows if dice != row_name(faces)})


class WinningThrows(Menu):
    name = "winning throws"

    def title(self, model: Model) -> Words:
        return _heading(model, KEYS["outright_win"].label)

    def items(self, model: Model) -> Sequence[Item]:
        add = Item(_("Add a row"), opens(RowDice(_add_throw)))
        return [add, *map(_throw_item, model.settings.rules.winning_throws)]


def _add_throw(model: Model, faces: Faces) -> Model:
    return set_rule(model.close(), "outright_win", (*model.settings.rules.outright_win, row_name(faces)))


def _throw_item(faces: Faces) -> Item:
    def remove(model: Model) -> Model:
        others = [dice for dice in model.settings.rules.outright_win if dice != row_name(faces)]
        return set_rule(model.close(), "outright_win", others)

    return Item(spelled(faces), opens(Choice(spelled(faces), (Item(_("Remove the row"), remove),))))


@dataclass(frozen=True)
class RowDice(Screen):
    """Each die button adds its face, as with real dice. Bank takes back the last one, and then leaves."""

    name = "row dice"
    repeats = (*DIE_BUTTONS, BANK)
    done: Callable[[Model, Faces], Model]
    faces: Faces = ()

    def die(self, model: Model, index: int) -> Model:
        if len(self.faces) == model.settings.rules.dice:
            return model.refuse(_("No more dice"), _("Bank takes one back"))
        return model.swap(replace(self, faces=(*self.faces, index + 1)))

    def roll(self, model: Model) -> Model:
        if not self.faces:
            return model.refuse(_("Enter the dice"), _("Press their numbers"))
        return self.done(model, tuple(sorted(self.faces)))

    def bank(self, model: Model) -> Model:
        return model.swap(replace(self, faces=self.faces[:-1])) if self.faces else model.close()

    def lights(self, model: Model) -> Lights:
        return lit([*DIE_BUTTONS, ROLL, BANK] if self.faces else [*DIE_BUTTONS, BANK])

    def content(self, model: Model) -> Content:
        return Editor(Header(_("Enter the dice")), spelled(self.faces), (_("Roll=next") if self.faces else "", BACK))
