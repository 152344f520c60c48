import re
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

import pytest

from device.graphics.font import DIE_FACES
from device.graphics.picture import strings
from device.locale import languages, translate
from device.state.buttons import BANK
from device.state.messages import Answer
from device.ui import outputs
from device.ui.content import drawn as dice
from device.ui.table import this_turn
from farkle import PRESETS, Bank, History, Player, Roll, Rules, SetScore, apply, dice_to_throw, new_game
from farkle.players import LEVELS
from farkle.strategy import Advisor, Computer, Situation, solve_duel
from farkle.strategy.review import costliest_decisions
from farkle.strategy.self_play import play_turn
from farkle_tables import shipped_table
from rig.driver import FARKLE, STRAIGHT
from tests.flows.test_luck import pages
from tests.layout import layout_faults

COACH = "menu; >Players; >Ann; >Help; >coach; menu; bank"
HINTS = "menu; >Players; >Ann; >Help; >hints; menu; bank"
THROW = "dice 1 5 2 3 3 6; roll"
RULES = [
    PRESETS["classic"],
    PRESETS["zilch"],
    Rules(dice=5, exact_finish=True, must_roll_hot_dice=True),
    Rules(rounds=3, ties="play_off", three_farkles=1000, piggyback=True),
]
outlook_for = cache(Advisor(shipped_table).outlook)


def position(rng, rules, coach):
    """Ann has thrown, at any stage of a turn and of a game."""
    game = new_game(["Bo", Player("Ann", coach=coach), *["Cy"] * rng.randrange(2)], rules)
    seats = [replace(seat, score=rng.randrange(500, 10_000, 50), has_banked=True) for seat in game.seats]
    seats[1] = replace(seats[1], farkles=rng.choice([0, 2]))
    if rng.random() < 0.5 and not rules.exact_finish:
        seats[0] = replace(seats[0], score=10_000)
        game = replace(game, round=rules.rounds) if rules.rounds else replace(game, closer=0)
    game = replace(game, seats=tuple(seats), up=1)
    at_stake = min(rng.choice([0, 300, 900, 12_000]), game.room(1) - 50)
    kept = rng.randrange(rules.dice) if at_stake else 0
    turn = replace(game.turn, dice=(1,) * kept + (0,) * (rules.dice - kept), banked=frozenset(range(kept)))
    game = replace(game, turn=replace(turn, at_stake=at_stake))
    while True:
        faces = rng.choices(rng.choice([range(1, 7), (1, 2, 5)]), k=rules.dice - kept)
        if (thrown := apply(game, Roll(tuple(faces)))[0]).turn.throw:
            return thrown


def views(model, coach, count):
    """Models in every language and print size, with any dice picked."""
    rng = Random(1)
    for number in range(count):
        game = position(rng, RULES[number % len(RULES)], coach)
        plan = this_turn.plan(game)
        model = replace(model, history=History(game), answer=plan and Answer(plan, outlook_for(plan)))
        for language in languages():
            for large in (False, True):
                pick = tuple(rng.sample(game.turn.in_play, rng.randint(0, len(game.turn.in_play))))
                yield replace(model, pick=pick, settings=replace(model.settings, language=language, large_print=large))


def drawn(model, words):
    """Which of these wordings is on the panel, as its English message."""
    shown, wordings = strings(outputs.picture(model)), (words,) if isinstance(words, str) else words
    return next((one for one in wordings if one and translate(one, model.settings.language) in shown), None)


def obeyed(model):
    """The dice kept and the button pressed by someone who does just what the panel says."""
    turn = model.game.turn
    for _ in range(2):
        assert not layout_faults(outputs.picture(model))
        content = outputs.screen(model).content(model)
        said = drawn(model, content.remark)
        assert said, "the coach is silent"
        if named := re.search(r"(?:Keep|only|Only) (all|(?:[⚀-⚅]\s)+)", said):
            assert not (model.pick and "win" in str(content.gist)), "a chance stands beside another pick"
            faces = turn.throw if named[1] == "all" else [DIE_FACES.index(die) + 1 for die in named[1][::2]]
            model = replace(model, pick=turn.positions(faces))
        if action := re.search("roll|bank", said.lower()):
            return tuple(sorted(turn.dice[position] for position in model.pick)), action[0]
    raise AssertionError("the coach never says what to press")


