"""Refuses rules that contradict each other, or under which a player could never finish."""

from math import gcd

from farkle.combinations import Combination, combinations_in
from farkle.dice import FACES, throws
from farkle.kept import CONFIRMING_FACES
from farkle.keys import UNIT, Number, RulesError
from farkle.sheet import FIXED_KIND_KEYS, KEYS, Alike, RuleSheet
from farkle.words import _

_AT_ODDS = {
    ("exact_finish", "rounds"): "the first wins at once, but with the second the target ends nothing",
    ("exact_finish", "equal_turns"): "the first wins at once, but with the second the others may get a last turn",
    ("defend_lead", "exact_finish"): "an exact finish has no final round",
    ("defend_lead", "rounds"): "a game of rounds has no final round to renew",
    ("defend_lead", "equal_turns"): "the first gives everyone another turn, and the second only those who are owed one",
}


def check_playable(rules: RuleSheet) -> None:
    _check_ending(rules)
    _check_scoring(rules)
    _check_triples(rules)
    if rules.keep_all:
        _check_keeping_all(rules)
    if not _singles(rules):  # with a scoring single, a turn can reach any minimum, die by die
        _check_banking(rules)
    if rules.exact_finish and (unit := _score_unit(rules)) not in _singles(rules):
        raise RulesError(
            f"exact_finish could leave a player {unit} short for ever: set single_five = {unit}, with no row of "
            "combinations for a single 5",
            _("An exact finish needs a die worth {points}", points=unit),
            keys=("exact_finish", "single_five"),
        )


def score_step(rules: RuleSheet) -> int:
    """What a score that is entered, not thrown, must be a multiple of. An exact finish has to stay in reach."""
    return _score_unit(rules) if rules.exact_finish else UNIT


def _score_unit(rules: RuleSheet) -> int:
    """What every distance from the target is a multiple of."""
    if UNIT in _singles(rules):
        return UNIT
    payouts = (combination.points for combination in _all_combinations(rules))
    return gcd(rules.target, rules.three_farkles, rules.no_score_bonus, *payouts)


def _check_ending(rules: RuleSheet) -> None:
    for key in ("opening", "turn_minimum"):
        if (minimum := getattr(rules, key)) > rules.target and not rules.rounds:
            raise RulesError(
                f"{key} ({minimum}) must not be above the target ({rules.target})",
                # Translators: {rule} is a rule's label, such as "Opening".
                _("{rule} is above the target", rule=KEYS[key].label),
                keys=(key, "target"),
            )
    for (key, other), why in _AT_ODDS.items():
        if getattr(rules, key) and getattr(rules, other):
            raise _not_both(key, other, f"{why}. Turn one of them off")
    for key in ("equal_turns", "defend_lead"):
        if getattr(rules, key) and not (rules.final_round or rules.rounds):
            raise _needs(key, "final_round", "it says who plays in the final round. Set final_round = true")


def _not_both(key: str, other: str, why: str) -> RulesError:
    # Translators: Both are labels of rules.
    reason = _("{rule} or {other}, not both", rule=KEYS[key].label, other=KEYS[other].label)
    return RulesError(f"{key} and {other} contradict each other: {why}", reason, keys=(key, other))


def _needs(key: str, other: str, why: str) -> RulesError:
    # Translators: Both are labels of rules.
    reason = _("{rule} needs {other}", rule=KEYS[key].label, other=KEYS[other].label)
    return RulesError(f"{key} needs {other}: {why}", reason, keys=(key, other))


def _check_triples(rules: RuleSheet) -> None:
    if rules.add_to_triple and rules.kinds is Alike.NONE:
        raise _needs("add_to_triple", "kinds", 'with "none" a larger set pays no more. Try kinds = "double"')
    if rules.confirm_triples and not any(rules.alike(face, 1) for face in CONFIRMING_FACES):
        raise _needs("confirm_triples", "single_one", "no single 1 or 5 scores, so no triple could be confirmed")


def _check_keeping_all(rules: RuleSheet) -> None:
    """With no choice of pick, own rows can leave no throw that stops short, of hot dice or of the target."""
    offers = ((faces, list(combinations_in(faces, rules))) for faces, _ways in throws(rules.dice))
    if rules.exact_finish and (unit := _score_unit(rules)) in _singles(rules):
        if not any([(len(part.faces), part.points) for part in parts] == [(1, unit)] for _faces, parts in offers):
            raise _not_both("keep_all", "exact_finish", f"with these combinations no throw pays just {unit}")
    elif rules.must_roll_hot_dice and not any(
        parts and {face for part in parts for face in part.faces} != set(faces) for faces, parts in offers
    ):
        raise _not_both("keep_all", "must_roll_hot_dice", "with these combinations every pick is hot dice")


def _check_scoring(rules: RuleSheet) -> None:
    for dice in rules.combinations:
        if len(dice) > rules.dice:
            raise RulesError(
                f"combinations has the six-dice row {dice}, but dice is {rules.dice}: remove the row, or set dice = 6",
                _("An own row needs six dice"),
                keys=("combinations", "dice"),
            )
    for dice in rules.outright_win:
        if len(dice) > rules.dice:
            raise RulesError(
                f"outright_win has the six-dice throw {dice}, but dice is {rules.dice}: shorten it, or set dice = 6",
                # Translators: {rule} is a rule's label.
                _("{rule} needs six dice", rule=KEYS["outright_win"].label),
                keys=("outright_win", "dice"),
            )
    paying = {name for name, key in KEYS.items() if key.subject.is_scoring and isinstance(key, Number)}
    values = [getattr(rules, key) for key in paying - {"extra_die", *FIXED_KIND_KEYS}]
    if not any((*values, *(rules.alike(2, count) for count in (4, 5, 6)), *rules.combinations.values())):
        raise RulesError(
            "every scoring rule is off, so nothing scores but a bare triple: set single_one above 0",
            _("Something must score"),
            keys=("single_one",),
        )


def _check_banking(rules: RuleSheet) -> None:
    """Five dice, or rows of 0, can rule out hot dice. There is then a most that a turn can make."""
    combinations = _all_combinations(rules)
    most = {0: 0}  # points, by the number of dice used
    for used in range(rules.dice):
        for combination in combinations if used in most else ():
            if (total := used + len(combination.faces)) <= rules.dice:
                most[total] = max(most.get(total, 0), most[used] + combination.points)
    cause = "these combinations" if rules.combinations else f"dice = {rules.dice}"
    advice, reason = "let a single die score, with single_one", _("Nobody could ever bank")
    keys = ("combinations" if rules.combinations else "dice", "single_one")
    if not combinations:
        raise RulesError(f"with {cause} nothing scores: {advice}", reason, keys=keys)
    if rules.must_roll_hot_dice and most.keys() == {0, rules.dice}:
        raise RulesError(
            f"with {cause} every score is hot dice, so must_roll_hot_dice allows no Bank: {advice}",
            reason,
            keys=("must_roll_hot_dice", *keys),
        )
    for key in ("opening", "turn_minimum"):
        if rules.dice not in most and (best := max(most.values())) < getattr(rules, key):
            raise RulesError(
                f"with {cause} no turn makes more than {best}: lower {key}, or {advice}", reason, keys=(key, *keys)
            )


def _singles(rules: RuleSheet) -> set[int]:
    return {rules.alike(face, 1) for face in FACES} - {0}


def _all_combinations(rules: RuleSheet) -> set[Combination]:
    return {combination for faces, _ways in throws(rules.dice) for combination in combinations_in(faces, rules)}
