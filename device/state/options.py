"""A player's options. Each is one entry, from which its config key, menu item and field on the owner's page follow."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from farkle import Player, PlayerKind
from farkle.keys import POINTS
from farkle.players import HINTS
from farkle.words import _, pgettext


class Option(NamedTuple):
    label: str
    field: str
    """Of a Player. It is also the config's key, and the saved name."""
    values: Mapping[Any, str] | range
    """Each with its word, or else the points that it may be."""
    applies_to: Callable[[Player], bool] = lambda player: True


def _is_person(player: Player) -> bool:
    return not player.kind.is_computer


DICE_WORDS = {
    # Translators: This and the next two say whose dice a person throws.
    PlayerKind.CONSOLE: pgettext("dice", "console"),
    PlayerKind.REAL: pgettext("dice", "real"),
    PlayerKind.TOTALS: pgettext("dice", "totals"),
}
LEVEL_WORDS = {
    # Translators: This and the next three are the computer's levels.
    PlayerKind.EASY: pgettext("level", "easy"),
    PlayerKind.CASUAL: pgettext("level", "casual"),
    PlayerKind.STEADY: pgettext("level", "steady"),
    PlayerKind.EXPERT: pgettext("level", "expert"),
}
# Translators: How much help a player gets.
_HELP_WORDS = {False: pgettext("help", "none"), HINTS: pgettext("help", "hints"), True: pgettext("help", "coach")}
# Translators: Whether a player must reach the opening minimum.
_OPENING_WORDS = {False: pgettext("opening", "needed"), True: _("excused")}

OPTIONS = {
    "dice": Option(_("Dice"), "kind", DICE_WORDS, _is_person),
    "level": Option(_("Level"), "kind", LEVEL_WORDS, lambda player: player.kind.is_computer),
    "help": Option(_("Help"), "coach", _HELP_WORDS, _is_person),
    "head_start": Option(_("Head start"), "head_start", POINTS, lambda player: not player.team),
    "opening": Option(_("Opening"), "excused", _OPENING_WORDS),
}