def test_doing_just_what_the_panel_says_is_the_advised_move(switch_on, request):
    for model in views(switch_on("Ann,Bo").model, coach=True, count=400 if request.config.getoption("--long") else 32):
        turn = model.game.turn
        assert obeyed(model) == model.answer.result.best_move(turn.throw, turn.at_stake)[:2]


@pytest.mark.parametrize("coach", [False, True, "hints"])
def test_a_losing_bank_is_always_marked_and_dark(switch_on, coach):
    seen = set()
    for model in views(switch_on("Ann,Bo").model, coach, count=20):
        picked = this_turn.picked_turn(model)
        loses = picked is not None and model.game.bank_loses(picked.at_stake)
        assert (drawn(model, outputs.screen(model).content(model).gist) == "Bank loses") == loses
        assert not (loses and outputs.lights(model)[BANK] == "on")
        seen.add(loses)
    assert seen == {False, True}


def test_hints_always_fit_and_mark_the_dice_that_score(switch_on):
    for model in views(switch_on("Ann,Bo").model, "hints", count=32):
        content = outputs.screen(model).content(model)
        assert drawn(model, content.remark)
        assert tuple(sorted(die.face for die in content.dice if die.pointed)) == model.game.picks[0][0]


def test_the_last_turn_names_the_pick_and_a_losing_bank_still_works(switch_on):
    console = switch_on("Bo,Ann", Rules(target=1000)).do(COACH, "dice 6 6 6 6 2 3; roll; 1; 2; 3; 4; bank")
    console.do("dice 2 2 1 2 5 2; roll; 1; 2; 4; 6").says("Bank loses", "Keep all", "Needs 1050")
    assert not re.search("%|bank", " ".join(console.text))
    assert outputs.lights(console.model)[BANK] == "off"
    console.do("3; 5").says("Now bank")
    assert outputs.lights(console.model)[BANK] == "on"
    console.do("3; 5; bank").shows(winner="Bo")
    assert isinstance(console.model.game_history.actions[-1], Bank)


def test_the_coach_gives_a_chance_only_where_it_is_exact(switch_on):
    assert "Keep" not in " ".join(switch_on("Ann,Bo").do(THROW).text)
    switch_on("Ann,Bo").do(COACH, THROW).says(f"Keep {dice([1])}, then roll", "51% to win").do("1").says(
        "Now roll: 51% to win"
    )
    for players, rules in [("Ann,Bo,Cy", None), ("Ann,Bo", PRESETS["zilch"]), ("Ann,Bo", Rules(target=30_000))]:
        console = switch_on(players, rules).do(COACH, THROW).says("Estimate")
        assert "win" not in " ".join(console.do("1").says("Now roll (estimate)").text)


def test_the_coach_advises_real_dice_on_roll_or_bank(switch_on):
    switch_on("Ann:real,Bo").do(COACH, "1").says("Now roll").do("6; 6; 6; 5").says("Now bank")


def test_hints_name_the_combination_and_give_no_advice(switch_on):
    console = switch_on("Ann,Bo").do(HINTS, "dice 1 1 2 2 3 3; roll").says("three pairs: 1500")
    assert not re.search("Keep|roll|bank|win", " ".join(console.do("1; 2").says("200", "three pairs: 1500").text))
    assert switch_on().model.game.seat.player.coach == "hints"
    switch_on("Ann:real,Bo").do(HINTS, "4; 4; 4; 1").says(f"three 4s + {dice([1])}")


def test_help_is_one_choice_of_none_hints_or_coach(switch_on):
    console = switch_on("Ann,Bo").do("menu; >Players; >Ann")
    chosen = [console.do(f">Help; >{word}").model.game.seat.player.coach for word in ("hints", "coach", "none")]
    assert chosen == ["hints", True, False]


RECKLESS = "dice 6 6 6 6 6 2 3; roll; 1; 2; 3; 4; 5; roll"


