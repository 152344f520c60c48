"""A phone's request does what its sender saw, or is refused in plain words."""

import json
from contextlib import suppress
from dataclasses import replace
from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

from device.saves import past
from device.state.options import OPTIONS
from device.state.settings import SETTINGS
from device.ui import outputs
from device.ui.model import Model
from device.web.owner.forms import Sent, Unsure
from device.web.owner.routes import TABS, Book
from farkle import PRESETS, PlayerError, Refusal, Rules, RulesError
from rig.driver import STRAIGHT, Driver
from tests.device.guarding import first_status, guard
from tests.device.requesting import OWNER, SUDDEN, at_the_table, backup_of, names

SET = "/owner/do/setup/set"
slow = pytest.mark.slow


def who(phone, name):
    return next(person["who"] for person in phone.state("names")["people"] if person["name"] == name)


def turn(phone):
    return phone.state("game")["game"]["turn"]


def lineup(phone):
    return phone.state("game")["seating"]["lineup"]


def test_the_keypad_scores_only_in_the_turn_that_it_showed(owned):
    phone = (console := owned("Ann:totals,Bo:totals,Cy:totals")).paired()
    anns = turn(phone)
    console.do("wait 3; menu; >Players; >Who starts; >Bo")
    assert phone.do("game/bank", turn=anns, points=600).json["error"] == "That turn is over, so nothing was scored"
    bos = turn(phone)
    assert [phone.do("game/farkle", turn=bos).status for _tap in range(2)] == [200, 422]
    cys = turn(phone)
    console.do("wait 4; bank; >Yes, undo")
    assert phone.do("game/bank", turn=cys, points=600).status == 422
    assert phone.do("names/rename", who=who(phone, "Bo"), name="Bob").status == 200
    assert [phone.do("game/bank", turn=bos, points="1.500").status for _tap in range(2)] == [200, 422]
    console.shows(scores={"Bob": 1500, "Cy": 0, "Ann": 0})


def test_the_heading_moves_on_with_the_keypad_while_the_panel_shows_a_farkle(owned):
    phone = owned("Ann:totals,Bo:totals", SUDDEN).paired()
    phone.do("game/farkle", turn=turn(phone))
    game = phone.state("game")["game"]
    assert (game["phase"], game["who"], game["last"]) == ("Now playing", "Bo", "Ann farkled")


@slow
def test_a_second_undo_in_a_row_needs_the_table(owned):
    phone = (console := owned("Ann:totals,Bo:totals")).paired()
    for points in (600, 700):
        phone.do("game/bank", turn=turn(phone), points=points)
    step = phone.state("game")["game"]["step"]
    assert phone.do("game/undo", step=step).json["question"] == ["Undo?", "Bo banked 700"]
    assert [phone.do("game/undo", step=step, is_sure=True).status for _tap in range(2)] == [200, 422]
    step = phone.state("game")["game"]["step"]
    for answer, score in (("bank", 600), (">Yes, undo", 0)):
        at_the_table(console, lambda: phone.do("game/undo", step=step, is_sure=True), answer)
        console.shows(scores={"Ann": score, "Bo": 0})


@slow
@pytest.mark.parametrize("action", ["forget", "delete", "rename"])
def test_a_request_about_ann_does_nothing_to_whoever_has_her_id_after_a_restore(owned, tmp_path, action):
    phone = (console := owned("Ann,Bo")).paired()
    ann = who(phone, "Ann")
    console.restore(backup_of(tmp_path / "other", "Cy,Di"))
    before = console.model.people
    answer = phone.do(f"names/{action}", who=ann, name="Zed", is_sure=True)
    assert answer.json["error"] == "That name has changed or gone, so nothing was done"
    assert console.model.people == before


@slow
def test_seats_that_were_chosen_before_a_restore_keep_their_names(owned, tmp_path):
    phone = (console := owned("Ann,Bo")).paired()
    seats = lineup(phone)
    console.restore(backup_of(tmp_path / "other", "Cy,Di"))
    assert phone.do("game/start", seats=seats).status == 200
    console.shows(scores={"Ann": 0, "Bo": 0})


@slow
def test_a_seat_follows_a_rename_and_is_refused_for_someone_who_was_forgotten(owned):
    phone = (console := owned("Tom,Bo")).paired()
    seats = lineup(phone)
    phone.do("names/rename", who=who(phone, "Tom"), name="Thomas")
    phone.do("game/start", seats=seats)
    assert names(console.shows(scores={"Thomas": 0, "Bo": 0})) == ["Bo", "Thomas"]
    phone.do("names/forget", who=who(phone, "Bo"), is_sure=True)
    assert phone.do("game/start", seats=seats).json["fields"] == [seats[1]["key"]]


