"""A person is one record, whatever they have been called."""

import pytest

from farkle import Player, Rules
from rig.driver import FARKLE, STRAIGHT
from tests.saves.folders import exported, saved_names, standings

SUDDEN = Rules(target=1500, final_round=False)
UNDO = "menu; >Undo; 1"
BACK = "menu; bank"


@pytest.fixture
def records(tmp_path):
    return lambda: standings(tmp_path / "state")


def names(console):
    return [name for name, _games in saved_names(console)]


def rename(old, new, answer=">Yes, rename"):
    return f"menu; >Players; >{old}; >Name; >Spell a name; spell {new}; roll; {answer}; {BACK}"


def give(seat, name):
    return f"menu; >Players; >{seat}; >Name; >{name}; {BACK}"


def correct(name):
    return f"menu; >Players; >Saved names; >{name}"


@pytest.fixture
def gran_has_won(switch_on):
    return switch_on("Gran,Bo", SUDDEN).do(STRAIGHT)


def test_a_rename_keeps_the_history(gran_has_won, records, tmp_path):
    console = gran_has_won.do("roll", rename("Gran", "Nan"), STRAIGHT)
    assert (records(), set(names(console))) == ({"Nan": (1, 2), "Bo": (1, 2)}, {"Nan", "Bo"})
    assert [game["winner"] for game in exported(tmp_path / "state")] == ["Gran", "Bo"]


@pytest.mark.parametrize(
    "meanwhile", ["6", "roll", f"roll; {FARKLE}; {FARKLE}"], ids=["between games", "dealt", "begun"]
)
def test_someone_new_takes_the_seat_and_none_of_its_records(gran_has_won, records, meanwhile):
    console = gran_has_won.do(meanwhile, rename("Gran", "Zed", ">No, someone new"))
    console.shows(scores={"Bo": 0, "Zed": 0}).do(STRAIGHT)
    assert (records()["Gran"], records()["Zed"][1]) == ((1, 1), 1)
    assert set(names(console)) == {"Gran", "Bo", "Zed"}


