"""What dice pay. Dice are given as faces, in any order, and all come from one throw."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import factorial, prod
from typing import NamedTuple

from farkle.rules import CLASSIC, Rules

DICE = 6
FACES = range(1, 7)
Faces = tuple[int, ...]

_COUNT_WORDS = ("no", "one", "two", "three", "four", "five", "six")


class DiceError(ValueError):
    """These are not dice that one throw can show."""


class Combination(NamedTuple):
    name: str
    faces: Faces
    points: int


def checked(dice: Iterable[int]) -> Faces:
    """The dice in rising order, or a DiceError."""
    faces = tuple(dice)
    for face in faces:
        if type(face) is not int or face not in FACES:
            raise DiceError(f"{face!r} is not a die: faces are 1 to 6")
    if len(faces) > DICE:
        raise DiceError(f"{len(faces)} dice are too many: a throw has at most {DICE}")
    return tuple(sorted(faces))


def split(dice: Iterable[int], rules: Rules = CLASSIC) -> tuple[Combination, ...]:
    """The best-paying way to put every die in a combination. Empty if some die fits none."""
    return _split(checked(dice), rules)


def score(dice: Iterable[int], rules: Rules = CLASSIC) -> int:
    """What the dice pay as a pick: 0 unless every one of them scores."""
    return sum(part.points for part in split(dice, rules))


def picks(dice: Iterable[int], rules: Rules = CLASSIC) -> tuple[tuple[Faces, int], ...]:
    """Every valid pick from a throw with its points, best first. Equal points put fewer dice first."""
    return _picks(checked(dice), rules)


def best_pick(dice: Iterable[int], rules: Rules = CLASSIC) -> Faces:
    """The pick that pays most. Empty for a farkle."""
    options = picks(dice, rules)
    return options[0][0] if options else ()


def is_farkle(dice: Iterable[int], rules: Rules = CLASSIC) -> bool:
    """Whether a throw offers no valid pick."""
    faces = checked(dice)
    return next(_combinations(faces, rules), None) is None and not (len(faces) == DICE and rules.no_score)


@lru_cache(maxsize=64)
def farkle_risk(count: int, rules: Rules = CLASSIC) -> float:
    """The chance, from 0 to 1, that a throw of `count` dice is a farkle."""
    if not 1 <= count <= DICE:
        raise DiceError(f"a throw has 1 to {DICE} dice, not {count}")
    # A throw with a scoring single is safe. Leaving those out keeps this quick enough to run on a press.
    risky = tuple(face for face in FACES if not rules.alike(face, 1))
    return sum(ways for faces, ways in throws(count, risky) if is_farkle(faces, rules)) / float(6**count)


@cache
def throws(count: int, among: Faces = tuple(FACES)) -> tuple[tuple[Faces, int], ...]:
    """Each distinct throw of `count` dice, with the number of ways to throw it."""
    return tuple(
        (faces, factorial(count) // prod(factorial(faces.count(face)) for face in among))
        for faces in combinations_with_replacement(among, count)
    )


def without(dice: Iterable[int], taken: Iterable[int]) -> Faces:
    """The dice that remain, in rising order, when `taken` are removed."""
    return tuple(sorted((Counter(dice) - Counter(taken)).elements()))


def _combinations(faces: Faces, rules: Rules) -> Iterator[Combination]:
    """Every paying combination that can be made from some of these dice."""
    return (combination for combination in _patterns(faces, rules) if combination.points)


def _patterns(faces: Faces, rules: Rules) -> Iterator[Combination]:
    counts = {face: faces.count(face) for face in faces}
    for face, most in counts.items():
        for count in range(most, 0, -1):
            yield Combination(
                f"{_COUNT_WORDS[count]} {face}{'s' * (count > 1)}", (face,) * count, rules.alike(face, count)
            )
    for name, run, points in (
        ("straight", (1, 2, 3, 4, 5, 6), rules.straight),
        ("low straight", (1, 2, 3, 4, 5), rules.low_straight),
        ("high straight", (2, 3, 4, 5, 6), rules.high_straight),
    ):
        if counts.keys() >= set(run):
            yield Combination(name, run, points)
    match sorted(counts.values()):
        case [2, 2, 2]:
            yield Combination("three pairs", faces, rules.three_pairs)
        case [2, 4]:
            yield Combination("four and a pair", faces, rules.four_and_pair)
        case [3, 3]:
            yield Combination("two triples", faces, rules.two_triples)
    for triple, pair in permutations(counts, 2) if rules.full_house else ():
        if counts[triple] >= 3 and counts[pair] >= 2:
            house = tuple(sorted((triple,) * 3 + (pair,) * 2))
            yield Combination("full house", house, rules.alike(triple, 3) + rules.full_house)


@lru_cache(maxsize=2048)
def _split(faces: Faces, rules: Rules) -> tuple[Combination, ...]:
    available = list(_combinations(faces, rules))
    if not available and len(faces) == DICE and rules.no_score:
        return (Combination("no score", faces, rules.no_score),)
    ways = []
    for first in available:
        rest = without(faces, first.faces)
        others = _split(rest, rules)
        if others or not rest:
            ways.append((first, *others))
    best = max(ways, key=lambda parts: (sum(part.points for part in parts), -len(parts)), default=())
    return tuple(sorted(best, key=lambda part: -part.points))


@lru_cache(maxsize=1024)
def _picks(faces: Faces, rules: Rules) -> tuple[tuple[Faces, int], ...]:
    subsets = {subset for count in range(1, len(faces) + 1) for subset in combinations(faces, count)}
    paying = [(subset, points) for subset in subsets if (points := score(subset, rules))]
    return tuple(sorted(paying, key=lambda pick: (-pick[1], len(pick[0]), pick[0])))
