"""Seeded seasons of every chore and mishap, against a count that is kept with none of the console's code."""

import json
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from random import Random

import pytest

from device.ui import outputs
from farkle import Rules
from rig.driver import FARKLE, STRAIGHT
from tests.saves.folders import exported, farkle

SUDDEN = Rules(target=1500, final_round=False, opening=0)
HUNDRED = "dice 1 2 3 4 6 6; roll; 1; bank"
SCORES, NAMES, BACK = "menu; >Scores", "menu; >Players; >Saved names", "menu; bank"


@dataclass
class Sheet:
    """One game, as the host writes it down."""

    sides: list[list[str]]
    turns: list[list] = field(default_factory=list)
    """Each is a name and its points."""
    winner: int | None = None
    evening: int = 0
    season: int = 0
    is_struck: bool = False


@dataclass
class Book:
    sheets: list[Sheet] = field(default_factory=list)
    names: list[str] = field(default_factory=lambda: ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"])
    evening: int = 1
    season: int = 1

    def rows(self, sheets):
        """Wins, games and the average turn, by name. A game alone gives only its turns."""
        wins, games, turns = defaultdict(int), defaultdict(int), defaultdict(list)
        for sheet in (sheet for sheet in sheets if not sheet.is_struck):
            for name, points in sheet.turns:
                turns[name].append(points)
            for name in {name for side in sheet.sides for name in side} if sheet.winner is not None else ():
                games[name] += len(sheet.sides) > 1
                wins[name] += len(sheet.sides) > 1 and name in sheet.sides[sheet.winner]
        averages = {name: floor(Fraction(sum(each), len(each)) + Fraction(1, 2)) for name, each in turns.items()}
        return {name: (wins[name], games[name], averages.get(name)) for name in {*games, *turns} & set(self.names)}

    def table(self, period, number):
        counted = [sheet for sheet in self.sheets if sheet.winner is not None and len(sheet.sides) > 1]
        rows = self.rows(sheet for sheet in counted if getattr(sheet, period) == number)
        merits = {name: (wins, -1 if average is None else average) for name, (wins, _games, average) in rows.items()}
        return sorted((1 + sum(other > merits[name] for other in merits.values()), name, *rows[name]) for name in rows)

    def ended(self, period):
        return sorted({getattr(sheet, period) for sheet in self.sheets if sheet.winner is not None})

    def close_the_evening(self):
        self.evening += self.evening in self.ended("evening")

    def respell(self, old, new):
        self.names.remove(old)
        for sheet in self.sheets:
            sheet.sides = [[new if name == old else name for name in side] for side in sheet.sides]
            sheet.turns = [[new if name == old else name, points] for name, points in sheet.turns]


class Host:
    def __init__(self, switch_on, state, seed):
        self.switch_on, self.state, self.rng = switch_on, state, Random(seed)
        self.book, self.backup = Book(), None
        self.seat(self.book.names)

    def seat(self, names, teams=0):
        """With the plug pulled first."""
        self.console = self.switch_on(names and ",".join(names), SUDDEN, teams=teams)
        if self.console.do(SCORES, ">Tonight").report()["screen"] == "question":
            assert self.book.evening in self.book.ended("evening")
            if self.rng.random() < 0.8:
                self.console.do(">Same evening")
            else:
                self.console.do(">New evening")
                self.book.evening += 1
        self.console.do(BACK)

    def play(self, count, teams=0, is_finished=True):
        names = self.rng.sample(self.book.names, count)
        sheet = Sheet([names[side :: teams or count] for side in range(teams or count)])
        self.seat(names, teams)

        def turn(script, points):
            rounds, side = divmod(len(sheet.turns), len(sheet.sides))
            sheet.turns.append([sheet.sides[side][rounds % len(sheet.sides[side])], points])
            self.console.do(script)
            return side

        for _ in range(self.rng.randint(1, 5)):
            turn(*self.rng.choice([(HUNDRED, 100), (FARKLE, 0)]))
        if sheet.turns[-1][1] and not teams and self.rng.random() < 0.5:
            self.console.do(SCORES, f">Fix a score; >{sheet.turns[-1][0]}; 3; roll")
            sheet.turns[-1][1] -= 50
        if self.rng.random() < 0.3:
            self.rng.choice([self.power_off, lambda: self.seat(None)])()
        if self.rng.random() < 0.3:  # a win is taken back, and the player throws on and farkles
            turn(f"{STRAIGHT}; bank; 1; {FARKLE}", 0)
        if is_finished:
            sheet.winner = turn(STRAIGHT, 1500)
        else:
            self.console.do("menu; >End; >End the game; 6")
        self.write_down(sheet)

    def write_down(self, sheet):
        sheet.evening, sheet.season = self.book.evening, self.book.season
        self.book.sheets.append(sheet)

    def plain_game(self):
        self.play(self.rng.randint(2, 3))

    def team_game(self):
        self.play(self.rng.randint(3, 5), teams=2)

    def game_alone(self):
        self.play(1)

    def ended_game(self):
        self.play(2, is_finished=False)

    def paper_game(self):
        names, buttons = self.rng.sample(self.book.names, 3), self.rng.sample(range(1, 7), 3)
        entries = (f">{name}; {button}; roll" for name, button in zip(names, buttons, strict=True))
        self.console.do(SCORES, ">Past games; >Enter a game", *entries, ">Done", BACK)
        self.write_down(Sheet([[name] for name in names], winner=buttons.index(max(buttons))))

    def open_evening(self, number):
        self.console.do(SCORES, ">Past games")
        while f"Evening {number}" not in [item.label for item in self.showing().items(self.console.model)]:
            self.console.do(">Earlier")
        return self.console.do(f">Evening {number}")

    def open_game(self, at):
        evening = self.book.sheets[at].evening
        self.open_evening(evening)
        item = 1 + sum(sheet.evening == evening for sheet in self.book.sheets[:at])
        while item >= (on_the_page := len(self.showing().by_button(self.console.model))):
            item -= on_the_page
            self.console.do("roll")
        return self.console.do(str(item + 1))

    def showing(self):
        return outputs.screen(self.console.model)

    def strike_or_bring_back(self):
        sheet = self.book.sheets[at := self.rng.randrange(len(self.book.sheets))]
        self.open_game(at).do(">Bring back" if sheet.is_struck else ">Strike out", "6", BACK)
        sheet.is_struck = not sheet.is_struck

    def split_evening(self):
        sheets = self.book.sheets
        if places := [at for at in range(1, len(sheets)) if sheets[at].evening == sheets[at - 1].evening]:
            self.open_game(at := self.rng.choice(places)).do(">Split evening; 6", BACK)
            self.shift("evening", sheets[at:], lambda number: number + 1)

    def join_evenings(self):
        if len(evenings := self.book.ended("evening")) > 1:
            at = self.rng.randrange(1, len(evenings))
            into, number = evenings[at - 1 : at + 1]
            self.open_evening(number).do(">Join evenings; 6", BACK)
            later = [sheet for sheet in self.book.sheets if sheet.evening > into]
            self.shift("evening", later, lambda old: max(into, old - number + into))

    def split_or_join_seasons(self):
        if len(evenings := self.book.ended("evening")) < 2:
            return
        sheets, at = self.book.sheets, self.rng.randrange(1, len(evenings))
        into = max(sheet.season for sheet in sheets if sheet.evening == evenings[at - 1] and sheet.winner is not None)
        self.open_evening(evenings[at])
        if later := [sheet.season for sheet in sheets if sheet.evening == evenings[at] and sheet.season > into]:
            self.console.do(">Join seasons; 6", BACK)
            moved = [sheet for sheet in sheets if sheet.season > into]
            self.shift("season", moved, lambda old: max(into, old - later[0] + into))
        else:
            self.console.do(">Split season; 6", BACK)
            self.shift("season", [sheet for sheet in sheets if sheet.evening >= evenings[at]], lambda old: old + 1)

    def shift(self, period, sheets, renumbered):
        for each in (*sheets, self.book):
            setattr(each, period, renumbered(getattr(each, period)))

    def new_season(self):
        if self.book.table("season", self.book.season):
            self.console.do(SCORES, ">New season; 6")
            self.book.season += 1

    def power_off(self):
        self.console.do("menu; >End; >Power off; 6")
        self.book.close_the_evening()
        self.seat(None)

    def change_a_name(self):
        old, other = self.rng.sample(self.book.names, 2)
        self.seat(None)
        if self.console.model.playing or len(old) > 4:
            return
        how = self.rng.choice(["rename", "merge", "delete"]) if len(self.book.names) > 5 else "rename"
        script, new = {
            "rename": (">Rename; spell x; roll", f"{old}x"),
            "merge": (f">Same person as; >{other}; 6", other),
            "delete": (">Delete records; 6", "nobody"),
        }[how]
        self.console.do(NAMES, f">{old}", script, BACK)
        self.book.respell(old, new)
        self.book.names += [new] * (how == "rename")

    def back_up_or_restore(self):
        file = self.state.with_name("backup.db")
        if self.backup is None:
            assert farkle("backup", file, "--state", self.state).status == 0
            self.backup = deepcopy(self.book)
        else:
            self.console.restore(file)
            self.book, self.backup = self.backup, None
            self.seat(None)

    def check_the_panel(self):
        book, model = self.book, self.console.model
        for period, ranking in model.rankings._asdict().items():
            assert [place[:5] for place in ranking.places] == book.table(period, getattr(book, period)), period
        counted = {
            each.name: (each.wins, each.games, floor(each.average_turn + 0.5) if each.tally.turns else None)
            for each in model.records.players
        }
        assert counted == book.rows(book.sheets)

    def check_the_commands(self):
        for period in ("evening", "season"):
            for number in self.book.ended(period):
                rows = json.loads(farkle("stats", "--json", f"--{period}", number, "--state", self.state).out)
                assert [tuple(row.values())[:5] for row in rows["players"]] == self.book.table(period, number)
        games = [game for game in exported(self.state) if game["state"] != "unfinished"]
        assert [(game["evening"], game["season"], game["struck"]) for game in games] == [
            (sheet.evening, sheet.season, sheet.is_struck) for sheet in self.book.sheets
        ]


GAMES = Host.plain_game, Host.team_game, Host.game_alone, Host.ended_game, Host.paper_game
CHORES = (
    *(Host.strike_or_bring_back, Host.split_evening, Host.join_evenings, Host.split_or_join_seasons),
    *(Host.new_season, Host.power_off, Host.change_a_name, Host.back_up_or_restore),
)


@pytest.mark.parametrize(
    ("seed", "rounds"), [(0, 1), *(pytest.param(seed, 3, marks=pytest.mark.slow) for seed in range(1, 9))]
)
def test_every_table_agrees_with_a_count_on_paper(switch_on, state, seed, rounds):
    host = Host(switch_on, state, seed)
    host.plain_game(), host.power_off(), host.team_game()
    for _round in range(rounds):
        for step in host.rng.sample(GAMES + CHORES, len(GAMES + CHORES)):
            step(host)
            host.check_the_panel()
        host.check_the_commands()
