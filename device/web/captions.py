"""All that the scoreboard says."""

from typing import NamedTuple

from device.ui.content import TableDie, wordings
from device.ui.table import status_words, this_turn
from device.ui.table.status import Phase, PickState, Stage, Status, Victory
from device.web.wording import number
from farkle import Banked, Farkled, Game, KnockedBack, Rules, SetScore
from farkle.card import rules_name
from farkle.combinations import spelled
from farkle.players import team_name
from farkle.seat import Presence
from farkle.words import _, ngettext, pgettext


class Figure(NamedTuple):
    text: str
    large: str = ""
    """The part of the text that stands out."""


def fixed_words(rules: Rules) -> dict[str, str]:
    return {
        "title": _("Farkle scoreboard"),
        "offline": _("Out of date: reconnecting to the console…"),
        "dice": pgettext("heading", "Dice"),
        "standings": _goal(rules),
        "verdicts": _("Luck and skill"),
        # Translators: The heading of a chart of the scores.
        "race": _("The race"),
        "chart": _("Each player's score over the game so far. The standings give the figures."),
        # Translators: A switch that makes the browser call the game aloud.
        "speak": _("Speak"),
        "recent": _("Recent turns"),
        "sheet": _("Turn by turn"),
        # Translators: Heads the column of a score sheet that numbers the rounds.
        "round": pgettext("sheet", "Round"),
        "farkle": pgettext("recent turn", "Farkle"),
        # Translators: A button that closes the score sheet.
        "close": _("Close"),
        # Translators: The name is that of a preset, such as Classic.
        "rules": _("Rules: {name}", name=rules_name(rules)) if rules.preset else rules_name(rules),
    }


def _goal(rules: Rules) -> str:
    if rules.rounds:
        return ngettext(
            "Standings: highest after {count} round", "Standings: highest after {count} rounds", rules.rounds
        )
    if rules.exact_finish:
        return _("Standings: first to exactly {target}", target=number(rules.target))
    return _("Standings: first to {target}", target=number(rules.target))


PHASES = {
    Phase.FINAL_ROUND: _("Final round"),
    # Translators: The last of a fixed number of rounds.
    Phase.LAST_ROUND: _("Last round"),
    Phase.PLAY_OFF: _("Play-off"),
}


def phase(now: Status | None) -> str:
    """The line over the large name."""
    if now is None:
        return _("No game yet")
    game = now.game
    if now.stage is Stage.WON:
        return _("Finished early: the leader wins") if now.finished_early else _("The winner")
    if now.stage is Stage.FARKLE:  # it may belong to the round before, and its player may be out of a play-off
        return _("The last throw") if game.is_over else _("Turn over")
    if now.new_leader is not None:
        return _("A new leader: the final round starts again")
    if game.rules.rounds and now.phase is Phase.ORDINARY:
        return _("Round {round} of {rounds}", round=game.round, rounds=game.rules.rounds)
    return PHASES.get(now.phase, _("Now playing"))


def headline(now: Status | None) -> str:
    """The winner, or whoever has the dice."""
    if now is None:
        return "Farkle"
    seat = now.game.seats[now.seat]
    return (
        seat.name if now.stage is Stage.WON else (seat.last_thrower if now.stage is Stage.FARKLE else seat.player).name
    )


def figures(now: Status | None) -> list[Figure]:
    if now is None:
        return [Figure(_("Press Roll on the console to start"))]
    game = now.game
    if now.stage is Stage.WON:
        score = game.seats[now.seat].score
        total = Figure(ngettext("{points} point", "{points} points", abs(score), points=number(score)), number(score))
        return [total, *map(Figure, victory(now))]
    if now.farkled and now.stage is Stage.FARKLE:
        return [*loss(now.farkled), Figure(what_follows(now))]
    if now.farkled:
        return [
            *map(Figure, goal(now)),
            Figure(_("{name} farkled", name=game.seats[now.farkled.seat].last_thrower.name)),
        ]
    if now.offer:
        points, count = number(now.offer.at_stake), len(now.offer.in_play)
        take = ngettext("Take {points}, {count} die", "Take {points}, {count} dice", count, points=points)
        return [Figure(_("Piggyback?")), Figure(take, points)]
    return [*stake(now), *map(Figure, goal(now) if now.stage is Stage.HAND_OFF or now.unconfirmed else ())]


