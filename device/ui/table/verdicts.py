"""What the console makes of a finished game: each player's luck and decisions, and how a game alone compares."""

from typing import NamedTuple

from device.state.messages import LookBack, Review
from device.state.people import today
from device.ui.content import Words
from device.ui.model import Model
from device.ui.table.this_turn import percent
from farkle import Player, PlayerKind
from farkle.advice import Fortune, Mistake
from farkle.keys import UNIT
from farkle.solo import CHALLENGE, feat, is_challenge
from farkle.tally import rounded
from farkle.words import _, ngettext


class Verdict(NamedTuple):
    player: Player
    luck: str
    """Empty for someone with real dice."""
    mistake: Mistake | None

    @property
    def is_unseen(self) -> bool:
        """Whether the console was given only totals, and so had no decision to judge."""
        return self.player.kind is PlayerKind.TOTALS and not (self.luck or self.mistake)


def review(model: Model) -> Review | None:
    answer = model.answer
    is_current = answer and isinstance(answer.query, LookBack) and answer.query.history == model.history
    return answer.result if answer and is_current and isinstance(answer.result, Review) else None


def verdicts(model: Model) -> list[Verdict] | None:
    """For those who are still at the table. None until the decisions have been judged."""
    if (found := review(model)) is None or found.mistakes is None:
        return None
    game, mistakes = model.game, {(each.seat, each.member): each for each in found.mistakes}
    everyone = ((index, member) for index, seat in enumerate(game.seats) for member in range(len(seat.members)))
    fortunes = dict(zip(everyone, found.fortunes, strict=True))
    return [
        Verdict(player, _luck(fortunes[seat, member]), mistakes.get((seat, member)))
        for seat, member, player, _presence in game.players
    ]


def _luck(fortune: Fortune | None) -> str:
    if fortune is None:
        return ""
    points = UNIT * rounded(abs(fortune.luck) / UNIT)
    if not points:
        return _("The dice gave what they usually do.")
    if fortune.luck > 0:
        return _("Lucky: the dice gave {points} more than usual.", points=points)
    return _("Unlucky: the dice gave {points} less than usual.", points=points)


def cost(mistake: Mistake) -> tuple[str, ...]:
    # Translators: what a decision cost, in points or in the chance of winning. The shortest must fit about 13 letters.
    if mistake.measure == "points":
        count = max(1, rounded(mistake.cost))
        about = ngettext("about {count} point", "about {count} points", count)
        return about, ngettext("{count} point", "{count} points", count)
    lost = percent(mistake.cost)
    if mistake.exact:
        return (_("{percent} chance", percent=lost),)
    return _("about {percent} chance", percent=lost), _("~{percent} chance", percent=lost)


def in_sentences(verdict: Verdict) -> list[str]:
    """For the scoreboard and for speech."""
    if verdict.is_unseen:
        return [_("Totals cannot be judged.")]
    said = [verdict.luck] if verdict.luck else []
    if verdict.mistake:
        turn, lost = verdict.mistake.turn, cost(verdict.mistake)[0]
        return [*said, _("The biggest slip, in turn {turn}, cost {cost}.", turn=turn, cost=lost)]
    return said if verdict.player.kind.is_computer else [*said, _("No slips found.")]


def is_new_best(model: Model) -> bool:
    """Whether a finished game is its player's best alone. A first Challenge is, but not a first practice."""
    if (kind := feat(model.game_history)) is None:
        return False
    seat = model.game.seat
    best = model.feats.best(today(model.people, seat.player).name, kind, model.game_number)
    if kind == "challenge":
        return seat.score > (best.score if best else 0)
    return best is not None and seat.turns < best.turns


def alone(model: Model) -> Words:
    """How a game alone compares. Empty for any other."""
    seat, found = model.game.seat, review(model)
    if is_challenge(model.game):
        points = found and UNIT * rounded(CHALLENGE.rounds * found.average_turn / UNIT)
        # Translators: What sensible play scores in the Challenge, on average.
        return (_("Good play makes {points}", points=points), _("Average: {points}", points=points)) if points else ""
    if (kind := feat(model.game_history)) is None:
        return ""
    best = model.feats.best(today(model.people, seat.player).name, kind, model.game_number)
    turns = ngettext("In {count} turn", "In {count} turns", seat.turns)
    # Translators: As in "In 12 turns, best 9".
    return (
        (_("{turns}, best {best}", turns=turns, best=best.turns), turns) if best and best.turns <= seat.turns else turns
    )
