"""The engine's endings against a model that is written from the manual, and keeps a log where the engine has state."""

from itertools import product
from random import Random

import pytest

import farkle as f
from farkle import Join, Player, RealBank, RealFarkle, SetPresence, SetScore
from farkle.seat import Presence

BANKS = {500: (5, 5, 5), 1000: (2, 2, 2, 2)}
ENDINGS = [{}, {"equal_turns": True}, {"final_round": False}, {"rounds": 1}, {"rounds": 3}]
ENDINGS += [{"defend_lead": True}, {"knock_back": True, "target": 2500}, {"knock_back": True, "rounds": 4}]


class Sheet:
    def __init__(self, names, rules):
        self.rules, self.seats, self.up = rules, list(names), names[0]
        self.scores, self.changed = dict.fromkeys(names, 0), dict.fromkeys(names, -1)
        self.playing, self.log = set(names), []
        self.closer = self.closed_at = self.winner = None
        self.round, self.round_began, self.tied = 1, 0, []
        self.columns = {name: [] for name in names}  # each score that a Bank was added to

    def note(self, what, name):
        self.log.append((what, name))

    def at_target(self):
        return [name for name, score in self.scores.items() if score >= self.rules.target and not self.rules.rounds]

    def is_owed(self, name):
        if name == self.closer or not self.rules.final_round:
            return False
        if {("turn", name), ("skip", name)} & set(self.log[self.closed_at :]):
            return False
        return not self.rules.equal_turns or self.log.count(("turn", name)) < self.log.count(("turn", self.closer))

    def set(self, name, score):
        self.note("score", name)
        self.scores[name], self.changed[name] = score, len(self.log)

    def turn(self, points):
        overtakes = self.leader() != self.up and self.scores[self.up] + points > max(self.scores.values())
        if points:
            self.columns[self.up].append(self.scores[self.up])
            self.set(self.up, self.scores[self.up] + points)
            if self.rules.knock_back and self.closer is None and self.round != self.rules.rounds and not self.tied:
                self.land_on(self.scores[self.up], [self.up])
        self.note("turn", self.up)
        renews = self.rules.defend_lead and overtakes and not self.tied
        if (self.closer is None or renews) and self.up in self.at_target():
            self.closer, self.closed_at = self.up, len(self.log)
        self.move_on()

    def leader(self):
        return min(sorted(self.scores, key=self.seats.index), key=lambda name: (-self.scores[name], self.changed[name]))

    def land_on(self, score, moved):
        hit = [name for name in self.scores if name not in moved and self.scores[name] == score != 0]
        hit = [name for name in hit if any(earlier < score for earlier in self.columns[name])]
        for name in sorted(hit, key=self.changed.get):
            self.set(name, [earlier for earlier in self.columns[name] if earlier < score][-1])
            self.columns[name] = [earlier for earlier in self.columns[name] if earlier < self.scores[name]]
        moved += hit
        for lower in sorted({self.scores[name] for name in hit}, reverse=True):
            self.land_on(lower, moved)

    def move_on(self):
        place = self.seats.index(self.up)
        later, earlier = self.seats[place + 1 :], self.seats[: place + 1]
        if self.tied:
            following = [name for name in later if name in self.tied and name in self.playing]
            self.up = following[0] if following else self.decide()
        elif self.closer is not None:
            self.note("skip", self.up)
            for name in later + earlier:
                if name in self.playing and self.is_owed(name):
                    self.up = name
                    return
                self.note("skip", name)
            self.up = self.decide()
        else:
            self.up = next(name for name in later + earlier if name in self.playing)
            if self.up in earlier and any(what == "turn" for what, _name in self.log[self.round_began :]):
                if self.round == self.rules.rounds:
                    self.up = self.decide()
                self.round, self.round_began = self.round + 1, len(self.log)

    def decide(self):
        top = [name for name in self.seats if self.scores.get(name) == max(self.scores.values())]
        plays_off = self.rules.ties == "play_off" and (self.rules.final_round or self.rules.rounds)
        self.tied = [name for name in top if name in self.playing] if plays_off else []
        if len(self.tied) > 1:
            return self.tied[0]
        self.winner = self.tied[0] if self.tied else min(top, key=self.changed.get)
        return None

    def correct(self, name, score):
        if score == self.scores[name]:
            return
        self.set(name, score)
        if not (self.at_target() or self.rules.rounds):
            self.closer, self.tied = None, []
        elif self.tied:
            self.up = self.decide() if self.up == self.tied[0] else self.up
        elif self.at_target() and self.closer != (closer := self.closer_after_correcting(name)):
            self.closer = closer
            self.closed_at = self.changed[self.closer]
            self.log = [("" if what == "skip" else what, who) for what, who in self.log]
            if not self.is_owed(self.up):
                self.move_on()

    def closer_after_correcting(self, name):
        if self.rules.defend_lead:
            return self.leader()
        stands = self.closer is not None and (self.closer != name or name in self.at_target())
        return self.closer if stands else min(self.at_target(), key=self.changed.get)

    def presence(self, name, presence):
        (self.playing.add if presence is Presence.PLAYING else self.playing.discard)(name)
        if presence is Presence.LEFT:
            del self.scores[name]
            if not (self.at_target() or self.rules.rounds):
                self.closer, self.tied = None, []
        if self.up not in self.playing:
            self.move_on()

    def join(self, name):
        self.seats += [name] * (name not in self.seats)
        self.playing.add(name)
        self.columns[name] = []
        self.set(name, 0)


def random_move(rng, sheet):
    """An action, and the same for the sheet."""
    name, chance = rng.choice(sorted(sheet.scores)), rng.random()
    seat = sheet.seats.index(name)
    if chance < 0.45:
        points = rng.choice([0, 0, 500, 1000])
        return RealBank(BANKS[points]) if points else RealFarkle(), lambda: sheet.turn(points)
    if chance < 0.65:
        score = rng.choice([0, 500, 1000, 1500])
        return SetScore(seat, score), lambda: sheet.correct(name, score)
    if chance < 0.88:
        presence = rng.choice(list(Presence))
        return SetPresence(seat, presence), lambda: sheet.presence(name, presence)
    name = rng.choice("ABCDE")
    return Join(Player(name, "real")), lambda: sheet.join(name)


@pytest.mark.parametrize(("ending", "ties"), list(product(ENDINGS, f.Ties)), ids=str)
def test_who_is_up_and_who_wins_with_people_coming_and_going_and_corrections(ending, ties):
    rng, rules = Random(1), f.Rules(**{"target": 1000, "ties": ties} | ending)
    for _ in range(300):
        history, sheet = f.History(f.new_game([Player(name, "real") for name in "ABCD"], rules)), Sheet("ABCD", rules)
        while sheet.winner is None:
            action, on_the_sheet = random_move(rng, sheet)
            try:
                history = history.play(action)
            except f.NotAllowed:
                continue
            on_the_sheet()
            game = history.game
            assert game.scores == sheet.scores, history.actions
            assert (game.seats[game.winner].name if game.is_over else None) == sheet.winner, history.actions
            assert game.is_over or game.seat.name == sheet.up, history.actions
