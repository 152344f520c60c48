"""Luck on the panel, the scoreboard and in `stats`, and the verdict on the dice."""

import json
import sqlite3
from contextlib import closing

from device.cli.main import main
from device.config.sections import Scoreboard
from device.saves.files import FILE_NAME
from device.web.standings import standings
from farkle import Rules
from farkle.strategy.luck import fortunes
from rig.driver import FARKLE, STRAIGHT
from rig.programs import free_port

SHORT = Rules(target=1500)


def pages(console):
    return " ".join(" ".join(console.do("roll").text) for _ in range(8))


def test_the_review_says_whose_dice_were_lucky(switch_on):
    console = switch_on("Ann,Bo,Cy:totals", SHORT, scoreboard=True, config_scoreboard=Scoreboard(port=free_port()))
    told = {each["name"]: each["said"] for each in standings(console.do(STRAIGHT, FARKLE, "roll; 1").model)["verdicts"]}
    assert told["Ann"][0] == "Lucky: the dice gave 1400 more than usual."
    assert told["Bo"] == ["Unlucky: the dice gave 500 less than usual.", "No slips found."]
    assert told["Cy"] == ["Totals cannot be judged."]
    said = pages(console.do("2"))
    assert told["Ann"][0] in said
    assert told["Bo"][0] in said
    assert told["Cy"][0] in said


def test_stats_sums_each_persons_luck_whether_or_not_it_was_saved(switch_on, tmp_path, capsys):
    def luck():
        main(["stats", "--json", "--state", str(tmp_path / "state")])
        return {each["name"]: each["luck"] for each in json.loads(capsys.readouterr().out)["players"]}

    console = switch_on("Ann,Bo", SHORT).do(STRAIGHT, FARKLE)
    ann, bo = fortunes(console.model.history)
    console.do("roll", STRAIGHT, FARKLE, "roll", STRAIGHT)
    expected = {"Ann": round(2 * ann.luck + bo.luck), "Bo": round(ann.luck + bo.luck)}
    assert luck() == expected
    with closing(sqlite3.connect(tmp_path / "state" / FILE_NAME)) as db, db:
        assert db.execute("UPDATE results SET luck = NULL WHERE luck IS NOT NULL").rowcount == 4
    assert luck() == expected


def test_the_verdict_on_the_dice_keeps_people_and_computers_apart(switch_on):
    console = switch_on("Ann,Bo").do(FARKLE, "menu; >Scores; >Are the dice fair?").says("Too few throws")
    console.says("Farkles 100%", "Expected 2%").do("menu; bank", *[FARKLE] * 19, "menu; >Scores; >Are the dice fair?")
    assert "Computers' dice 3/3 Too few throws Dice thrown 0" in pages(console.says("Unusual", "Dice thrown 120"))
