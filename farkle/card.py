"""The rules card. What dice pay comes from the scorer, so the card cannot disagree with it."""

from collections.abc import Iterator
from typing import NamedTuple

from farkle.combinations import HIGH_STRAIGHT, LOW_STRAIGHT, STRAIGHT, spelled
from farkle.dice import FACES, MOST_DICE, Faces, throws
from farkle.rules import CLASSIC, Rules
from farkle.scoring import score, split
from farkle.sheet import FIXED_KIND_KEYS, KEYS
from farkle.words import _, pgettext

PRESET_NAMES = {
    # Translators: This and the next five name the built-in rule sets.
    "classic": pgettext("preset", "Classic"),
    "simple": pgettext("preset", "Simple"),
    "ten-thousand": pgettext("preset", "Ten-thousand"),
    "zilch": pgettext("preset", "Zilch"),
    "facebook": pgettext("preset", "Facebook"),
    "tavern": pgettext("preset", "Tavern"),
}
_SHAPES = {"three_pairs": [2, 2, 2], "four_and_pair": [2, 4], "two_triples": [3, 3], "full_house": [2, 3]}


class GameRow(NamedTuple):
    key: str
    label: str
    value: str


class ScoringRow(NamedTuple):
    label: str
    value: str
    faces: Faces
    """The dice, or one example of them."""


def rules_card(rules: Rules = CLASSIC) -> tuple[tuple[str, str], ...]:
    """(label, value) rows: how the game is won, then what scores. Rules that are off are left out."""
    game = ((row.label, row.value) for row in game_rows(rules))
    return (*game, *((row.label, row.value) for row in scoring_rows(rules)))


def rules_name(rules: Rules) -> str:
    return PRESET_NAMES[rules.preset] if rules.preset else _("House rules")


def game_rows(rules: Rules) -> Iterator[GameRow]:
    keys = ["rounds"] if rules.rounds else ["target", "final_round"]
    unusual = {key for key in KEYS if getattr(rules, key) != getattr(CLASSIC, key)} | {"opening"}
    keys += [key for key in KEYS if key in unusual and getattr(rules, key) and not KEYS[key].subject.is_scoring]
    for key in dict.fromkeys(keys):
        if key == "outright_win":
            yield from (GameRow(key, KEYS[key].label, throw) for throw in rules.outright_win)
        elif key not in rules.idle_keys:
            value = KEYS[key].shown(getattr(rules, key))
            yield GameRow(key, KEYS[key].label, f"-{value}" if key == "three_farkles" else value)


def scoring_rows(rules: Rules) -> Iterator[ScoringRow]:
    for count in range(1, rules.dice + 1):
        yield from _alike_rows(rules, count)
    for key, run in (("straight", STRAIGHT), ("low_straight", LOW_STRAIGHT), ("high_straight", HIGH_STRAIGHT)):
        if getattr(rules, key) and key not in rules.idle_keys and run not in rules.own_rows:
            yield ScoringRow(KEYS[key].label, str(score(run, rules)), run)
    # Some faces pay more when split another way; these are the least that each shape pays.
    for key in ("three_pairs", "four_and_pair", "two_triples", "no_score", "full_house"):
        if (points := getattr(rules, key)) and key not in rules.idle_keys:
            yield ScoringRow(
                KEYS[key].label, f"+{points}" if key == "full_house" else str(points), _example(rules, key)
            )
    for faces in rules.own_rows:
        if len(set(faces)) > 1:
            yield ScoringRow(spelled(faces), str(score(faces, rules)), faces)


def _alike_rows(rules: Rules, count: int) -> Iterator[ScoringRow]:
    own = [face for face in FACES if (face,) * count in rules.own_rows]
    pays = {face: score((face,) * count, rules) for face in FACES if face in own or rules.alike(face, count)}
    plain = [face for face in (2, 3, 4, 6) if face not in own]  # 1s and 5s can pay more as singles
    usual = None
    if count > 3 and len(pays) == len(FACES) and len({pays[face] for face in plain}) == 1:
        usual = pays[plain[0]]
        yield ScoringRow(KEYS[FIXED_KIND_KEYS[count - 4]].label, str(usual), (plain[0],) * count)
    for face, points in pays.items():
        if points != usual:
            yield ScoringRow(_alike_label(face, count), str(points), (face,) * count)


def _alike_label(face: int, count: int) -> str:
    return (
        # Translators: This and the next five are rows of the rules card, as in "Three 4s".
        _("One {face}", face=face),
        _("Two {face}s", face=face),
        _("Three {face}s", face=face),
        _("Four {face}s", face=face),
        _("Five {face}s", face=face),
        _("Six {face}s", face=face),
    )[count - 1]


def _example(rules: Rules, key: str) -> Faces:
    """Dice that have this shape, and no 1, 5 or row of their own to confuse the matter."""
    shape = _SHAPES.get(key, [1, 1, 2, 2])
    for faces, _ways in throws(sum(shape), (2, 3, 4, 6)):
        fits = sorted(map(faces.count, set(faces))) == shape and faces not in rules.own_rows
        if fits and (key in _SHAPES or [len(part.faces) for part in split(faces, rules)] == [MOST_DICE]):
            return faces
    return ()