@slow
def test_a_rematch_passes_the_start_on_and_keeps_every_option(owned):
    phone = (console := owned(rules=SUDDEN)).paired()
    ann = {"name": "Ann", "options": {"dice": "totals", "help": "hints", "opening": True}}
    seats = [ann, {"name": "Bo"}, {"options": {"level": "steady", "head_start": "1,000"}}]
    phone.do("game/start", seats=seats)
    first, *others = (seat.player for seat in console.model.game.seats)
    assert (first.coach, first.excused, others[1].name, others[1].head_start) == ("hints", True, "Steady", 1000)
    phone.do("game/bank", turn=turn(phone), points=1500)
    assert phone.do("game/start", seats=lineup(phone)).json["news"] == "New game: Bo starts"
    assert [seat.player for seat in console.model.game.seats] == [*others, first]


@slow
def test_every_setting_and_option_has_a_field(owned):
    phone = owned("Ann,Hal:easy").paired()
    seats = phone.state("game")["seating"]["seats"].values()
    assert {option["name"] for seat in seats for option in seat["options"]} == set(OPTIONS)
    assert {field["name"] for group in phone.state("setup")["groups"] for field in group["fields"]} == set(SETTINGS)


@slow
@pytest.mark.parametrize(("action", "yes"), [("merge", ">Yes, merge"), ("delete", ">Yes, delete")])
def test_what_cannot_be_undone_needs_a_yes_on_the_console(owned, action, yes):
    phone = (console := owned("Anne,Cy", SUDDEN).do(STRAIGHT, "wait 3")).paired()
    values = {"who": who(phone, "Anne"), "into": who(phone, "Cy"), "is_sure": True}
    for answer, status, left in (("bank", 422, ["Anne", "Cy"]), ("wait 60", 422, ["Anne", "Cy"]), (yes, 200, ["Cy"])):
        reply = at_the_table(
            console, lambda: phone.do(f"names/{action}", **values), answer, lambda: console.says("Anne")
        )
        assert (reply.status, names(console)) == (status, left)


def offers(phone, what, number):
    parts = phone.state("past", what=what, number=number)["parts"]
    return {
        offer["label"]: {"what": what, "number": number, "offer": offer["offer"], "is_sure": True}
        for part in parts
        for offer in part.get("offers", ())
    }


@slow
def test_a_second_request_to_join_evenings_does_not_join_the_next(owned):
    console = owned("Ann,Bo", SUDDEN).do(STRAIGHT, *["wait 3; menu; >Scores; >New evening; wait 3; roll", STRAIGHT] * 2)
    join = offers(phone := console.do("wait 3").paired(), "evening", 2)["Join evenings"]
    assert [phone.do("past/amend", **join).status for _phone in range(2)] == [200, 422]
    links = phone.state("past")["parts"][1]["links"][1:]
    assert [(link["label"], link["notes"][-1]) for link in links] == [("Evening 2", "1 game"), ("Evening 1", "2 games")]


@slow
def test_an_evening_that_is_a_guess_is_shown_as_one_until_a_phone_settles_it(owned):
    owned("Ann,Bo", SUDDEN).do(STRAIGHT)
    phone = owned().paired()
    assert phone.state("past")["parts"][0]["title"] == "Since power-on"
    assert [phone.do("past/settle", offer=is_same).status for is_same in (True, False)] == [200, 422]
    tonight = phone.state("past")["parts"][0]
    assert (tonight["title"], tonight["table"][1]) == ("Tonight", ["1 Ann", "1", "1", "1,500"])


@slow
def test_a_paper_game_that_is_sent_twice_is_entered_once(owned):
    phone = (console := owned()).paired()
    seats = [{"key": "a", "name": "Ann", "score": "10 000"}, {"key": "b", "name": "Bo", "score": "9,500"}]
    after = phone.state("past", what="paper")["paper"]["after"]
    assert [phone.do("past/enter", seats=seats, after=after).status for _tap in range(2)] == [200, 422]
    assert [(place.name, place.wins) for place in console.model.rankings.evening.places] == [("Ann", 1), ("Bo", 0)]


@slow
def test_the_book_is_read_once_until_it_changes(owned, mocker):
    look_up = mocker.patch(f"{OWNER}.routes.past", wraps=past).look_up
    phone = (console := owned("Ann,Bo", SUDDEN)).paired()
    assert [len(phone.state("past")["parts"][1]["links"]) for _poll in range(3)] == [1] * 3
    assert look_up.call_count == 1
    console.do("wait 3", STRAIGHT)
    assert len(phone.state("past")["parts"][1]["links"]) == 2


@slow
@pytest.mark.parametrize("typed", ["1,500", "1 500", "1.500", " 1500 ", "1\u202f500"])
def test_a_number_is_read_as_in_the_config(owned, typed):
    phone = (console := owned()).paired()
    phone.do("rules/save", values=phone.state("rules")["saved"]["values"] | {"target": typed})
    assert console.model.settings.rules == Rules(target=1500)