def test_the_review_names_each_persons_costliest_decision(switch_on):
    console = switch_on("Ann,Bo", Rules(target=1500)).do(RECKLESS, STRAIGHT, FARKLE, "2")
    said, sixes = pages(console), dice([6] * 5)
    assert all(
        each in said for each in ("Ann", "2000 at stake", f"Played {sixes}, roll", f"Better {sixes}, bank", "Bo")
    )
    assert re.search(r"Cost \d+% chance", said)


def test_a_cost_in_points_says_so(switch_on):
    console = switch_on("Ann", Rules(target=1500)).do(RECKLESS, STRAIGHT, "2")
    assert re.search(r"Cost (about )?\d+ points", pages(console))


def test_hints_leave_room_for_hot_dice_and_name_no_part_as_the_whole(switch_on):
    switch_on("Ann,Bo").do(HINTS, "dice 1 1 1 5 5 2 5; roll; 1; 2; 3; 4; 5; roll; 6").says(
        "Hot dice", f"{dice([5])} scores 50"
    )
    switch_on("Ann,Bo", Rules(target=2000, exact_finish=True)).do(HINTS, "dice 1 1 4 4 4 2; roll").says(
        f"three 4s + {dice([1, 1])}"
    )


@pytest.mark.parametrize(("banked", "button"), [("6; 6; 6; 6", 1), ("5; 5; 1; 1", 6)])
@pytest.mark.slow
def test_the_coach_advises_at_a_piggyback(switch_on, banked, button):
    rules = Rules(piggyback=True, opening=0, four_kind=1500, target=3000)
    console = switch_on("Bo:real,Ann", rules).do(COACH, banked, "bank").says(f"Coach: {button}")
    assert console.report()["leds"].index("blink") == button - 1
    assert "Coach" not in " ".join(switch_on("Bo:real,Ann", rules).do(banked, "bank").text)


def test_an_answer_for_the_turn_before_is_not_taken_for_this_one(switch_on):
    console, asked = switch_on("Ann,Hal:expert", Rules(target=1500)).do(COACH), []
    stale, thinker = console.model.answer, console.console.thinker
    answer, thinker.ask = thinker.ask, asked.append
    console.do(STRAIGHT.removesuffix("bank"), "down bank; wait 0.05; up bank; wait 1").post(stale)
    console.do("wait 10").shows(screen="handoff", player="Hal")
    answer(asked[-1])
    assert console.do("dice 1 1 1 2 2 3; wait 1").report()["screen"] == "computer"


def test_the_review_never_blames_what_the_coach_said_while_the_rules_were_being_solved():
    rules, for_points, dice = Rules(target=1500, opening=0), Advisor(), Random(3)
    solved, blamed = Advisor(cache(solve_duel)), 0
    for _ in range(8):
        history = History(new_game([Player("Ann", coach=True), Player("Bo", coach=True)], rules))
        while not (game := history.game).is_over:
            move = for_points.best_chance(Situation.of(game)).best_move(game.turn.throw, game.turn.at_stake)
            keep = game.turn.positions(move.keep) if move else ()
            is_bank = move and move.action == "bank"
            faces = () if is_bank else tuple(dice.choices(range(1, 7), k=dice_to_throw(game, keep)))
            history = history.play(Bank(keep) if is_bank else Roll(faces, keep))
        mistakes = costliest_decisions(history, solved)
        blamed += len(mistakes)
        assert all(mistake.cost > 0.01 for mistake in mistakes)
        assert costliest_decisions(history, solved, Advisor(shipped_table)) == ()
    assert blamed


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "rows",
    [{"2": 100, "3": 50, "4": 50, "6": 50}, dict.fromkeys(["2", "4", "6", "13", "23", "33", "34", "35", "36"], 50)],
)
@pytest.mark.slow
def test_every_computer_ends_its_turn_when_no_throw_need_farkle(level, rows):
    rules, dice, throws = Rules(rounds=30, must_roll_hot_dice=True, combinations=rows), Random(1), count()

    def throw(number):
        assert next(throws) < 2000
        return dice.choices(range(1, 7), k=number)

    game = apply(new_game([Player("Hal", level), "Bo"], rules), SetScore(1, 900_000))[0]
    assert play_turn(game, Computer(level), throw).seat.name == "Bo"
