"""The codec: it follows the types, and the saved names never change."""

from dataclasses import dataclass, fields
from typing import get_args

import pytest

from device.saves import codec
from device.saves.errors import Unreadable
from device.state.people import Person, PersonStatus, Rename
from device.state.settings import Settings
from farkle import Action, Finish, Player, PlayerKind, RealTotal, Rules, SetPlayer, SetScore
from farkle.seat import Presence

RELEASED_ACTIONS = {
    "roll": "faces keep", "bank": "keep", "real_roll": "faces", "real_bank": "faces", "real_total": "points",
    "real_farkle": "", "piggyback": "", "join": "player at_lowest", "presence": "seat presence",
    "player": "seat player", "score": "seat score", "finish": "", "target": "target",
}  # fmt: skip
RELEASED_SETTINGS = """rules house_rules sound scoreboard brightness sleep_minutes shifted large_print numerals language
season effects child_lock flipped pace evening"""
"""A name that goes needs a migration, as `quick_pace` has."""


def test_no_released_name_has_changed():
    for name, keys in RELEASED_ACTIONS.items():
        assert set(keys.split()) <= {field.name for field in fields(codec.ACTIONS[name])}
    assert set(RELEASED_SETTINGS.split()) <= codec.SETTINGS.keys()
    assert len(codec.ACTIONS) == len(get_args(Action))


@pytest.mark.parametrize("name", codec.SETTINGS)
def test_every_setting_comes_back(name):
    form, value = codec.SETTINGS[name], getattr(Settings(), name)
    assert form.load(form.dump(value)) == value


@pytest.mark.parametrize(
    ("name", "text"), [("brightness", "101"), ("brightness", "true"), ("season", "0"), ("shifted", "1"), ("sound", "1")]
)
def test_a_setting_of_the_wrong_type_or_size_is_unreadable(name, text):
    with pytest.raises(Unreadable):
        codec.SETTINGS[name].load(text)


def test_a_new_dataclass_needs_no_code():
    @dataclass(frozen=True)
    class Swap:
        seats: tuple[int, int]
        bench: tuple[Player, ...] = ()
        presence: Presence | None = None

    form, swap = codec.Form(Swap), Swap((0, 2), (Player("Ann", head_start=50),), Presence.LEFT)
    assert (form.load(form.dump(swap)), form.load('{"seats":[1,2]}')) == (swap, Swap((1, 2)))
    with pytest.raises(Unreadable):
        form.load('{"seats":[1,2,3]}')


def test_every_field_of_a_person_comes_back():
    person = Person(
        Player("Zoë", PlayerKind.REAL, True, "hints", person=7, head_start=500), 3, 4, PersonStatus.FORGOTTEN, same_as=2
    )
    assert all(getattr(person, field.name) != field.default for field in fields(Person))
    assert codec.load_person(*codec.dump_person(person)) == person


@pytest.mark.parametrize(
    ("action", "text"),
    [
        (SetScore(1, -50), '{"do":"score","seat":1,"score":-50}'),
        (RealTotal(350), '{"do":"real_total","points":350}'),
        (Finish(), '{"do":"finish"}'),
        (
            SetPlayer(0, Player("Zoë", PlayerKind.REAL, coach=True)),
            '{"do":"player","seat":0,"player":{"name":"Zoë","kind":"real","excused":false,"coach":true,"person":null}}',
        ),
        (
            Rename(2, Player("Nan", person=4)),
            '{"do":"player","seat":2,"player":{"name":"Nan","kind":"console","excused":false,"coach":false,"person":4},'
            '"rename":true}',
        ),
    ],
)
def test_the_actions_as_they_are_saved(action, text):
    assert (codec.dump_action(action), codec.load_action(text)) == (text, action)


def test_values_come_back_as_they_went():
    rules = Rules(kinds="bonus", extra_die=200, combinations={"22333": 1000}, dice=5, ties="play_off", rounds=3)
    assert codec.RULES.load(codec.RULES.dump(rules)) == rules


def test_a_missing_key_takes_its_default():
    assert codec.RULES.load('{"target":1500}') == Rules(target=1500)
    assert codec.PLAYERS.load('[{"name":"Ann"}]') == (Player("Ann"),)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 100_000,
        b"{}",
        '{"do":"dance"}',
        '{"do":[]}',
        '{"do":"bank"}',
        '{"do":"bank","keep":"01"}',
        '{"do":"bank","keep":[0],"twice":true}',
        '{"do":"presence","seat":0,"presence":"asleep"}',
        '{"do":"join","player":{"name":7}}',
        '{"do":"join","player":{"name":"A","kind":"wizard"}}',
    ],
    ids=lambda text: str(text)[:50],
)
def test_a_spoilt_action_is_unreadable_and_nothing_else(text):
    with pytest.raises(Unreadable):
        codec.load_action(text)
