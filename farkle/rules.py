"""The rules of a game as data, and the presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from types import MappingProxyType

STEP = 50
"""Every score is a multiple of this."""
LEAST_TARGET = 500
MOST_POINTS = 100_000


class RulesError(ValueError):
    """The rules cannot be played. The message names the key."""


class Kinds(StrEnum):
    """What four, five and six alike pay."""

    FIXED = "fixed"
    ADD = "add"
    DOUBLE = "double"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A complete rule set. The defaults are `classic`; 0 turns a combination off."""

    target: int = 10_000
    final_round: bool = True
    opening: int = 500
    turn_minimum: int = 0
    three_farkles: int = 0
    must_roll_hot_dice: bool = False
    piggyback: bool = False
    single_one: int = 100
    single_five: int = 50
    three_ones: int = 300
    kinds: Kinds = Kinds.FIXED
    four_kind: int = 1000
    five_kind: int = 2000
    six_kind: int = 3000
    straight: int = 1500
    low_straight: int = 0
    high_straight: int = 0
    three_pairs: int = 1500
    four_and_pair: int = 1500
    two_triples: int = 2500
    full_house: int = 0
    no_score: int = 0

    def __post_init__(self) -> None:
        if self.kinds not in tuple(Kinds):
            raise RulesError(f"kinds must be one of {', '.join(Kinds)}, not {self.kinds!r}")
        object.__setattr__(self, "kinds", Kinds(self.kinds))
        for key in SWITCH_KEYS:
            if not isinstance(getattr(self, key), bool):
                raise RulesError(f"{key} must be true or false, not {getattr(self, key)!r}")
        for key in POINT_KEYS:
            value, least = getattr(self, key), least_points(key)
            if type(value) is not int or value % STEP or not least <= value <= MOST_POINTS:
                raise RulesError(f"{key} must be a multiple of {STEP} from {least} to {MOST_POINTS:,}, not {value!r}")
        for key in ("opening", "turn_minimum"):
            if getattr(self, key) > self.target:
                raise RulesError(f"{key} ({getattr(self, key)}) must not be above the target ({self.target})")
        if not any(getattr(self, key) for key in _COMBINATION_KEYS) and not any(self.alike(2, n) for n in (4, 5, 6)):
            raise RulesError("every scoring rule is off, so nothing scores but a bare triple: set single_one above 0")

    def alike(self, face: int, count: int) -> int:
        """What `count` dice of one face pay as a single combination, or 0."""
        triple = self.three_ones if face == 1 else 100 * face
        if count == 1:
            return {1: self.single_one, 5: self.single_five}.get(face, 0)
        if count <= 3:
            return triple if count == 3 else 0
        match self.kinds:
            case Kinds.FIXED:
                return (self.four_kind, self.five_kind, self.six_kind)[count - 4]
            case Kinds.ADD:
                return triple * (count - 2)
            case Kinds.DOUBLE:
                return triple << (count - 3)
            case Kinds.NONE:
                return 0

    def least_bank(self, opened: bool) -> int:
        """The fewest points that a player may bank."""
        return self.turn_minimum if opened else max(self.turn_minimum, self.opening)

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules equal, if there is one."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)


def least_points(key: str) -> int:
    return LEAST_TARGET if key == "target" else 0


POINT_KEYS = tuple(field.name for field in fields(Rules) if field.type == "int")
SWITCH_KEYS = tuple(field.name for field in fields(Rules) if field.type == "bool")
FIXED_KIND_KEYS = ("four_kind", "five_kind", "six_kind")
_COMBINATION_KEYS = set(POINT_KEYS) - {"target", "opening", "turn_minimum", "three_farkles", *FIXED_KIND_KEYS}

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "simple": Rules(
            final_round=False, opening=0, three_ones=1000, kinds=Kinds.NONE,
            straight=0, three_pairs=0, four_and_pair=0, two_triples=0,
        ),
        "ten-thousand": Rules(
            opening=1000, piggyback=True, three_ones=1000, kinds=Kinds.DOUBLE,
            three_pairs=750, four_and_pair=0, two_triples=0,
        ),
        "zilch": Rules(
            opening=0, turn_minimum=300, three_farkles=500, three_ones=1000, kinds=Kinds.DOUBLE,
            two_triples=0, no_score=500,
        ),
        "facebook": Rules(
            final_round=False, opening=0, turn_minimum=300, three_farkles=500, three_ones=1000, kinds=Kinds.ADD,
            three_pairs=750, four_and_pair=0, two_triples=0,
        ),
        "tavern": Rules(
            target=4000, final_round=False, opening=0, three_ones=1000, kinds=Kinds.DOUBLE,
            low_straight=500, high_straight=750, three_pairs=0, four_and_pair=0, two_triples=0,
        ),
    }
)  # fmt: skip
CLASSIC = PRESETS["classic"]
