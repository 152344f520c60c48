"""The layout check, in every language and both print sizes, for the many messages that are in no scene."""

import re
from dataclasses import fields, is_dataclass, replace
from itertools import combinations_with_replacement
from random import Random

import pytest

from device import locale
from device.state.messages import Answer, DiskReport, LookBack, Review, ScoreboardReport
from device.ui import outputs
from device.ui.explain import refused
from device.ui.screens.address import show_scoreboard
from device.ui.screens.menu import Menu, Question
from device.ui.screens.undo import offer_undo
from device.ui.update import update
from farkle import NO_SCORE, PRESETS, NotAllowed, PlayerError, Refusal, Rules, RulesError
from farkle.advice import Fortune, Mistake, Move
from farkle.keys import MOST_OWN_ROWS
from farkle.words import Message, _
from rig.driver import FARKLE, STRAIGHT, TRIPLES
from rig.messages import template
from rig.scenes import (
    DISPLAY,
    ENDED,
    LESSON,
    LESSON_PRESSES,
    NAMES,
    PHONES,
    SHORT,
    TOOLS,
    WINNING,
    pages,
    scene,
    with_longest_names,
)
from tests.device.test_layout import faults
from tests.flows.test_mashing import sensible_press

pytestmark = pytest.mark.slow

GAMES = [
    ("Zoë:real,Gran,Hal:easy", Rules(target=2000, piggyback=True, three_farkles=1000, no_score=500)),
    ("Zoë,Gran:real", Rules(target=1000, exact_finish=True, opening=0, must_roll_hot_dice=True)),
    ("Zoë,Gran,Bo:real", Rules(rounds=2, ties="play_off", dice=5, turn_minimum=300, full_house=250)),
    ("Zoë", PRESETS["facebook"]),
    ("Zoë,Gran:real", Rules(target=1500, opening=0, confirm_triples=True, keep_all=True, defend_lead=True)),
]
REAL = "Gran:real,Zoë"
COACHED, HINTED = (f"menu; >Players; >Zoë; >Help; >{item}; menu; bank" for item in ("coach", "hints"))
SELF_TEST = f"{TOOLS}; >Self-test; 1; 2; 3; 4; 5; 6; roll; bank"
OWN_ROW = "menu; >Rules; >Combinations; >Own rows; >Add a row"
SIT_OUT = "menu; >Players; >Bo; >Sit out"
THROWS = ["1 2 3 4 5 6", "1 2 3 4 5 5", "2 2 2 2 3 3", "2 2 2 3 3 3", "6 6 6 6 6 1", "1 5 4 4 4 2", "2 3 4 5 6 6"]
HOUSE = Rules(low_straight=500, full_house=250, no_score=500, combinations={"44": 100})
HOUSE_THROWS = ["1 2 3 4 5 3", "2 2 2 3 3 6", "2 2 3 3 4 6", "4 4 2 2 3 6", "6 6 6 6 2 3", "6 6 6 6 6 6"]
ROWS = ["".join(faces) for faces in combinations_with_replacement("123456", 4)]
# What chance is too slow to find. The screen after every press is checked.
CORNERS = {
    "all six": scene("dice 2 2 3 3 4 4; roll; roll; 1; roll"),
    "half a triple": scene("dice 1 6 6 5 3 6; roll; 2; roll"),
    "all five": scene("dice 2 3 4 5 6; roll; roll; 1; roll", rules=Rules(dice=5, single_five=0, high_straight=750)),
    "level": scene(f"{STRAIGHT}; {STRAIGHT}; menu; >Scores; >Fix a score; >Zoë; 2; roll; bank"),
    "ahead": scene(f"{TRIPLES}; {STRAIGHT}"),
    "must roll": scene(STRAIGHT, rules=Rules(must_roll_hot_dice=True)),
    "knocked": scene(f"{STRAIGHT}; {STRAIGHT}", rules=Rules(knock_back=True)),
    "no sixth die": scene("menu; >Rules; >Turns; >Dice", rules=Rules(outright_win=["111111"])),
    "piggybacked": scene("6; 6; 6; bank; " * 2 + "1; menu; >Undo", "Gran:real,Zoë:real", Rules(piggyback=True)),
    "doubling": scene("menu; >Rules; >Rules card; bank; >Singles and sets", rules=PRESETS["zilch"]),
    "one person": scene(
        f"{STRAIGHT}; menu; >End; >Finish now; 6; roll; menu; >Players; >Zoë; >Name; >Ready-made names; 1"
    ),
    "totals reviewed": scene("6; bank; menu; >End; >Finish now; 6; 2", "Zoë:totals,Gran:totals"),
    "finish level": scene(f"{STRAIGHT}; {STRAIGHT}; menu; >End; >Finish now"),
    "whole throw loses": scene(f"{STRAIGHT}; 6; 6; 6; 2; 3; 4; bank", "Zoë,Gran:real", SHORT),
    "coach rolls": scene(f"{COACHED}; dice 1 2 3 3 4 6; roll; 1"),
    "coach estimates": scene(f"{COACHED}; dice 1 2 3 3 4 6; roll; 1", "Zoë,Gran,Bo"),
    **{throw: scene(f"{HINTED}; dice {throw}; roll", rules=Rules(high_straight=750)) for throw in THROWS},
    **{throw: scene(f"{HINTED}; dice {throw}; roll", rules=HOUSE) for throw in HOUSE_THROWS},
    "every way to pay": scene("menu; >Rules; >Singles and sets; >4-6 alike", rules=Rules(kinds="bonus")),
    "a row of two": scene("menu; >Rules; >Rules card", rules=HOUSE),
    "older rules": scene(
        f"{WINNING}; >Final round; bank; >Choose a preset; 1; >Turns; >Piggyback; bank; >Choose a preset"
    ),
    "too many rows": scene(OWN_ROW, rules=Rules(combinations=dict.fromkeys(ROWS[:MOST_OWN_ROWS], 50))),
    "saved names": scene("menu; >Players; >Bo; >Leave; 6; menu; >Players; >Add a player", "Zoë,Gran,Bo"),
    "name taken": scene(f"{NAMES}; 1; >Rename; bank; bank; spell AL; roll", "Bo,Al"),
    "same person": scene(f"{ENDED}; {NAMES}; 1; >Same person as"),
    "computer": scene("dice 1 4 4 4 2 3; wait 3.2" + "; wait 0.4" * 12, "Hal:easy,Zoë"),
    "cleared": scene("4; 2; 4; wait 1; down 2; wait 3.2; up 2; wait 1; 1; roll; bank; bank; bank", REAL),
    "returns": scene(f"{SIT_OUT}; 1; bank; menu; >Players; >Bo; >Return; bank", "Zoë,Gran,Bo"),
    "returns late": scene(f"{SIT_OUT}; {STRAIGHT}; menu; >Players; >Bo; >Return", "Zoë,Bo,Gran", SHORT),
    "good game": scene(f"{TRIPLES}; 2", "Zoë", SHORT),
    "computers only": scene("dice 2 2 2 3 3 3; roll; wait 9; 2", "Hal:steady", SHORT),
    "nothing to undo": scene("bank; dice 1 2 3 3 4 6; roll; 1; dice 2 2 3 3 4; roll; bank"),
    "never asleep": scene(f"{DISPLAY}; >Sleep; >never"),
    "lesson": scene("; ".join([LESSON, *LESSON_PRESSES]), None),
    "lesson astray": scene(f"{LESSON}; roll; 2; 4; 5; 6; roll; 2; 4; 5; 6; 1; roll; 3; bank", None, Rules(opening=0)),
    "classic lesson": scene(LESSON, None, Rules(single_five=0)),
    "hesitates": scene("dice 1 5 2 3 3 6; roll; wait 7; 1; wait 7; 2; wait 7", rules=Rules(opening=0)),
    "must roll on": scene(f"{STRAIGHT.removesuffix('bank')} wait 7", rules=Rules(must_roll_hot_dice=True)),
    "own row": scene(f"{OWN_ROW}; roll" + "; 1" * 7),
    "before a game": scene(f"menu; 1; bank; >Players; roll; {PHONES}; >Scoreboard; bank", None),
    "self-test passes": scene(SELF_TEST + "; roll" * 10),
    "self-test fails": scene(f"{TOOLS}; >Self-test; 2; wait 46"),
    "self-test shifts": scene(SELF_TEST + "; roll" * 8 + "; bank; bank; 1"),
    "stuck unsaved": scene("down roll; down 4; down 5; wait 11", event=DiskReport(saving=False)),
}


