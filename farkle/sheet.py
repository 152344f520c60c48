"""The rules of a game as data, each defined once with its label and its values."""

# ruff: noqa: RUF009  (`_rule` only makes a field)
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType
from typing import TypeVar

from farkle.dice import MOST_DICE, Faces
from farkle.keys import MOST_POINTS, UNIT, Key, Number, OneOf, OwnRows, Rows, RulesError, Subject, Switch, Throws
from farkle.words import _, pgettext

_Value = TypeVar("_Value")


class Alike(StrEnum):
    """What four, five and six alike pay."""

    FIXED = "fixed"
    ADD = "add"
    DOUBLE = "double"
    NONE = "none"
    BONUS = "bonus"


class Ties(StrEnum):
    """Who wins, of players who finish level at the top."""

    FIRST = "first"
    PLAY_OFF = "play_off"


_ALIKE_WORDS = {
    # Translators: This and the next four say how four to six alike are paid. About 8 letters.
    Alike.FIXED: pgettext("alike", "fixed"),
    Alike.ADD: pgettext("alike", "add"),
    Alike.DOUBLE: pgettext("alike", "double"),
    Alike.NONE: pgettext("alike", "none"),
    Alike.BONUS: pgettext("alike", "bonus"),
}
# Translators: Who wins a tie: whoever had the score first, or the winner of a play-off.
_TIES_WORDS = {Ties.FIRST: pgettext("ties", "first"), Ties.PLAY_OFF: pgettext("ties", "play-off")}
# Translators: What a player does with hot dice.
_HOT_DICE_WORDS = {True: _("must roll"), False: _("may bank")}


def _rule(default: _Value, key: Key) -> _Value:
    return field(default=default, metadata={"key": key})


_WINNING, _TURNS, _ALIKE, _COMBINATIONS = Subject


