from device.ui.actions import people
from farkle import PRESETS, Player, Rules
from rig.driver import FARKLE, STRAIGHT, TRIPLES

NEW_NAME = ">Add a player; >Spell a name; spell"


def test_an_evening(switch_on):
    """Five people: two throw real dice, one is late, one banks by mistake, and someone trips over the cable."""
    console = switch_on(rules=Rules(target=3000))
    console.do("bank", f"{NEW_NAME} zoë; roll", ">Add a player; >Ready-made names; >Gran", f"{NEW_NAME} жора; roll")
    console.do(">Add a player; >Ready-made names; >Pip; >Start the game").shows(
        scores={"Zoë": 0, "Gran": 0, "Жора": 0, "Pip": 0}
    )
    console.do("menu; >Players; >Gran; >Dice; >real; bank; >Жора; >Dice; >real; bank; >Pip; >Opening; menu; bank")

    console.do("dice 6 6 6 1 2 3; roll; 1; 2; 3; bank").shows(player="Gran")
    console.do("bank; 1").shows(player="Zoë", turn=600).do("4; bank")
    assert console.do("4; 4; 4; 1").says("500", "Throw 2").lit == "111100"
    console.do("roll; 5").shows(leds=["on"] * 4 + ["blink", "off"])

    console = switch_on().shows(player="Gran", turn=500, dice=[4, 4, 4, 1])
    console.do("5; bank").do("1; 1; roll; roll; 1").shows(screen="farkle", player="Pip")
    console.do("bank; 1").shows(player="Жора", turn=200).do("3; 3; 3; bank")
    console.do("dice 5 2 2 3 4 6; roll; 1; bank")
    console.do("menu; >Players; >Add a player; >Ready-made names; >Dad; 2").shows(player="Zoë")
    console.shows(scores={"Zoë": 700, "Gran": 550, "Жора": 500, "Pip": 50, "Dad": 50})

    console.do("menu; >Players; >Gran; >Sit out", FARKLE).shows(player="Жора")
    console.do("menu; >Players; >Gran; >Return; menu; >Players; >Жора; >Leave; 6").shows(player="Pip")
    console.do(STRAIGHT, FARKLE, TRIPLES).says("Gran", "Needs 2700 to lead")
    console.do("menu; >Players; >Add a player").says("final round").do("menu; bank; roll; 1", FARKLE, FARKLE)
    console.shows(winner="Zoë", scores={"Zoë": 3200, "Gran": 550, "Pip": 1550, "Dad": 50})
    console.do("1; roll").says("Best turn: Zoë 2500").do("menu; >Scores; >Records").says("Zoë", "1 of 1", "1067", "33%")

    console = switch_on().do("6; roll").shows(screen="handoff", scores={"Zoë": 0, "Gran": 0, "Pip": 0, "Dad": 0})
    assert console.model.game.seats[1].player == Player("Gran", "real", person=2)


def test_saved_names_come_most_frequent_first_and_seat_in_the_order_tapped(switch_on):
    for players in ("Ann,Bo,Hal:easy", "Cy,Bo", "Bo,Cy"):
        switch_on(players).do(FARKLE, "menu; >End; >End the game; 6")
    console = switch_on().says("Bo, Cy").do("bank").says("3 Bo #1 4 Cy #2").do("roll").says("1 Ann")
    assert list(console.do(">Cy; >Ann; >Cy; >Bo; >Start the game").report()["scores"]) == ["Ann", "Cy"]
    console.do("menu; >Players; >Saved names; >Bo; >Forget; 6")
    assert "Bo" not in switch_on().do("menu; >Players; >Choose players").text


def test_names_from_the_config_are_offered_and_saved(switch_on):
    switch_on(players=None, config_players=(Player("Mia", "real"), Player("Tom"))).says("Mia, Tom").do("roll; 1").shows(
        turn=100
    )


