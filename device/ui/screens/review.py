"""The coach's review of a finished game."""

from collections.abc import Sequence

from device.ui.content import Row, drawn
from device.ui.model import Model
from device.ui.screens.menu import Reading, Section
from device.ui.table.verdicts import Verdict, cost, verdicts
from farkle.advice import Move
from farkle.words import _, pgettext


class Review(Reading):
    """A section for each player."""

    name = "review"
    is_of_the_game = True
    reviews = True

    def sections(self, model: Model) -> Sequence[Section]:
        if (found := verdicts(model)) is None:
            return [Section(_("Coach"), [(_("Thinking…"), "")])]
        sections = [Section(verdict.player.name, rows) for verdict in found for rows in _pages(verdict) if rows]
        return sections or [Section(_("Coach"), [(_("Only computers played"), "")])]


def _pages(verdict: Verdict) -> list[list[Row]]:
    luck: list[Row] = [(verdict.luck, "")] if verdict.luck else []
    if verdict.player.kind.is_computer:
        return [luck]
    if verdict.is_unseen:
        return [[(_("Totals cannot be judged."), "")]]
    if (mistake := verdict.mistake) is None:
        return [[(_("No slips found."), ""), *(luck or [(_("Well played!"), "")])]]
    turn, points = mistake.turn, mistake.at_stake
    when = (
        _("Turn {turn}, {points} at stake", turn=turn, points=points),
        _("Turn {turn}, on {points}", turn=turn, points=points),
    )
    played, better = _told(mistake.made), _told(mistake.better)
    return [luck, [(when, ""), (_("Played"), played), (_("Better"), better), (_("Cost"), cost(mistake))]]


def _told(move: Move) -> str:
    if not (dice := drawn(filter(None, move.keep))):  # a no-score bonus has no faces
        return pgettext("move", "roll") if move.action == "roll" else pgettext("move", "bank")
    # Translators: the dice that were kept are drawn, and then comes what was done next.
    return _("{dice}, roll", dice=dice) if move.action == "roll" else _("{dice}, bank", dice=dice)