def messages_in(value):
    if isinstance(value, Message):
        yield value
    elif is_dataclass(value):
        for field in fields(value):
            yield from messages_in(getattr(value, field.name))
    elif isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from messages_in(item)


def said(model):
    return messages_in([outputs.screen(model).content(model), model.notice, outputs.warning(model)])


def check(models):
    """Passes over a screen whose every message has been checked already at that length."""
    checked, found = set(), set()
    for model in models:
        new = {(type(outputs.screen(model)), message.template, len(message)) for message in said(model)} - checked
        checked |= new
        for language in locale.languages() if new else ():
            for large in (False, True):
                styled = replace(model, settings=replace(model.settings, language=language, large_print=large))
                for page in pages(with_longest_names(styled)):
                    found |= {(language, "large" if large else "ordinary", str(fault)) for fault in faults(page)}
    assert checked
    assert not found, "\n".join(map(str, sorted(found)))


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_mashing(switch_on, seed, mocker):
    mocker.patch("device.ui.screens.end._off", lambda model: model)
    mocker.patch("device.web.host.WebHost.check")
    mocker.patch("device.thinking.win_tables.WinTables.get", return_value=None)
    rng, console = Random(seed), switch_on(*GAMES[seed], seed=seed)

    def mashed():
        for _press in range(150):
            console.press(sensible_press(console, rng) if rng.random() < 0.7 else rng.randrange(8))
            yield console.model
            if console.model.history and console.model.history.can_undo:
                yield offer_undo(replace(console.model, notice=None).home())
            if not console.model.history:
                console.do("menu; bank; roll")

    check(mashed())