def test_a_name_with_no_finished_game_is_corrected_with_no_question(switch_on):
    console = switch_on("Gran,Bo", SUDDEN).do(FARKLE, rename("Gran", "Nan", answer=""))
    assert set(names(console)) == {"Nan", "Bo"}


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("new", ["Nan", "Cy"], ids=["a new name", "a forgotten name with records"])
def test_undo_reverses_a_rename_exactly(switch_on, records, restart, new):
    switch_on("Cy,Bo", SUDDEN).do(STRAIGHT, correct("Cy"), ">Forget; 6")
    console = switch_on("Gran,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE)
    before = records(), console.model.people, console.model.history
    console.do(rename("Gran", new))
    assert records() == {new: (1, 1), "Cy (forgotten)": (1, 1), "Bo": (0, 2)}
    console = (switch_on(None, SUDDEN) if restart else console).do(UNDO)
    assert (records(), console.model.people, console.model.history) == before
    assert switch_on(None, SUDDEN).model.people == before[1]


def test_the_old_name_is_free_for_someone_else(gran_has_won, records):
    join = "menu; >Players; >Add a player; >Ready-made names; >Gran"
    gran_has_won.do("roll", FARKLE, rename("Gran", "Nan"), join, FARKLE, STRAIGHT)
    assert records() == {"Nan": (1, 2), "Gran": (1, 1), "Bo": (0, 2)}


def test_two_people_can_swap_names(gran_has_won, records):
    gran_has_won.do("roll", FARKLE, rename("Gran", "X"), rename("Bo", "Gran"), rename("X", "Bo"), STRAIGHT)
    assert records() == {"Bo": (2, 2), "Gran": (0, 2)}


def test_a_rename_outlives_a_game_that_is_never_played(gran_has_won, switch_on, records):
    gran_has_won.do("roll", rename("Gran", "Nan"))
    switch_on("Gran,Bo", SUDDEN).do(STRAIGHT)
    assert records() == {"Nan": (1, 1), "Gran": (1, 1), "Bo": (0, 2)}


def test_naming_a_numbered_seat_takes_none_of_its_past(switch_on, records):
    console = switch_on(None, SUDDEN).do("roll", STRAIGHT, "roll", rename("Player 1", "Al", answer=""))
    assert (records()["Player 1"], names(console), names(console.do(UNDO))) == ((1, 1), ["Al"], [])


def test_a_saved_name_brings_its_options_and_moves_no_history(switch_on, records):
    switch_on("Gran:real", SUDDEN).do("menu; >Players; >Gran; >Help; >coach; >Opening", BACK, "1; 2; 3; 4; 5; 6; bank")
    console = switch_on("Ann,Bo", SUDDEN).do(STRAIGHT, "roll")
    before = records(), console.model.people
    console.do(give("Ann", "Gran"))
    assert console.model.game.seats[1].player == Player("Gran", "real", excused=True, coach=True, person=1)
    assert (records(), console.model.people) == before
    assert (records(), console.do(UNDO).model.people) == before


def test_a_name_is_corrected_outside_a_game_and_the_rematch_follows(gran_has_won, switch_on, records):
    gran_has_won.do(correct("Gran"), ">Rename; spell ny; roll").says("Granny")
    assert records() == {"Granny": (1, 1), "Bo": (0, 1)}
    console = switch_on().do("roll").shows(scores={"Bo": 0, "Granny": 0})
    assert sorted(names(console)) == ["Bo", "Granny"]


def test_correcting_someone_in_the_game_renames_the_seat(gran_has_won, records):
    console = gran_has_won.do("roll", correct("Gran"), ">Rename; spell ny; roll", BACK)
    console.shows(scores={"Bo": 0, "Granny": 0}).do(UNDO).shows(scores={"Bo": 0, "Gran": 0})
    assert records()["Gran"] == (1, 1)


@pytest.mark.parametrize("how", [">Same person as; >Gran", ">Rename; bank; roll"])
def test_two_spellings_are_merged_after_a_question(gran_has_won, switch_on, records, how):
    console = switch_on("Grann,Bo", SUDDEN).do(STRAIGHT, "6", correct("Grann"), how).shows(screen="question")
    assert len(records()) == 3
    console.do("6", BACK).says("Gran, Bo")
    assert records() == {"Gran": (2, 2), "Bo": (0, 2)}
    assert saved_names(switch_on()) == [("Bo", 2), ("Gran", 2)]


@pytest.mark.parametrize(("answer", "left"), [(">Forget", {"Gran (forgotten)", "Bo"}), (">Delete records", {"Bo"})])
@pytest.mark.parametrize("where", ["", "6", "roll; menu; >End; >End the game; 6"], ids=["winner", "start", "ended"])
def test_a_forgotten_name_leaves_the_line_up(gran_has_won, switch_on, records, where, answer, left):
    console = gran_has_won.do(where, correct("Gran"), answer, "6", BACK)
    console = (switch_on() if "End" in where else console).do("roll").shows(scores={"Bo": 0})
    assert (names(console), set(records())) == (["Bo"], left)
    switch_on("Gran,Bo", SUDDEN).do(STRAIGHT)
    assert records()["Gran"] == ((2, 2) if answer == ">Forget" else (1, 1))


def test_a_computer_has_its_own_record_under_any_name(gran_has_won, switch_on, records):
    console = switch_on("Bo,Gran:easy", SUDDEN).do(STRAIGHT)
    assert records() == {"Gran": (1, 1), "Gran*": (0, 1), "Bo": (1, 2)}
    console.do(correct("Gran"), ">Rename; spell ny; roll")
    assert records() == {"Granny": (1, 1), "Gran*": (0, 1), "Bo": (1, 2)}


def test_someone_who_goes_before_throwing_has_played_no_game(switch_on, records):
    console = switch_on("Ann,Bo,Cy,Di,Ed", SUDDEN).do(FARKLE, "menu; >Players; >Ann; >Leave; 6")
    console.do("menu; >Players; >Cy; >Leave; 6", "menu; >Players; >Di; >Sit out", STRAIGHT)
    assert records() == {"Bo": (1, 1), "Ann": (0, 1), "Ed": (0, 1)}


def test_holding_a_letter_gives_its_other_case(switch_on, records):
    console = switch_on("Mckay,Bo", SUDDEN).do(STRAIGHT, "roll; menu; >Players; >Mckay; >Name; >Spell a name")
    console.do("spell mc; >GHIJKL; hold 5; spell ay; hold 6; roll", BACK).shows(scores={"Bo": 0, "McKay": 0})
    assert (records()["McKay"], "McKay" in names(console)) == ((1, 1), True)
    console.do("menu; >Players; >Add a player; >Spell a name; spell jo'; >STUVWX; hold 1").says("Jo's_")


def test_the_ten_digits_are_together(switch_on):
    switch_on().do("bank; >Add a player; >Spell a name; 6; 6; 6; 6").says("01234", "56789").do(">56789; >7").says("7_")


def test_lists_offer_no_name_that_they_would_refuse(switch_on):
    switch_on("Di:real,Ed").do("menu; >End; >End the game; 6")
    console = switch_on("Ann,Mum,Bo").do("menu; >Players; >Mum; >Leave; 6; dice 1 2 3 4 5 6; roll")
    console.do("menu; >Players; >Ann; >Name").says("Ed")
    assert {"Mum", "Bo", "Di"}.isdisjoint(console.text)
    assert "Mum" not in console.do(">Ready-made names").says("Dad").text
    console.do(correct("Ann"), ">Same person as").says("Di")
    assert {"Mum", "Bo"}.isdisjoint(console.text)


def test_a_full_table_offers_nobody_more_and_the_list_shows_its_page(switch_on):
    switch_on(",".join("ABCDEFGHIJKL"))
    console = switch_on("M").do("menu; >Players; >Choose players", *(f">{name}" for name in "ABCDEFGHIJK"))
    console.says("K #12", "4/4").do(">L").says("1 to 12 players").do(">Add a player").says("full")
    assert "".join(console.do(">Start the game").report()["scores"]) == "MABCDEFGHIJK"


def test_a_head_start_is_remembered_however_the_person_is_seated(switch_on):
    switch_on(None, SUDDEN, config_players=(Player("Gran", head_start=500), Player("Bo"))).do("roll", STRAIGHT)
    switch_on(None, SUDDEN).do("roll").shows(scores={"Bo": 0, "Gran": 500})
    switch_on("Gran,Cy", SUDDEN).shows(scores={"Gran": 500, "Cy": 0})
    switch_on("Al,Cy", SUDDEN).do(give("Al", "Gran")).shows(scores={"Gran": 500, "Cy": 0})
    switch_on("Cy", SUDDEN).do("menu; >Players; >Add a player; >Gran").shows(scores={"Cy": 0, "Gran": 500})


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("then", ["merged", "corrected"])
def test_someone_who_rejoins_under_another_spelling_has_played_one_game(switch_on, records, then, restart):
    console = switch_on("Jon,Bo", SUDDEN).do(FARKLE, "menu; >Players; >Jon; >Leave; 6")
    if then == "merged":
        console.do("menu; >Players; >Add a player; >Spell a name; spell John; roll", FARKLE, STRAIGHT)
        (switch_on() if restart else console).do(correct("Jon"), ">Same person as; >John; 6")
    else:
        console.do(correct("Jon"), ">Rename; bank; spell hn; roll")
        (switch_on() if restart else console).do("menu; >Players; >Add a player; >John", FARKLE, STRAIGHT)
    assert records() == {"John": (1, 1), "Bo": (0, 1)}


@pytest.mark.parametrize("restart", [False, True])
def test_undoing_the_merge_of_a_seated_name_leaves_both_as_they_were(gran_has_won, switch_on, records, restart):
    console = switch_on("Grann,Bo", SUDDEN).do(STRAIGHT, "roll", FARKLE, FARKLE)
    before = records(), sorted(saved_names(console))
    console.do(correct("Grann"), ">Same person as; >Gran").says("Grann becomes Gran").do("6", BACK)
    assert records() == {"Gran": (2, 2), "Bo": (0, 2)}
    console = (switch_on() if restart else console).do(UNDO)
    assert (records(), sorted(saved_names(console))) == before


def test_a_correction_to_a_forgotten_name_takes_none_of_its_records(gran_has_won, switch_on, records):
    gran_has_won.do(correct("Gran"), ">Forget; 6")
    switch_on("Gram,Bo", SUDDEN).do(STRAIGHT, correct("Gram"), ">Rename; bank; spell n; roll")
    assert records() == {"Gran": (1, 1), "Gran (forgotten)": (1, 1), "Bo": (0, 2)}


def test_no_saved_name_is_dropped_however_many_there_are(gran_has_won, switch_on):
    gran_has_won.do("roll")
    for table in range(6):
        switch_on(",".join(f"Guest {table}{seat}" for seat in "ABCDEFGHIJKL"))
    saved = names(switch_on())
    assert len(saved) == 74
    assert set(saved[:2]) == {"Gran", "Bo"}


def test_a_name_that_passes_to_someone_else_leaves_nobody_out_of_the_rematch(switch_on, records):
    console = switch_on("Al,Bo", SUDDEN).do(STRAIGHT, correct("Al"), ">Rename; bank; bank; spell X; roll")
    console.do(correct("Bo"), ">Rename; bank; bank; spell Al; roll", BACK)
    console.do("roll").shows(player="Al", scores={"Al": 0, "X": 0})
    assert records() == {"X": (1, 1), "Al": (0, 1)}


def test_a_mistaken_bank_that_is_corrected_is_no_longer_the_best_turn(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, FARKLE, "dice 2 2 2 2 2 2; roll; 1; 2; 3; 4; 5; 6; bank")
    console.do(FARKLE, "menu; >Scores; >Fix a score; >Ann; 1; 1; roll")
    assert console.report()["scores"]["Ann"] == 2500
    switch_on().do("menu; >Scores; >Records").says("Best turn 1500", "Average turn 1250")


@pytest.mark.parametrize("button", "123456")
def test_no_button_deletes_records_by_being_pressed_again_and_again(switch_on, records, button):
    console = switch_on("A,B,C,D,E,F,G", SUDDEN).do(STRAIGHT, "menu; >Players; >Saved names")
    console.do("1", *[button] * 4)
    assert len(records()) == 7


def test_deleting_records_says_so(gran_has_won):
    gran_has_won.do(correct("Gran"), ">Delete records").says("Delete records?", "Gran")
