"""How to play: what the lesson says and throws, with the figures of the rules in force."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from device.state.buttons import BANK, ROLL
from device.ui.content import Words, drawn
from farkle import Bank, Game, History, Player, Refusal, Roll, Rules, RulesError, dice_to_throw, new_game, score
from farkle.dice import FACES, Faces
from farkle.players import unnamed
from farkle.sheet import KEYS
from farkle.words import _


class Card(NamedTuple):
    """Words to read between turns."""

    title: Words
    detail: Words


class Throw(NamedTuple):
    faces: Faces
    """With five dice, the last is left out."""
    title: Words
    detail: Words
    """With the title, it shows until a die is picked."""
    then: int | None = None
    """The button to press once every die that scores is picked. None after a farkle."""
    advice: Words = ""
    wins: bool = False


Step = Card | Game | Throw
"""A game sets the table for the next turn."""


@lru_cache(maxsize=1)
def lesson(rules: Rules) -> tuple[Step, ...]:
    """It is played without the variants. If its throws would not score as it says, it is the classic game."""
    scoring: dict[str, Any] = {name: getattr(rules, name) for name, key in KEYS.items() if key.subject.is_scoring}
    scoring["combinations"] = {}
    for opening in (rules.opening, 0):  # three alike may not be enough to open
        with suppress(RulesError, Refusal):
            plain = Rules(**scoring, opening=opening, dice=rules.dice, target=rules.target)
            if _plays_out(steps := tuple(_steps(rules, plain))):
                return steps
    return Card(_("Classic rules"), _("Your own rules score differently")), *_steps(Rules(), Rules())


def _steps(rules: Rules, plain: Rules) -> Iterator[Step]:
    one, five, start = drawn([1]), drawn([5]), new_game([Player(unnamed(1))], plain)
    bank = _("Now press Bank"), _("Press Bank")
    yield Card(_("How to play"), _("Throw, and keep dice that score"))
    yield start
    singles = f"{one}={plain.single_one}  {five}={plain.single_five}"
    buttons = _("Press just below them"), _("Press below them")
    yield Throw((1, 3, 5, 2, 6, 6), singles, buttons, ROLL, (_("Now Roll the others"), _("Press Roll")))
    keep = _("Keep one that scores"), _("Keep a scoring die")
    yield Throw((2, 5, 3, 6), _("Rolling on"), keep, ROLL, (_("Risk it: Roll again"), _("Press Roll")))
    yield Throw((2, 4, 6), "", (_("No die scored. Roll→"), _("No score. Roll→")))

    yield Card(_("Banking"), _("Bank keeps your points before a farkle"))
    if rules.opening:
        yield Card(_("The opening"), _("Your first Bank must be {points} or more", points=rules.opening))
    yield start
    face = max(FACES, key=plain.triple)
    triple = f"{drawn([face] * 3)}={plain.triple(face)}"
    yield Throw((face, 2, face, 3, face, 4), _("Three alike"), triple, BANK, bank)

    hot = (1, 5, 1, 5, 1, 5)[: plain.dice]
    near = max(0, plain.target - score(hot, plain) - plain.single_one)
    yield Card(_("Hot dice"), _("When all dice score, you can roll them again"))
    yield Card(_("Winning"), _goal(rules))
    yield Card(_("Later on"), _("Some turns later, you have {points} points", points=near))
    yield replace(start, seats=(replace(start.seat, score=near, has_banked=True),))
    every = _("Pick them all"), _("Pick all")
    yield Throw(hot, _("They all score"), every, ROLL, (_("Hot dice: Roll again"), _("Hot dice: Roll")))
    yield Throw((3, 2, 1, 6, 3, 4), _("Nearly there"), keep, BANK, (_("Bank to win"), _("Bank!")), wins=True)
    yield Card(_("You win!"), _("Now you know Farkle"))


def _goal(rules: Rules) -> str:
    if rules.rounds:
        return _("The best score after round {rounds} wins", rounds=rules.rounds)
    if rules.exact_finish:
        return _("Reach exactly {points} to win", points=rules.target)
    if rules.final_round:
        return _("Race to {points}. Then the others get a last turn", points=rules.target)
    return _("Race to {points} points", points=rules.target)


def wanted(game: Game) -> tuple[int, ...]:
    """The positions of all the dice that score."""
    return game.turn.positions(game.picks[0].faces) if game.picks else ()


def _plays_out(steps: tuple[Step, ...]) -> bool:
    for step in steps:
        if isinstance(step, Game):
            history, keep = History(step), tuple[int, ...]()
        elif isinstance(step, Throw):
            history = history.play(Roll(step.faces[: dice_to_throw(history.game, keep)], keep))
            keep = wanted(history.game)
            if len(keep) != (step.then is not None) * sum(
                1 for face in history.game.turn.throw if _is_meant(step, face)
            ):
                return False
            if step.then == BANK and history.play(Bank(keep)).game.is_over < step.wins:
                return False
    return True


def _is_meant(throw: Throw, face: int) -> bool:
    return face in (1, 5) or throw.faces.count(face) >= 3