@pytest.mark.parametrize("name", CORNERS)
def test_corners(switch_on, name, mocker):
    mocker.patch("device.web.host.WebHost.check")
    script, players, rules, event = CORNERS[name]
    console = switch_on(players, rules)
    if event:
        console.post(event)
    lines = script.removeprefix(HINTED).removeprefix(SELF_TEST)
    console.do(script.removesuffix(lines))
    check(console.do(line).model for line in lines.split(";"))


def behind(model, seen):
    """Every screen that the menus lead to from here, trying each item once."""
    showing = outputs.screen(model)
    for page in pages(model):
        yield page
        if isinstance(showing, Menu):
            items = outputs.screen(page).by_button(page)
        else:
            items = showing.answers if isinstance(showing, Question) else {}
        for button, item in items.items():
            if (key := (showing.name, getattr(showing, "heading", ""), item.label)) not in seen:
                seen.add(key)
                try:
                    after = outputs.screen(page).press(replace(page, notice=None), button)
                except (Refusal, PlayerError, RulesError) as error:
                    after = refused(page, error)
                yield from behind(after, seen)
                if after.history and after.history.can_undo:
                    yield offer_undo(replace(after, notice=None).home())


def test_every_menu(switch_on):
    console = switch_on("Zoë,Gran,Bo:real,Hal:expert", Rules(combinations={"222333": 1000}))
    models = [console.do(script).model for script in ("menu", f"bank; {STRAIGHT}; {FARKLE}; menu")]
    check(found for model in models for found in behind(model, set()))


def test_every_reason_that_the_library_gives(switch_on):
    longest = {"name": "Wilhelmina Z", "most": 12, "count": 13, "points": 100, "score": 99_950}
    longest |= {"rule": _("Exact finish"), "other": _("Three farkles")}
    files = {f"farkle/{name}.py" for name in ("engine", "history", "playable", "players", "seating")}
    reasons = [message.id for message in template() if files & {file for file, _line in message.locations}]
    # The speller, the list of names and the editor of a score each refuse these in their own words, or prevent them.
    reasons = [reason for reason in reasons if not re.search("too long|duplicate name|is a multiple", reason)]
    model = switch_on("Zoë").model
    check(refused(model, NotAllowed(_(reason, number=12, **longest))) for reason in reasons)


def test_every_verdict_of_the_review(switch_on):
    model = switch_on("Zoë", SHORT).do(TRIPLES, "2").model
    moves = Move(NO_SCORE, "roll"), Move(NO_SCORE, "bank")
    costs = [(0.995, "win", False), (1, "points", False), (99_950, "points", False)]
    mistakes = [(Mistake(0, 99, 99_950, *moves, *cost),) for cost in costs]
    reviews = (Review((Fortune(luck=luck),), 0, each) for luck in (-99_950, 0, 99_950) for each in (*mistakes, ()))
    answers = [Answer(LookBack(model.history, at_decisions=True), review) for review in reviews]
    check(replace(model, answer=answer) for answer in (None, *answers))


def test_a_game_that_is_put_away(switch_on):
    switch_on("Zoë,Gran").do(STRAIGHT)
    check([switch_on("Bo,Hal").says("Game put away").model])


def test_every_fault_of_the_scoreboard(switch_on):
    reasons = [message.id for message in template() if ("device/web/host.py", None) in message.locations]
    reports = [ScoreboardReport(fault=_(reason, port=65535, host="192.168.100.123")) for reason in reasons]
    model = switch_on("Zoë").model
    for start in (model, show_scoreboard(model)):
        check(update(start, report, model.now_ms)[0] for report in reports)
