"""Changing one rule: the lists of keys, the table's own rows, and the throws that win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.state.buttons import BANK, DIE_BUTTONS, ROLL
from device.ui.actions import moves
from device.ui.content import BACK, Content, Editor, Header, Words
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.amount import Amount
from device.ui.screens.menu import Choice, Item, Menu, opens
from farkle import Alike, Rules, RulesError, score
from farkle.combinations import spelled
from farkle.dice import Faces
from farkle.keys import MOST_OWN_ROWS, OFF, POINTS, Number, Rows, Throws, row_name
from farkle.rules import CLASSIC
from farkle.sheet import FIXED_KIND_KEYS, KEYS, Ties
from farkle.words import _

_STEPS = {"target": (50, 500, 5000), "rounds": (1, 5, 10)}
_FOLLOWING: dict[str, dict[Any, Any]] = {
    # Scripts count presses round this ring, so `bonus` is not on it: "Extra die" turns that on.
    "kinds": {
        Alike.FIXED: Alike.ADD,
        Alike.ADD: Alike.DOUBLE,
        Alike.DOUBLE: Alike.NONE,
        Alike.NONE: Alike.FIXED,
        Alike.BONUS: Alike.FIXED,
    },
    "ties": {Ties.FIRST: Ties.PLAY_OFF, Ties.PLAY_OFF: Ties.FIRST},
    "dice": {6: 5, 5: 6},
}


def is_mid_game(model: Model) -> bool:
    """Whether a change of rules must wait for the next game."""
    return model.playing and not moves.untouched(model)


def adopt(model: Model, rules: Rules) -> Model:
    """A game keeps its rules, so one that has not begun is dealt again under the new ones."""
    model = model.choose("rules", rules)
    if is_mid_game(model):
        return model.tell(_("Saved"), _("It applies from the next game"))
    return moves.deal_again(model) if model.playing else model


def _changed(model: Model, **keys: Any) -> Model:
    return adopt(model, replace(model.settings.rules, **keys))


def _set(key: str, value: Any, model: Model) -> Model:
    model = _changed(model, **{key: value})
    if why := why_idle(model.settings.rules, key):
        # Translators: a rule does nothing, because of the other rule that is named below this.
        return model.tell(_("No effect with"), why)
    return model


def why_idle(rules: Rules, key: str) -> str:
    """The rule that leaves this one with no effect, and its value. Empty if there is none."""
    if cause := rules.idle_keys.get(key):
        return _("{first}: {second}", first=KEYS[cause].label, second=KEYS[cause].shown(getattr(rules, cause)))
    return ""


def _heading(model: Model, heading: str) -> Words:
    # Translators: Heads a list of rules that are not those of the game being played.
    return (_("For the next game"), _("Next game")) if is_mid_game(model) else heading


@dataclass(frozen=True)
class Keys(Menu):
    name = "rule keys"
    heading: str
    keys: tuple[str, ...]
    onward: Item | None = None

    def extra(self, model: Model) -> Item | None:
        return self.onward

    def title(self, model: Model) -> Words:
        return _heading(model, self.heading)

    def items(self, model: Model) -> Sequence[Item]:
        rules = model.settings.rules
        return [_item(rules, key) for key in self.keys if key not in FIXED_KIND_KEYS or rules.kinds is Alike.FIXED]


def _item(rules: Rules, name: str) -> Item:
    key, value = KEYS[name], getattr(rules, name)
    if name == "extra_die":
        editor = _editor(name, key.label, value, _set_extra_die)
        return Item(key.label, opens(editor), key.shown(value) if rules.kinds is Alike.BONUS else OFF)
    if isinstance(key, Rows):
        act = opens(OwnRowList())
    elif isinstance(key, Throws):
        act = opens(WinningThrows())
    elif name in _FOLLOWING:
        act = partial(_set, name, _FOLLOWING[name][value])
    elif isinstance(key, Number):
        act = opens(_editor(name, key.label, value, lambda model, new: _set(name, new, model)))
    else:
        act = partial(_set, name, not value)
    return Item(key.label, act, key.shown(value), is_idle=name in rules.idle_keys)


def _editor(name: str, heading: str, value: int, save: Callable[[Model, int], Model]) -> Amount:
    key = KEYS[name]
    allowed = key.allowed if isinstance(key, Number) else POINTS
    return Amount(heading, value, allowed[0], allowed[-1], save, _STEPS.get(name, Amount.sizes), OFF)


def _set_extra_die(model: Model, points: int) -> Model:
    if model.settings.rules.kinds is not Alike.BONUS:
        model = model.choose("rules_before_bonus", model.settings.rules)
    if points:
        return _changed(model, kinds=Alike.BONUS, extra_die=points)
    before = model.settings.rules_before_bonus or CLASSIC
    return _changed(model, kinds=before.kinds, extra_die=before.extra_die)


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
    return _editor("combinations", spelled(faces), points, partial(_set_row, faces))


def _set_row(faces: Faces, model: Model, points: int) -> Model:
    return _changed(model, combinations={**model.settings.rules.combinations, row_name(faces): points})


def _remove_row(faces: Faces, model: Model) -> Model:
    rows = model.settings.rules.combinations.items()
    return _changed(model, combinations={dice: points for dice, points in rows if dice != row_name(faces)})


class WinningThrows(Menu):
    name = "winning throws"

    def title(self, model: Model) -> Words:
        return _heading(model, KEYS["outright_win"].label)

    def items(self, model: Model) -> Sequence[Item]:
        add = Item(_("Add a row"), opens(RowDice(_add_throw)))
        return [add, *map(_throw_item, model.settings.rules.winning_throws)]


def _add_throw(model: Model, faces: Faces) -> Model:
    return _changed(model.close(), outright_win=(*model.settings.rules.outright_win, row_name(faces)))


def _throw_item(faces: Faces) -> Item:
    def remove(model: Model) -> Model:
        others = [dice for dice in model.settings.rules.outright_win if dice != row_name(faces)]
        return _changed(model.close(), outright_win=others)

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
