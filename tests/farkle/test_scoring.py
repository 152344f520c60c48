from dataclasses import replace
from itertools import product
from random import Random

import pytest

from farkle import PRESETS, DiceError, Rules, RulesError, best_pick, farkle_risk, is_farkle, rules_card, score, split
from tests.farkle.brute_force import ALL_DICE, random_rules, score_table, subsets

RULE_SETS = {**PRESETS, **{f"random-{seed}": random_rules(Random(seed)) for seed in range(15)}}


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_set_of_dice_agrees_with_brute_force(name):
    rules = RULE_SETS[name]
    table = score_table(rules)
    assert len(table) == 923
    for dice in ALL_DICE:
        best = max(table[subset] for subset in subsets(dice))
        assert score(dice, rules) == table[dice], dice
        assert score(best_pick(dice, rules), rules) == best, dice
        assert is_farkle(dice, rules) == (best == 0), dice
        if table[dice]:
            assert tuple(sorted(face for part in split(dice, rules) for face in part.faces)) == dice


@pytest.mark.parametrize(("preset", "of_six"), [("classic", 1080), ("simple", 1440), ("zilch", 0)])
def test_farkle_counts(preset, of_six):
    counts = [round(farkle_risk(count, PRESETS[preset]) * 6**count, 6) for count in range(1, 7)]
    assert counts == [4, 16, 60, 204, 600, of_six]


@pytest.mark.parametrize("seed", range(4))
def test_risk_is_the_share_of_all_throws_that_farkle(seed):
    rules = random_rules(Random(seed))
    assert farkle_risk(4, rules) == sum(is_farkle(dice, rules) for dice in product(range(1, 7), repeat=4)) / 6**4


@pytest.mark.parametrize(
    ("rules", "dice", "points"),
    [
        *[("classic", dice, points) for dice, points in [("11", 200), ("55", 100), ("111", 300), ("1111", 1000)]],
        *[("classic", dice, points) for dice, points in [("111155", 1500), ("222333", 2500), ("33333", 2000)]],
        *[("classic", dice, 0) for dice in ["4", "22", "13"]],
        ("classic", "223344", 1500),
        ("simple", "223344", 0),
        ("zilch", "223346", 500),
    ],
)
def test_disputed_cases(rules, dice, points):
    assert score(map(int, dice), PRESETS[rules]) == points


def test_three_pairs_is_a_farkle_only_where_it_does_not_pay():
    assert not is_farkle([2, 2, 3, 3, 4, 4])
    assert is_farkle([2, 2, 3, 3, 4, 4], PRESETS["simple"])


def test_the_best_split_beats_a_flat_four_of_a_kind():
    parts = split([1, 1, 1, 1], Rules(three_ones=1000))
    assert [(part.name, part.points) for part in parts] == [("three 1s", 1000), ("one 1", 100)]


@pytest.mark.parametrize("dice", [[0], [7], [True], ["1"], [1.0], [1] * 7])
def test_impossible_dice_are_refused(dice):
    with pytest.raises(DiceError):
        score(dice)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"target": 450}, "target"),
        ({"target": 100_050}, "target"),
        ({"straight": 1525}, "straight"),
        ({"single_one": -50}, "single_one"),
        ({"opening": False}, "opening"),
        ({"piggyback": 1}, "piggyback"),
        ({"kinds": "triple"}, "kinds"),
        ({"target": 500, "opening": 550}, "opening"),
        ({"target": 500, "turn_minimum": 550}, "turn_minimum"),
        ({"single_one": 0, "single_five": 0, "three_ones": 0}, "nothing scores"),
    ],
)
def test_unplayable_rules_are_refused_by_key(change, named):
    with pytest.raises(RulesError, match=named):
        replace(PRESETS["simple"], **change)


def test_the_card_shows_what_dice_really_pay():
    card = dict(rules_card(Rules(three_ones=1000)))
    assert (card["Four alike"], card["Four 1s"], card["Three 4s"]) == ("1000", "1100", "400")
    assert dict(rules_card(PRESETS["zilch"]))["Five 3s"] == "1200"
    assert "Straight 1-6" not in dict(rules_card(PRESETS["simple"]))
