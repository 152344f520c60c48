"""Spelling a name on six buttons: one press for a group of letters, one for the letter."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.ui.model import Model
from device.ui.screens.menu import Item, Menu, Row
from farkle import Player
from farkle.players import LONGEST_NAME

Chosen = Callable[[Model, Player], Model]
"""What to do with a player, once the screens that chose one have closed."""

_ALPHABETS = (
    ("ABC…", ("ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "YZ -'.")),
    ("ÄÉÑ…", ("ÁÀÂÄÃÅ", "ÆÇÉÈÊË", "ÍÌÎÏÑÓ", "ÒÔÖÕØŒ", "ÚÙÛÜÝß")),
    ("ČŁ 12…", ("ĄĆČĎĘĚ", "ĞŁŃŇŐŘ", "ŚŞŠŤŮŰ", "ŹŻŽ012", "345678")),
    ("АБВ…", ("АБВГДЕ", "ЁЖЗИЙК", "ЛМНОПР", "СТУФХЦ", "ЧШЩЫЬЯ")),
    ("ЭЮЇ…", ("ЪЭЮЄІЇ", "ҐЎЂЈЉЊ", "ЋЏЃЌЅ9")),
)


def _shown(letters: str) -> str:
    return letters.replace(" ", "_")


@dataclass(frozen=True)
class Spelling(Menu):
    name = "spelling"
    grid = True
    chosen: Chosen
    text: str = ""
    alphabet: int = 0
    group: str = ""

    def title(self, model: Model) -> str:
        return f"{self.text}_"

    def items(self, model: Model) -> Sequence[Item | None]:
        if self.group:
            return [Item(_shown(letter), partial(self._add, letter)) for letter in self.group]
        groups = _ALPHABETS[self.alphabet][1]
        following = (self.alphabet + 1) % len(_ALPHABETS)
        return [
            *(Item(_shown(group), partial(Model.swap, screen=replace(self, group=group))) for group in groups),
            *[None] * (5 - len(groups)),
            Item(_ALPHABETS[following][0], partial(Model.swap, screen=replace(self, alphabet=following))),
        ]

    def roll(self, model: Model) -> Model:
        return self.chosen(model.close(), Player(self.text))

    def bank(self, model: Model) -> Model:
        if self.group:
            return model.swap(replace(self, group=""))
        return model.swap(replace(self, text=self.text[:-1])) if self.text else model.close()

    def hints(self, model: Model) -> Row:
        return "Roll=done", "Bank=erase" if self.text and not self.group else "Bank=back"

    def _add(self, letter: str, model: Model) -> Model:
        if len(self.text) == LONGEST_NAME:
            return model.swap(replace(self, group="")).refuse("Name too long", f"{LONGEST_NAME} letters at most")
        starts_word = re.search(r"(^|[ '.-])$", self.text)
        return model.swap(replace(self, text=self.text + (letter if starts_word else letter.lower()), group=""))