def news(now: Status) -> list[str]:
    """What the last Bank did to the others."""
    seats = now.game.seats
    if now.new_leader is not None:
        return [_("{name} takes the lead: the others get one more turn", name=seats[now.new_leader].name)]
    return [
        _("{name} is knocked back to {points}", name=seats[knocked.seat].name, points=number(knocked.score))
        for knocked in now.knocked_back
    ]


def stake(now: Status) -> list[Figure]:
    points = number(now.running_total)
    told = Figure(_("{points} at stake", points=points), points)
    if now.pick is PickState.TOO_MANY:
        return [_shout(_("Too many points!")), told]
    if now.pick is PickState.WINS:
        return [_shout(_("That wins")), Figure(_("Bank to win"))]
    if now.pick is PickState.ON_TARGET:
        return [_shout(_("On target")), told, Figure(_("Bank to win"))]
    warning = [Figure(_("Bank loses"))] if now.bank_loses else []
    if now.risk is None:
        return [*([_shout(_("Hot dice!"))] if now.hot_dice else []), told, *warning]
    risk = this_turn.percent(now.risk)
    # Translators: The chance of a farkle, as in "16% risk with 4 dice".
    chance = ngettext("{risk} risk with {count} die", "{risk} risk with {count} dice", now.to_throw, risk=risk)
    return [told, Figure(chance, risk), *warning]


def goal(now: Status) -> tuple[str, ...]:
    """The panel's fullest wording, if there is a goal."""
    return wordings(status_words.goal(now, number))[:1] if now.goal else ()


def victory(now: Status) -> tuple[str, ...]:
    return {
        Victory.LEADER: (),
        Victory.THERE_FIRST: (_("Wins the tie, by reaching that score first"),),
        Victory.TIE_GIVEN_UP: (_("Wins the tie, which the others gave up"),),
        Victory.OUTRIGHT: (_("Wins outright, by throwing {dice}", dice=spelled(now.game.winning_throw)),),
    }[now.victory]


def what_follows(now: Status) -> str:
    if now.game.is_over:
        return _("That ends the game")
    who = _("{name} is next", name=now.game.seat.player.name)
    return who if now.phase is Phase.ORDINARY else _("{first}: {second}", first=PHASES[now.phase], second=who)


def loss(farkled: Farkled) -> list[Figure]:
    # Translators: Every scoring pick would have passed a target that must be hit exactly.
    told = [_shout(_("Too many points!") if farkled.overshot else _("Farkle!"))]
    if farkled.turn.at_stake:
        # Translators: The points of this turn, which a farkle has wiped out.
        told.append(Figure(_("{points} at stake lost", points=number(farkled.turn.at_stake))))
    if farkled.penalty:
        told.append(Figure(_("Third in a row: {points} off the score", points=number(farkled.penalty))))
    return told


def _shout(text: str) -> Figure:
    return Figure(text, text)


def under_die(die: TableDie) -> str:
    # Translators: This and the next stand under a die on the scoreboard. Keep them to about 8 letters.
    return {"picked": pgettext("die", "picked"), "banked": pgettext("die", "banked")}.get(die.state, "")


def note(game: Game, index: int, needs: int | None) -> str:
    """Beside a name in the standings."""
    if game.seats[index].presence is Presence.SITTING_OUT:
        return pgettext("standings", "sitting out")
    if game.rules.exact_finish and not game.is_over:
        return pgettext("standings", "needs exactly {points}", points=number(game.needs(index)))
    if needs:
        return pgettext("standings", "needs {points}", points=number(needs))
    if (seat := game.seats[index]).team and seat.name == team_name(seat.player.team):
        return ", ".join(player.name for player, presence in seat.team if presence is not Presence.LEFT)
    head_start = seat.head_start
    return pgettext("standings", "head start {points}", points=number(head_start)) if head_start else ""


def outcome(change: Banked | Farkled | KnockedBack | SetScore) -> str:
    """Beside a name among the recent turns. Only what changes a score has a sign."""
    if isinstance(change, SetScore):
        return pgettext("recent turn", "corrected to {points}", points=number(change.score))
    if isinstance(change, KnockedBack):
        return pgettext("recent turn", "knocked back to {points}", points=number(change.score))
    if isinstance(change, Banked):
        return pgettext("recent turn", "+{points}", points=number(change.points))
    # Translators: Every scoring pick would have passed a target that must be hit exactly.
    cause = pgettext("recent turn", "Too many") if change.overshot else pgettext("recent turn", "Farkle")
    if change.penalty:
        return pgettext("recent turn", "{farkle} −{points}", farkle=cause, points=number(change.penalty))
    return cause
