"""The coach's review of a finished game."""

from collections.abc import Sequence

from device.ui.content import Row, Words
from device.ui.model import Model
from device.ui.screens.menu import Reading, Section
from device.ui.table.this_turn import percent
from farkle.advice import Mistake, Move
from farkle.words import _, ngettext, pgettext


class Review(Reading):
    """A section for each person."""

    name = "review"
    reviews = True

    def sections(self, model: Model) -> Sequence[Section]:
        answer, seats = model.answer, model.game.seats
        if not (answer and isinstance(answer.result, tuple) and answer.query == model.game_history):
            return [Section(_("Coach"), [(_("Thinking…"), "")])]
        mistakes = {mistake.seat: mistake for mistake in answer.result}
        people = [index for index in model.game.present if not seats[index].player.kind.is_computer]
        sections = [Section(seats[index].name, _verdict(mistakes.get(index))) for index in people]
        return sections or [Section(_("Coach"), [(_("Only computers played"), "")])]


def _verdict(mistake: Mistake | None) -> list[Row]:
    if mistake is None:
        return [(_("No slips found."), ""), (_("Well played!"), "")]
    turn, points = mistake.turn, mistake.at_stake
    when = (
        _("Turn {turn}, {points} at stake", turn=turn, points=points),
        _("Turn {turn}, on {points}", turn=turn, points=points),
    )
    played, better = _told(mistake.made), _told(mistake.better)
    return [(when, ""), (_("Played"), played), (_("Better"), better), (_("Cost"), _cost(mistake))]


def _told(move: Move) -> Words:
    faces = [str(face) for face in move.keep if face]  # a no-score bonus has no faces
    if not faces:
        return pgettext("move", "roll") if move.action == "roll" else pgettext("move", "bank")
    # Fewer than five digits would read as points if they were run together.
    spellings = [" ".join(faces), "".join(faces)] if len(faces) >= 5 else [" ".join(faces)]
    if move.action == "roll":
        # Translators: the dice kept and what came next, as in "1 5 5, roll".
        return tuple(_("{dice}, roll", dice=dice) for dice in spellings)
    return tuple(_("{dice}, bank", dice=dice) for dice in spellings)


def _cost(mistake: Mistake) -> Words:
    # Translators: what a decision cost, in points or in the chance of winning. The shortest must fit about 13 letters.
    if mistake.measure == "points":
        count = max(1, round(mistake.cost))
        return ngettext("about {count} point", "about {count} points", count), ngettext(
            "{count} point", "{count} points", count
        )
    lost = percent(mistake.cost)
    if mistake.exact:
        return _("{percent} chance", percent=lost)
    return _("about {percent} chance", percent=lost), _("~{percent} chance", percent=lost)