def test_bad_names_are_explained(switch_on):
    console = switch_on("Al").do("menu; >Players; >Add a player; >Spell a name; roll").says("cannot be empty")
    console.do("1; bank; spell al; roll").says("Al is already playing")
    console.do("1; bank; spell a; spell aaaaaaaaa; 1; 1").says("12 letters").do("roll")
    assert list(console.report()["scores"]) == ["Al", "Alaaaaaaaaaa"]


def test_real_dice_entry(switch_on):
    console = switch_on("Gran:real,Bo").do("4; 4; 1; roll").says("No score: ⚃\u2007⚃", "Hold 4 to remove it")
    console.shows(flicker=[1, 2], dice=[4, 4, 1])
    console.do("hold 2").shows(dice=[], turn=0).do("1; 1; 5; 5; roll; 1; 1; 1").says("Only 2 dice left").shows(turn=500)
    console.do("hold 1").shows(turn=300, dice=[1, 1, 5, 5])
    console.do("bank").shows(screen="question").do("bank").shows(screen="turn", turn=300)
    console.do("bank; 6").says("Need 200 more").shows(leds=["blink"] * 4 + ["off"] * 2)
    console.do("roll; 1; 1; roll").shows(turn=500, dice=[]).do("roll; 6").shows(scores={"Gran": 500, "Bo": 0})
    console.do("bank; 1; menu; >Undo; 1").shows(turn=300, leds=["blink"] * 4 + ["off"] * 2)


def test_a_double_tap_of_roll_does_not_turn_the_next_face_into_a_farkle(switch_on):
    console = switch_on("Gran:real").do("1; roll; wait 0.2; down roll; wait 0.05; up roll; 1")
    console.shows(screen="turn", turn=200)


def test_a_slow_answer_does_not_clear_the_restored_entry(switch_on):
    switch_on("Gran:real,Bo").do("6; 6; 6; bank; bank; hold 1").shows(turn=600)


def test_the_no_score_bonus_with_real_dice(switch_on):
    console = switch_on("Gran:real,Bo", PRESETS["zilch"]).do("roll").says("Bonus 500").do("1")
    console.shows(turn=500, player="Gran")
    console.do("bank; 6").shows(scores={"Gran": 500, "Bo": 0})


def test_piggybacking_with_both_kinds_of_dice(switch_on):
    console = switch_on("Ann,Gran:real", Rules(piggyback=True, opening=0))
    console.do("dice 2 6 3 6 4 6; roll; 2; 4; 6; bank").shows(screen="piggyback").says("Take 600, 3 dice")
    console.do("1").shows(turn=600, leds=["on"] * 3 + ["off"] * 3).do("1; bank").says("Take 700, 2 dice")
    console.do("dice 5 2; 1").shows(dice=[6, 6, 6, 1, 5, 2], turn=700).do("5; bank")
    console.do("6").shows(screen="handoff", turn=0).do("5; bank; dice 1 2 3 4 5 6; 6").shows(turn=0, leds=["off"] * 6)
    console.do("1; 2; 3; 4; 5; 6; bank").shows(screen="handoff", scores={"Ann": 2850, "Gran": 750})


def test_changing_an_option_in_mid_turn_disturbs_nothing(switch_on):
    coach = "menu; >Players; >Gran; >Help; >coach; menu"
    console = switch_on("Gran:real,Bo").do("4; 4; 4; 1", coach, ">Undo; 1").shows(turn=500)
    assert people.saved_as(console.model, "Gran").kind == "real"
    console.do("roll", coach, "bank; bank; 6").shows(scores={"Gran": 500, "Bo": 0})
    assert switch_on().model.game.seats[0].player.coach


def test_going_and_coming_in_the_final_round(switch_on):
    console = switch_on("A,B,C", Rules(target=1500)).do(STRAIGHT, "menu; >Players; >B; >Sit out")
    console.do("menu; >Players; >B; >Return").says("too late")
    assert console.do("menu; >Players; >C; >Sit out").text[:3] == ["WINNER!", "1500", "A"]


def test_a_spelled_name_is_kept_at_once(switch_on):
    switch_on().do("bank", f"{NEW_NAME} al; roll")
    switch_on().do("menu; >Players; >Saved names").says("1 Al")
