"""`advise`, `solve` and `match`."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import sqrt
from random import Random

from device.cli.common import rules_in_force
from device.config import places
from device.config.instructions import parse_faces
from device.config.values import choice, number
from device.errors import UserError
from device.thinking.win_tables import WinTables
from device.ui.table.this_turn import percent
from farkle import Game, Player, PlayerKind, Rules
from farkle.advice import Situation
from farkle.dice import FACES, checked
from farkle.kept import NOTHING_KEPT
from farkle.keys import UNIT
from farkle.players import LEVELS, MOST_PLAYERS
from farkle.scoring import winning_throw
from farkle.seat import Seat
from farkle.strategy import Advisor, points_per_turn, solve_duel
from farkle.strategy.duel import WinTable, duel_rules
from farkle.strategy.match import play_match

_MOST = 1_000_000


def advise(arguments: Namespace) -> None:
    rules = rules_in_force(arguments)
    throw = checked(parse_faces(" ".join(arguments.dice)), rules.dice)
    if not throw:
        raise UserError(f"no dice: give the 1 to {rules.dice} faces thrown")
    at_stake = number(range(0, _MOST, UNIT), f"a multiple of {UNIT} from 0 to under a million")(
        "--turn", arguments.turn
    )
    situation = _situation(rules, arguments.scores, arguments.farkles, arguments.seat, arguments.round)
    if at_stake >= situation.room:
        raise UserError(f"--turn: an exact finish is {situation.room} away, so {at_stake} cannot be at stake")
    earlier = parse_faces(arguments.kept)
    if len(earlier + throw) > rules.dice:
        raise UserError(f"--kept: {len(earlier)} kept and {len(throw)} thrown are more than the {rules.dice} dice")
    kept = NOTHING_KEPT.after(earlier, len(throw), rules)
    if winning_throw(throw, rules):
        won = {"keep": throw, "action": "bank", "win": 1.0, "exact": True}
        print(json.dumps(won) if arguments.json else "It wins outright.")
        return
    outlook = _advisor(arguments).best_chance(situation)
    keep, action, value = outlook.best_move(throw, at_stake, kept) or ((), "farkle", outlook.farkle)
    win = round(value, 6) if outlook.measure == "win" else None
    if arguments.json:
        print(json.dumps({"keep": keep, "action": action, "win": win, "exact": outlook.exact}))
        return
    move = f"Keep {' '.join(map(str, keep))} and {action}" if keep else "A farkle"
    if win is None:
        print(f"{move}, playing for the most points.")
    else:
        print(f"{move}. Chance to win: {percent(value)}{'' if outlook.exact else ' (an estimate)'}.")


def solve(arguments: Namespace) -> None:
    rules, started = rules_in_force(arguments), time.perf_counter()
    tabled = duel_rules(rules)
    table = _tables(arguments).keep(tabled, _solved(tabled)) if tabled else None
    opening = Advisor(lambda _: table).best_chance(_situation(rules, "0,0"))
    points, wins, seconds = points_per_turn(rules), opening.roll(rules.dice, 0), time.perf_counter() - started
    if arguments.json:
        figures = {
            "points_per_turn": round(points, 6),
            "first_player_wins": round(wins, 6),
            "seconds": round(seconds, 1),
        }
        print(json.dumps(figures | {"exact": opening.exact}))
        return
    print(f"Most points per turn: {points:.6f}")
    print(f"The first of two perfect players wins: {wins:.6f}{'' if opening.exact else ' (an estimate)'}")
    print(f"Solved in {seconds:.1f} s")


def match(arguments: Namespace) -> None:
    rules, games, source = rules_in_force(arguments), arguments.games, Random(arguments.seed)
    levels = [PlayerKind(choice(LEVELS, "level")("level", level)) for level in arguments.levels]
    if not 2 <= len(levels) <= MOST_PLAYERS:
        raise UserError(f"a match takes 2 to {MOST_PLAYERS} levels, as in: farkle match expert steady")
    wins, starter_wins, advisor = [0] * len(levels), 0, _advisor(arguments)
    with _progress("Playing") as report:
        for starter, winner in play_match(levels, rules, games, advisor, lambda n: tuple(source.choices(FACES, k=n))):
            wins[winner] += 1
            starter_wins += starter == winner
            report(sum(wins) / games)
    if arguments.json:
        print(json.dumps({"games": games, "wins": wins, "starter_wins": starter_wins}))
        return
    for name, count in (*zip(levels, wins, strict=True), ("starter", starter_wins)):
        share = count / games
        padded = (count + 2) / (games + 4)  # Agresti and Coull's, or no wins at all would have no margin
        print(f"{name:<8}{count:>9,} wins {share:7.2%} ± {1.96 * sqrt(padded * (1 - padded) / (games + 4)):.2%}")
    print(f"{games:,} games, with 95% intervals. The starting seat rotates.")


def _situation(rules: Rules, scores: str, farkles: int = 0, seat: int = 1, round_number: int = 1) -> Situation:
    """`scores` begin with the mover's, whose `seat` counts from 1."""
    least = -_MOST if rules.three_farkles and not rules.stop_at_zero else 0
    read = number(
        range(least, _MOST, UNIT), f"multiples of {UNIT}{'' if least else ' from 0'}, under a million, as in 4000,6500"
    )
    totals = [read("--scores", score) for score in scores.split(",")]
    count, up = len(totals), seat - 1
    if count > MOST_PLAYERS:
        raise UserError(f"--scores: a game has at most {MOST_PLAYERS} players")
    if seat > count:
        raise UserError(f"--seat is {seat}, but --scores has only {count}")
    if round_number > max(rules.rounds, 1):
        raise UserError(f"--round is {round_number}, but the rules have rounds = {rules.rounds}")
    seats = [
        Seat(Player(str(index)), total, has_banked=total != 0, turns=1 if index < up else 0)
        for index, total in enumerate(totals[-up:] + totals[:-up])
    ]
    seats[up] = replace(seats[up], farkles=farkles, reached=1)  # a tie goes against the mover
    game = Game(rules, tuple(seats), up, round=round_number)
    after = next((after for after, total in enumerate(totals) if total >= rules.target and not rules.rounds), None)
    if after is not None and rules.defend_lead:  # the round was renewed by whoever leads now
        after = max(range(count), key=lambda place: (totals[place], place > 0))
    if after is not None:
        finished = frozenset(game.others[after:] if after else ())  # those between the closer and the mover
        game = replace(game, closer=(up + after) % count, finished=finished)
        if not game.has_turn_due(up):
            raise UserError(
                f"--scores: {totals[after]} has reached the target of {rules.target}, so the mover has no turn left"
                + (". With equal_turns, --seat says how late in the round the mover plays" if rules.equal_turns else "")
            )
    return Situation.of(game)


def _tables(arguments: Namespace) -> WinTables:
    return WinTables(arguments.state or places.user_state(), _solved)


def _advisor(arguments: Namespace) -> Advisor:
    return Advisor(_tables(arguments).get)


def _solved(rules: Rules) -> WinTable:
    with _progress("Solving") as report:
        return solve_duel(rules, report)


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    """On standard error: a bar on a terminal, and elsewhere a line for each quarter."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=1)
            yield lambda done: bar.update(task, completed=done)
        return
    quarters = [0.25, 0.5, 0.75, 1]

    def report(done: float) -> None:
        while quarters and done >= quarters[0]:
            print(f"{label}: {quarters.pop(0):.0%}", file=sys.stderr)

    yield report
