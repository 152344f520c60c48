"""Where the game stands, in the panel's few letters."""

from collections.abc import Callable
from typing import assert_never

from device.ui.content import Words, drawn, wordings
from device.ui.table.status import Aim, Phase, Status, Victory
from farkle import Banked, Finish, Join, Piggyback, RealFarkle, RealRoll, SetPlayer, SetPresence, SetScore
from farkle.actions import SetTarget
from farkle.combinations import spelled
from farkle.history import Step
from farkle.seat import Presence
from farkle.words import _, ngettext

_PHASES = {
    Phase.ORDINARY: "",
    Phase.FINAL_ROUND: _("FINAL ROUND"),
    # Translators: the last of a fixed number of rounds.
    Phase.LAST_ROUND: _("LAST ROUND"),
    Phase.PLAY_OFF: _("PLAY-OFF"),
}


def phase(now: Status) -> str:
    return _PHASES[now.phase]


def goal(now: Status, spell: Callable[[int], str] = str) -> Words:
    """For a whole line, at a hand-off."""
    if now.goal is None:
        return ""
    aim, points = now.goal.aim, spell(now.goal.points)
    match aim:
        case Aim.WIN:
            return _("Needs {points} to win", points=points), _("Needs {points}", points=points)
        case Aim.LEAD:
            return _("Needs {points} to lead", points=points), _("Needs {points}", points=points)
        case Aim.STAY_AHEAD:
            # Translators: this player is in the lead already. About 10 letters.
            return _("Leading")
        case Aim.OPEN:
            return _("Needs {points} to open", points=points), _("{points} to open", points=points)
        case Aim.EXACTLY:
            return _("Needs exactly {points}", points=points), _("Exactly {points}", points=points)
        case Aim.AVOID_PENALTY:
            return _("2 farkles! Next -{points}", points=points), _("Risks -{points}", points=points)
        case Aim.CONFIRM:
            # Translators: three alike cannot be banked without one of these two dice. About 7 letters beside them.
            return _("Needs {one}/{five}", one=drawn([1]), five=drawn([5]))
        case _:
            assert_never(aim)


def phase_and_goal(now: Status) -> Words:
    """For when the two have one line between them."""
    if not (name := phase(now)):
        return goal(now)
    both = _("{first}: {second}", first=name, second=wordings(goal(now))[-1])
    return (both, name) if now.goal else name


def goal_in_turn(now: Status) -> str:
    """Beside the points at stake."""
    match now.goal:
        case (Aim.WIN | Aim.LEAD | Aim.STAY_AHEAD | Aim.CONFIRM, _points):
            return wordings(goal(now))[-1]
        case (Aim.EXACTLY, points) if points:
            # Translators: the distance from a target that must be hit exactly. About 10 letters.
            return _("{points} to go", points=points)
        case (Aim.OPEN, points) if now.game.rules.exact_finish:  # the distance would be taken for the only limit
            return _("{points} to open", points=points)
        case (Aim.AVOID_PENALTY, _points):
            return _("2 farkles!")
    return ""


def next_players_goal(now: Status) -> tuple[str, ...]:
    name = now.game.seat.player.name
    match now.goal:
        case (Aim.WIN | Aim.LEAD | Aim.EXACTLY, points):
            return (_("{name} needs {points}", name=name, points=points),)
        case (Aim.AVOID_PENALTY, _points):
            return _("{name} is on 2 farkles", name=name), _("{name}, 2 farkles!", name=name)
    return ()


def leader(now: Status) -> tuple[str, ...]:
    """Nothing while the first place is shared, or there is nobody to lead."""
    first, *others = (now.game.seats[index] for index in now.game.standings)
    if not others or others[0].score == first.score:
        return ()
    name, score = first.name, first.score
    return _("{name} leads: {score}", name=name, score=score), _("{name} leads", name=name), _("1st: {name}", name=name)


def news(now: Status) -> Words:
    """What the last Bank did to the others."""
    seats, knocked = now.game.seats, now.knocked_back
    if now.new_leader is not None:
        # Translators: a new leader in the final round gives the others one more turn.
        return _("{name} leads: play on", name=seats[now.new_leader].name), _("New lead: play on")
    if not knocked:
        return ""
    # Translators: how many players were sent back, because a score landed on theirs.
    counted = ngettext("{count} knocked back", "{count} knocked back", len(knocked))
    if len(knocked) > 1:
        return counted
    name, score = seats[knocked[0].seat].name, knocked[0].score
    return _("{name} back to {points}", name=name, points=score), _("{name} set back", name=name), counted


def offer(now: Status) -> Words:
    assert now.offer
    count, points = len(now.offer.in_play), now.offer.at_stake
    return (
        ngettext("Take {points}, {count} die", "Take {points}, {count} dice", count, points=points),
        ngettext("{points}, {count} die", "{points}, {count} dice", count, points=points),
    )


def victory(now: Status) -> Words:
    """Why the winner won, if the scores do not show it."""
    if now.victory is Victory.OUTRIGHT:
        dice = spelled(now.game.winning_throw)
        # Translators: the dice that won the game at once, as in "Threw 1-1-1-1-1-1".
        return _("Threw {dice}", dice=dice), dice
    if now.victory is Victory.THERE_FIRST:
        return _("Tied, but there first"), _("Tied, but first")
    # Translators: the others who were level sat out the play-off.
    return _("Tie given up") if now.victory is Victory.TIE_GIVEN_UP else ""


def deed(step: Step) -> Words:
    """What an action that can be undone did."""
    seats, mover = step.before.seats, step.before.seat.player.name
    match step.action:
        case Join(player):
            return _("{name} joined", name=player.name)
        case SetPresence(seat, presence, member):
            name = seats[seat].members[member].player.name
            return {
                Presence.PLAYING: _("{name} came back", name=name),
                Presence.SITTING_OUT: _("{name} sat out", name=name),
                Presence.LEFT: _("{name} left", name=name),
            }[presence]
        case SetPlayer(seat, player, member):
            if (old := seats[seat].members[member].player.name) == player.name:
                return _("{name} changed", name=old)
            return _("{old} became {new}", old=old, new=player.name), _("Now {name}", name=player.name)
        case SetTarget(target):
            return _("Target {points}", points=target)
        case SetScore(seat, score):
            return _("{name} set to {score}", name=seats[seat].name, score=score)
        case Finish():
            return _("Game finished early")
        case RealFarkle():
            return _("{name} farkled", name=mover)
        case RealRoll():
            return _("{name} rolled on", name=mover)
        case Piggyback():
            return _("{name} piggybacked", name=mover)
    points = sum(event.points for event in step.events if isinstance(event, Banked))
    return _("{name} banked {points}", name=mover, points=points)
