"""How the menus are arranged."""

from dataclasses import replace

import pytest

from device.locale import languages
from device.state.buttons import BANK, ROLL
from device.state.options import OPTIONS
from device.state.settings import SETTINGS
from device.ui import outputs
from device.ui.actions import seats
from device.ui.screens.menu import Menu
from device.ui.screens.players import PlayerOptions
from device.ui.screens.rule_editors import Keys
from device.ui.screens.setup import Setup
from farkle import Rules, RulesError
from farkle.keys import Number, OneOf, Switch
from farkle.sheet import KEYS
from rig.driver import FARKLE, STRAIGHT
from rig.menus import walk


@pytest.mark.parametrize(
    ("path", "presses", "is_done"),
    [
        (">Setup; >Sound", 3, lambda console: not console.model.settings.sound),
        (">Setup; >Large print", 3, lambda console: console.model.settings.large_print),
        (">Scores; >Tonight", 3, lambda console: console.shows(screen="ranking").says("Tonight")),
        (">Rules; >Target", 3, lambda console: console.shows(screen="points").says("Target")),
        (">Scores; >Fix a score; >Bo", 4, lambda console: console.shows(screen="points").says("Bo")),
        (">Players; >Who starts; >Bo", 4, lambda console: console.shows(player="Bo")),
        (">Players; >Add a player; >Cy; >Start at", 5, lambda console: "Cy" in console.model.game.scores),
    ],
)
def test_a_common_chore_takes_few_presses(switch_on, mocker, path, presses, is_done):
    switch_on("Cy,Ann")
    console = switch_on("Ann,Bo").do("" if "Who starts" in path else f"{STRAIGHT}; {STRAIGHT}")
    press = mocker.spy(console, "press")
    assert is_done(console.do("menu", path))
    assert press.call_count <= presses


def test_the_main_menu_keeps_its_labels_and_numbers(switch_on):
    switch_on("Ann").do("menu").says("1 Scores 2 Undo 3 Players 4 Rules 5 Setup 6 End")


def test_roll_is_more_and_bank_is_back_in_every_menu(switch_on):
    for path, model in walk(switch_on("Ann,Bo,Hal:easy").do(STRAIGHT).model):
        menu = outputs.screen(model)
        if isinstance(menu, Menu) and path and not menu.holds_typing:
            assert menu.press(model, BANK).screens == model.screens[:-1], path
            assert outputs.screen(menu.press(model, ROLL)).page == (menu.pages(model) > 1), path
            assert not menu.holds_ms, path


def places(model, menu):
    pages = (replace(menu, page=page) for page in range(menu.pages(model)))
    return [[item.label for item in page.by_button(model).values()] for page in pages]


@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("language", languages())
def test_an_item_stays_on_its_button_when_a_value_changes(switch_on, language, large_print):
    model = switch_on("Ann,Bo", language=language, large_print=large_print).model

    def chosen(**values):
        return replace(model, settings=replace(model.settings, **values))

    for name, key in KEYS.items():
        values = key.words if isinstance(key, Switch | OneOf) else ()
        for value in (key.allowed[0], key.allowed[-1]) if isinstance(key, Number) else values:
            try:
                after = chosen(rules=Rules(**{name: value}))
            except RulesError:
                continue
            assert places(after, Keys(key.subject)) == places(model, Keys(key.subject)), (name, value)
    for name in SETTINGS.keys() - {"language", "large_print"}:
        for value in SETTINGS[name].values:
            group = Setup(SETTINGS[name].group)
            assert places(chosen(**{name: value}), group) == places(model, group), (name, value)
    ann = model.game.seat.player
    for name, option in OPTIONS.items():
        for value in (option.values[-1],) if isinstance(option.values, range) else option.values:
            if option.applies_to(ann):
                after = seats.set_option(model, ann, name, value)
                assert places(after, PlayerOptions(ann)) == places(model, PlayerOptions(ann))
    assert Setup().pages(model) <= 2


def test_the_list_of_names_keeps_those_who_are_seated(switch_on):
    console = switch_on("Ann").do("menu; >Players; >Choose players; >Add a player; >Computer; >Easy; >Start the game")
    console.shows(scores={"Ann": 0, "Easy": 0})


def test_the_target_changes_between_turns_to_anything_above_the_leader_and_can_be_undone(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "menu; >Rules; >Target; 1; 1; 1; roll")
    assert (console.model.game.rules.target, console.model.settings.rules.target) == (1550, 10_000)
    console = switch_on()
    assert console.model.game.rules.target == 1550
    assert console.do("bank").says("Target 1550").do("1").model.game.rules.target == 10_000
    console.do(FARKLE, "dice 1 2 3 3 4 6; roll; menu; >Rules; >Target").says("Can't do that")
