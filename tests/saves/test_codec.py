"""The codec: every field has a saved name, and those names never change."""

from dataclasses import fields
from typing import get_args

import pytest

from device.saves import codec
from device.saves.errors import Unreadable
from device.state.people import Person, PersonStatus, Rename
from device.state.settings import Settings
from farkle import Action, Finish, Player, PlayerKind, RealTotal, Rules, SetPlayer, SetScore

SHAPES = [codec.PLAYER, codec.Shape(Settings, codec.SETTINGS), *codec.ACTIONS.values()]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.type.__name__)
def test_every_field_has_a_saved_name(shape):
    saved = sorted(field for field, _ in shape.keys.values())
    assert saved == sorted(field.name for field in fields(shape.type)), "name it in device/saves/codec.py"


def test_every_action_has_a_saved_name():
    assert {shape.type for shape in codec.ACTIONS.values()} == set(get_args(Action))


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
