"""A seeded model of an imperfect player on worn buttons.

A game is planned through the engine alone, as on a paper sheet. The hands turn its actions into raw edges.
"""

from dataclasses import dataclass, field
from random import Random

from device.state.buttons import BANK, ONE, ROLL
from farkle import Bank, Farkled, History, RealBank, RealFarkle, RealRoll, Refusal, Roll, best_pick, new_game

FAULTS = ("bounce", "break", "pulse", "double tap", "slow press", "slow answer", "stall", "whole throw", "wrong die")


def planned(rng, players, rules):
    """The game, and what the real dice showed at each step."""
    history, throws = History(new_game(players, rules)), []
    while not (game := history.game).is_over:
        throw = ()
        if game.seat.player.kind == "real":
            throw = tuple(rng.choices(range(1, 7), k=len(game.turn.in_play)))
            keep = best_pick(throw, rules)
            bank, roll = (RealBank(keep), RealRoll(keep)) if keep else (RealFarkle(),) * 2
        else:
            keep = game.turn.positions(best_pick(game.turn.throw, rules))
            bank, roll = (
                Bank(keep),
                Roll(tuple(rng.choices(range(1, 7), k=len(game.turn.in_play) - len(keep) or 6)), keep),
            )
        try:
            history = history.play(bank if rng.random() < 0.6 else roll)
        except Refusal:
            history = history.play(roll)
        throws.append(throw)
    return history, throws


def moves(history):
    """The actions, with real dice in rising order: it does not matter which was entered first."""
    real = RealRoll | RealBank
    return [type(one)(tuple(sorted(one.faces))) if isinstance(one, real) else one for one in history.actions]


@dataclass
class Hands:
    """`edges` are (ms, button, down), and `stalls` are (from ms, to ms). With no `faults`, they are perfect."""

    rng: Random
    faults: tuple = FAULTS
    slowest_ms: int = 1500
    longest_think_ms: int = 20_000
    now_ms: int = 100
    edges: list = field(default_factory=list)
    stalls: list = field(default_factory=list)

    def play(self, history, throws):
        for step, throw in zip(history.steps, throws, strict=True):
            match step.action:
                case Roll(_, keep) | Bank(keep):
                    for position in keep:
                        self.press(position)
                    self.act(ROLL if isinstance(step.action, Roll) else BANK)
                case RealRoll(keep) | RealBank(keep):
                    self.enter(keep, throw, ROLL if isinstance(step.action, RealRoll) else BANK)
                case RealFarkle():
                    self.enter((), throw, ROLL)
            # Nobody acts on dice that are still tumbling, or before seeing a farkle.
            self.now_ms += 550 + 1000 * any(isinstance(event, Farkled) for event in step.events)
        self.edges.sort(key=lambda edge: edge[0])
        return self

    def enter(self, keep, throw, button):
        entry = throw if self.slips("whole throw") else keep
        wrong = self.rng.randrange(6) if 0 < len(entry) < len(throw) and self.slips("wrong die") else None
        for face in entry if wrong is None else (wrong + 1, *entry):
            self.press(face - 1)
        if wrong is not None:
            self.press(wrong, for_ms=self.rng.randint(1700, 2500))
        self.act(button)
        if not keep or len(entry) > len(keep):
            self.now_ms += self.rng.randint(5500, self.longest_think_ms) if self.slips("slow answer") else 300
            self.act(ONE)

    def act(self, button):
        """A press that moves the game on, which is where a second tap does harm."""
        self.press(button)
        if self.slips("double tap"):
            self.press(button, for_ms=self.rng.randint(30, 600))

    def press(self, button, for_ms=None):
        rng = self.rng
        if self.slips("pulse"):
            noisy = rng.choice((ROLL, BANK))
            self.edges += [(self.now_ms, noisy, True), (self.now_ms + rng.randint(2, 8), noisy, False)]
            self.now_ms += 40
        for_ms = for_ms or (rng.randint(700, self.slowest_ms) if self.slips("slow press") else rng.randint(30, 120))
        if self.slips("stall"):
            start_ms = max([self.now_ms + rng.randint(-10, 40), *(end_ms for _, end_ms in self.stalls[-1:])])
            self.stalls.append((start_ms, start_ms + rng.choice((60, 900, 1800))))
        self.move(button, True)
        self.now_ms += for_ms // 2
        if self.slips("break"):
            self.edges.append((self.now_ms, button, False))
            self.now_ms += rng.randint(2, 18)
            self.edges.append((self.now_ms, button, True))
        self.now_ms += for_ms // 2
        self.move(button, False)
        self.now_ms += rng.randint(25, 250)

    def move(self, button, down):
        for _ in range(self.rng.randint(1, 3) if self.slips("bounce") else 0):
            for level in (down, not down):
                self.edges.append((self.now_ms, button, level))
                self.now_ms += self.rng.randint(2, 6)
        self.edges.append((self.now_ms, button, down))

    def slips(self, fault):
        return self.rng.random() < 0.3 and fault in self.faults
