"""The rules card. What dice pay comes from the scorer, so the card cannot disagree with it."""

from __future__ import annotations

from collections.abc import Iterator

from farkle.rules import CLASSIC, Rules
from farkle.scoring import FACES, score


def rules_card(rules: Rules = CLASSIC) -> tuple[tuple[str, str], ...]:
    """(label, value) rows: how the game is won, then what scores. Rules that are off are left out."""
    return (*_game_rows(rules), *_scoring_rows(rules))


def _game_rows(rules: Rules) -> Iterator[tuple[str, str]]:
    yield "Target", str(rules.target)
    yield "Final round", "yes" if rules.final_round else "no"
    if rules.opening:
        yield "Opening", str(rules.opening)
    if rules.turn_minimum:
        yield "Turn minimum", str(rules.turn_minimum)
    if rules.three_farkles:
        yield "Three farkles", f"-{rules.three_farkles}"
    if rules.must_roll_hot_dice:
        yield "Hot dice", "must roll"
    if rules.piggyback:
        yield "Piggyback", "yes"


def _scoring_rows(rules: Rules) -> Iterator[tuple[str, str]]:
    for count, word in ((1, "One"), (3, "Three"), (4, "Four"), (5, "Five"), (6, "Six")):
        pays = {face: score((face,) * count, rules) for face in FACES if rules.alike(face, count)}
        usual = count > 3 and len(pays) == len(FACES) and len({pays[face] for face in (2, 3, 4, 6)}) == 1 and pays[2]
        if usual:
            yield f"{word} alike", str(usual)
        for face, points in pays.items():
            if points != usual:
                yield f"{word} {face}{'s' * (count > 1)}", str(points)
    for label, points in (
        ("Straight 1-6", rules.straight and score(FACES, rules)),
        ("Straight 1-5", rules.low_straight and score(FACES[:-1], rules)),
        ("Straight 2-6", rules.high_straight and score(FACES[1:], rules)),
        # Some faces pay more when split another way; these are the least that each shape pays.
        ("Three pairs", rules.three_pairs),
        ("Four + pair", rules.four_and_pair),
        ("Two triples", rules.two_triples),
        ("No score of 6", rules.no_score),
    ):
        if points:
            yield label, str(points)
    if rules.full_house:
        yield "Full house", f"+{rules.full_house}"