@dataclass(frozen=True, kw_only=True)
class RuleSheet:
    """Each value is allowed, but together they may not be playable. The menus list the keys in this order."""

    target: int = _rule(10_000, Number(_WINNING, _("Target"), range(500, MOST_POINTS + 1, UNIT), (50, 500, 5000)))
    final_round: bool = _rule(True, Switch(_WINNING, _("Final round")))
    # Translators: The least first Bank.
    opening: int = _rule(500, Number(_TURNS, _("Opening")))
    turn_minimum: int = _rule(0, Number(_TURNS, _("Turn minimum")))
    three_farkles: int = _rule(0, Number(_TURNS, _("Three farkles")))
    must_roll_hot_dice: bool = _rule(False, Switch(_TURNS, _("Hot dice"), _HOT_DICE_WORDS))
    piggyback: bool = _rule(False, Switch(_TURNS, _("Piggyback")))

    single_one: int = _rule(100, Number(_ALIKE, _("One {face}", face=1)))
    single_five: int = _rule(50, Number(_ALIKE, _("One {face}", face=5)))
    three_ones: int = _rule(300, Number(_ALIKE, _("Three {face}s", face=1)))
    kinds: Alike = _rule(Alike.FIXED, OneOf(_ALIKE, _("4-6 alike"), _ALIKE_WORDS))
    four_kind: int = _rule(1000, Number(_ALIKE, _("Four alike")))
    five_kind: int = _rule(2000, Number(_ALIKE, _("Five alike")))
    six_kind: int = _rule(3000, Number(_ALIKE, _("Six alike"), needs_six_dice=True))
    straight: int = _rule(1500, Number(_COMBINATIONS, _("Straight 1-6"), needs_six_dice=True))
    low_straight: int = _rule(0, Number(_COMBINATIONS, _("Straight 1-5")))
    high_straight: int = _rule(0, Number(_COMBINATIONS, _("Straight 2-6")))
    three_pairs: int = _rule(1500, Number(_COMBINATIONS, _("Three pairs"), needs_six_dice=True))
    four_and_pair: int = _rule(1500, Number(_COMBINATIONS, _("Four + pair"), needs_six_dice=True))
    two_triples: int = _rule(2500, Number(_COMBINATIONS, _("Two triples"), needs_six_dice=True))
    full_house: int = _rule(0, Number(_COMBINATIONS, _("Full house")))
    # Translators: A bonus for a throw of six dice in which nothing scores.
    no_score: int = _rule(0, Number(_COMBINATIONS, _("No score of 6"), needs_six_dice=True))

    # Translators: Scoring combinations that the players added themselves.
    combinations: Mapping[str, int] = _rule(OwnRows(), Rows(_COMBINATIONS, _("Own rows")))
    # Translators: What each die beyond three alike adds.
    extra_die: int = _rule(100, Number(_ALIKE, _("Extra die")))
    # Translators: How many dice the game is played with.
    dice: int = _rule(MOST_DICE, Number(_TURNS, pgettext("rule", "Dice"), range(5, MOST_DICE + 1)))
    rounds: int = _rule(0, Number(_WINNING, _("Rounds"), range(100), (1, 5, 10)))
    exact_finish: bool = _rule(False, Switch(_WINNING, _("Exact finish")))
    equal_turns: bool = _rule(False, Switch(_WINNING, _("Equal turns")))
    ties: Ties = _rule(Ties.FIRST, OneOf(_WINNING, _("Ties"), _TIES_WORDS))
    # Translators: A penalty never takes a score below 0.
    stop_at_zero: bool = _rule(False, Switch(_TURNS, _("Stop at zero")))

    # Translators: A die that matches three alike from an earlier throw scores. About 14 letters, as are the next five.
    add_to_triple: bool = _rule(False, Switch(_TURNS, _("Add to triple")))
    # Translators: Three alike cannot be banked until a single 1 or 5 is kept.
    confirm_triples: bool = _rule(False, Switch(_TURNS, _("Confirm triple")))
    # Translators: Every die that scores must be kept.
    keep_all: bool = _rule(False, Switch(_TURNS, _("Keep all")))
    # Translators: Landing on another player's score sends that player back.
    knock_back: bool = _rule(False, Switch(_WINNING, _("Knock back")))
    # Translators: Throws that win the game at once.
    outright_win: tuple[str, ...] = _rule((), Throws(_WINNING, _("Outright win")))
    # Translators: A new leader in the final round gives the others one more turn.
    defend_lead: bool = _rule(False, Switch(_WINNING, _("Defend lead")))

    def __post_init__(self) -> None:
        for name, key in KEYS.items():
            try:
                object.__setattr__(self, name, key.checked(name, getattr(self, name)))
            except RulesError as error:
                error.keys = (name,)
                raise

    @cached_property
    def own_rows(self) -> Mapping[Faces, int]:
        """`combinations`, by faces in rising order."""
        return {tuple(map(int, dice)): points for dice, points in self.combinations.items()}

    @cached_property
    def winning_throws(self) -> tuple[Faces, ...]:
        """`outright_win`, as faces in rising order."""
        return tuple(tuple(map(int, dice)) for dice in self.outright_win)

    def triple(self, face: int) -> int:
        """The built-in value of three alike, on which larger sets and a full house are based."""
        return self.three_ones if face == 1 else 100 * face

    def alike(self, face: int, count: int) -> int:
        """What `count` dice of one face pay as a single combination, or 0."""
        if (own := self.own_rows.get((face,) * count)) is not None:
            return own
        triple = self.triple(face)
        if count == 1:
            return {1: self.single_one, 5: self.single_five}.get(face, 0)
        if count <= 3:
            return triple if count == 3 else 0
        match self.kinds:
            case Alike.FIXED:
                return (self.four_kind, self.five_kind, self.six_kind)[count - 4]
            case Alike.ADD:
                return triple * (count - 2)
            case Alike.DOUBLE:
                return triple << (count - 3)
            case Alike.BONUS:
                return triple + self.extra_die * (count - 3)
            case Alike.NONE:
                return 0

    @property
    def no_score_bonus(self) -> int:
        """`no_score`, which takes six dice."""
        return self.no_score if self.dice == MOST_DICE else 0

    @property
    def has_final_round(self) -> bool:
        """Whether reaching the target starts one."""
        return self.final_round and not (self.rounds or self.exact_finish)

    @property
    def plays_off(self) -> bool:
        """Whether players who finish level play on."""
        return self.ties is Ties.PLAY_OFF and "ties" not in self.idle_keys

    def least_bank(self, opened: bool) -> int:
        """The fewest points that a player may bank, short of an exact finish."""
        return self.turn_minimum if opened else max(self.turn_minimum, self.opening)

    @property
    def idle_keys(self) -> Mapping[str, str]:
        """The keys that have no effect under these rules, each with the key that makes it so."""
        no_last_turns = "exact_finish" if self.exact_finish else "final_round"
        causes = (
            (FIXED_KIND_KEYS, "kinds", self.kinds is not Alike.FIXED),
            (("extra_die",), "kinds", self.kinds is not Alike.BONUS),
            ([name for name, key in KEYS.items() if key.needs_six_dice], "dice", self.dice < MOST_DICE),
            (("target", "final_round", "equal_turns"), "rounds", self.rounds),
            (("final_round",), "exact_finish", self.exact_finish),
            (("ties",), no_last_turns, not (self.has_final_round or self.rounds)),
            (("stop_at_zero",), "three_farkles", not self.three_farkles),
            (("knock_back",), "rounds", self.rounds == 1),
        )
        return {key: cause for keys, cause, holds in causes if holds for key in keys}


KEYS: Mapping[str, Key] = MappingProxyType({rule.name: rule.metadata["key"] for rule in fields(RuleSheet)})
FIXED_KIND_KEYS = ("four_kind", "five_kind", "six_kind")
"""What `kinds = "fixed"` pays, by the number of dice."""


def keys_of(subject: Subject) -> tuple[str, ...]:
    return tuple(name for name, key in KEYS.items() if key.subject is subject)