@slow
def test_the_rules_that_are_sent_are_saved_whatever_was_chosen_meanwhile(owned):
    phone = (console := owned()).paired()
    values = phone.state("rules")["saved"]["values"]
    console.do("wait 3; menu; >Rules; >Choose a preset; >Zilch")
    phone.do("rules/save", values=values | {"opening": 350})
    assert console.model.settings.rules == replace(PRESETS["classic"], opening=350)


def test_nothing_changes_while_the_console_powers_off(owned):
    phone = (console := owned()).paired()
    console.console.power_off = lambda: None  # a Pi takes some seconds to halt
    console.do("wait 3; menu; >End; >Power off; >Yes, power off")
    assert phone.do("setup/set", name="flipped", value=True).json["error"] == "Powering off"
    assert not console.model.settings.flipped


def test_what_the_page_could_not_have_sent_is_refused(owned):
    phone = (console := owned()).paired()
    assert {phone.request(SET, body).status for body in (b"", b"[]", b"\xff", b"[" * 9000)} == {400}
    for name, value in (("brightness", 3), ("brightness", True), ("flipped", 1), ("season", 5)):
        assert phone.do("setup/set", name=name, value=value).status == 422
    assert (console.model.settings.brightness, console.model.settings.season) == (100, 1)


def test_starting_cannot_lose_a_game(owned):
    phone = (console := owned("Ann,Bo")).paired()
    seats = lineup(phone)
    console.do("wait 3", STRAIGHT)
    assert phone.do("game/start", seats=seats).json["error"].startswith("A game is in progress")
    console.shows(scores={"Ann": 1500, "Bo": 0})


@guard(f"{OWNER}.routes.MOST_FORM_BYTES", 10**6, on=[413, 413], off=[100, 422])
def test_a_request_is_capped_whether_or_not_it_says_its_length(owned, mocker):
    phone = owned().paired()
    return [first_status(phone, SET, 17_000), phone.request(SET, iter([b"{}".ljust(17_000)])).status]


ANYTHING = st.one_of(
    st.sampled_from(
        [None, True, 0, 1, -50, 600, 10**30, 1.5, "", " ", "Ann", "111111", "easy", "\ud800", "a\0", [], {}]
    ),
    st.text(max_size=40),
)


def spoilt(values, value):
    """Each copy of the values that has this one in the place of some part."""
    yield value
    if isinstance(values, dict):
        yield from ({**values, key: each} for key in values for each in spoilt(values[key], value))
    elif isinstance(values, list):
        yield from ([each, *values[1:]] for first in values[:1] for each in spoilt(first, value))


@slow
def test_any_value_in_any_request_is_taken_or_refused(tmp_path):
    with Driver(tmp_path, "Cy,Di", SUDDEN) as console:
        console.do(STRAIGHT)
    with Driver(tmp_path, "Ann:totals,Bo", Rules(combinations={"2233": 450}, outright_win=("111111",))) as console:
        model, look_up = console.model, Book(tmp_path).look_up

    def view(tab, **values):
        return json.loads(json.dumps(TABS[tab].view(model, Sent(values, None, look_up))))

    game, saved = view("game"), [person["who"] for person in view("names")["people"]]
    seats, game_one = game["seating"]["lineup"], {"what": "game", "number": "1"}
    paper = [{"key": "a", "name": "Ed", "score": "500"}, {"key": "b", "name": "Flo", "score": "500"}]
    requests = {
        "game/start": {"seats": [seats[0] | {"id": ""}, seats[1]]},
        "game/bank": {"turn": game["game"]["turn"], "points": "600", "is_sure": True},
        "names/rename": {"who": saved[0], "name": "Annie"},
        "names/merge": {"who": saved[2], "into": saved[3], "is_sure": True},
        "rules/save": view("rules")["saved"],
        "setup/set": {"name": "pace", "value": "quick"},
        "past/amend": game_one | {"offer": view("past", **game_one)["parts"][0]["offers"][0]["offer"], "is_sure": True},
        "past/enter": {"what": "paper", "seats": paper, "winner": "a"} | view("past", what="paper")["paper"],
    }
    requests["past/enter"]["seats"] = paper

    def do(name, values):
        tab, action = name.split("/")
        view(tab, **values)
        return TABS[tab].actions[action](model, Sent(values, None, look_up))

    assert all(do(*request) != model for request in requests.items())

    @given(ANYTHING)
    def check(value):
        for name, sound in requests.items():
            for values in filter(lambda each: isinstance(each, dict), spoilt(sound, value)):
                with suppress(Refusal, PlayerError, RulesError, Unsure):
                    if isinstance(changed := do(name, values), Model):
                        assert outputs.picture(changed)
                        letters = "".join(person.player.name for person in changed.people.values())
                        assert not {"Cc", "Cs"} & set(map(category, letters))

    check()
