"""Spelling a name on six buttons: one press for a group of letters, one for the letter."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from device.state.buttons import BANK, DIE_BUTTONS, ROLL
from device.ui.content import BACK, Hints
from device.ui.model import Model
from device.ui.screen import Act, Item, Lights, lit
from device.ui.screens.menu import Menu
from farkle import Player
from farkle.players import LONGEST_NAME
from farkle.words import _

Chosen = Callable[[Model, Player], Model]
"""What to do with a player, once the screens that chose one have closed."""

_ALPHABETS = (
    ("ABC…", ("ABCDEF", "GHIJKL", "MNOPQR", "STUVWX", "YZ -'.")),
    ("ÄÉÑ…", ("ÁÀÂÄÃÅ", "ÆÇÉÈÊË", "ÍÌÎÏÑÓ", "ÒÔÖÕØŒ", "ÚÙÛÜÝß")),
    ("ČŁŠ…", ("ĄĆČĎ", "ĘĚĞŁ", "ŃŇŐŘ", "ŚŞŠŤ", "ŮŰŹŻŽ")),
    ("АБВ…", ("АБВГДЕ", "ЁЖЗИЙК", "ЛМНОПР", "СТУФХЦ", "ЧШЩЫЬЯ")),
    ("ЭЮ 123…", ("ЪЭЮЄІЇ", "ҐЎЂЈЉЊ", "ЋЏЃЌЅ", "01234", "56789")),
)


def _shown(letters: str) -> str:
    return letters.replace(" ", "_")


@dataclass(frozen=True)
class Spelling(Menu):
    name = "spelling"
    grid = True
    holds_typing = True
    repeats = (*DIE_BUTTONS, BANK)
    holds_ms = (1000,)
    chosen: Chosen
    text: str = ""
    alphabet: int = 0
    group: str = ""
    just_added: bool = False
    """The last press gave a letter."""

    def title(self, model: Model) -> str:
        return f"{self.text}_"

    def items(self, model: Model) -> Sequence[Item]:
        if self.group:
            return [Item(_shown(letter), partial(self._add, letter)) for letter in self.group]
        groups = _ALPHABETS[self.alphabet][1]
        following = (self.alphabet + 1) % len(_ALPHABETS)
        return [
            *(Item(_shown(group), self._shows(self.alphabet, group)) for group in groups),
            Item(_ALPHABETS[following][0], self._shows(following)),
        ]

    def hold(self, model: Model, index: int, stage: int) -> Model:
        """The press has added its letter already. Holding on gives the other case, as in McKay and Jo's."""
        if not self.just_added or len(other := self.text[-1].swapcase()) != 1:
            return model
        return model.swap(replace(self, text=self.text[:-1] + other))

    def roll(self, model: Model) -> Model:
        return self.chosen(model.close(), Player(self.text))

    def bank(self, model: Model) -> Model:
        if self.group:
            return model.swap(replace(self, group=""))
        return model.swap(replace(self, text=self.text[:-1])) if self.text else model.close()

    def lights(self, model: Model) -> Lights:
        return lit([*self.by_button(model), ROLL, BANK])

    def hints(self, model: Model) -> Hints:
        if self.group:
            # Translators: Holding a letter's button switches it between small and capital.
            return _("Hold=a/A"), BACK
        return (_("Roll=done"), _("Roll=OK")), _("Bank=erase") if self.text else BACK

    def _shows(self, alphabet: int, group: str = "") -> Act:
        return lambda model: model.swap(replace(self, alphabet=alphabet, group=group, just_added=False))

    def _add(self, letter: str, model: Model) -> Model:
        if len(self.text) == LONGEST_NAME:
            limit = _("{most} letters at most", most=LONGEST_NAME)
            return model.swap(replace(self, group="")).refuse(_("Name too long"), limit)
        starts_word = re.search(r"(^|[ '.-])$", self.text)
        text = self.text + (letter if starts_word else letter.lower())
        return model.swap(replace(self, text=text, group="", just_added=True))
