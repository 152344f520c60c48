import csv
import io
import json
import subprocess

import pytest
from PIL import Image

from device.cli.main import main
from device.errors import UserError
from device.runtime.doctor import examine
from farkle import Rules, __version__
from rig.driver import FARKLE, STRAIGHT
from rig.programs import FARKLE as COMMAND

COMMANDS = ["run", "sim", "script", "score", "rules", "doctor", "stats", "export", "advise", "solve", "match"]
COMMANDS += ["backup", "restore"]


@pytest.fixture
def farkle(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("device.config.places.user_state", lambda: tmp_path / "state")
    monkeypatch.setattr("device.config.places.SYSTEM_STATE", tmp_path / "none")

    def call(line, stdin="", status=0):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        try:
            returned = main(line.split())
        except SystemExit as exit:
            returned = exit.code
        out, err = capsys.readouterr()
        assert returned == status, err
        return err if status == 2 else out

    return call


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(farkle, command):
    assert f"example:\n  farkle {command} " in farkle(f"{command} --help")


def test_version(farkle):
    assert farkle("--version") == f"farkle {__version__}\n"


@pytest.mark.parametrize(
    ("line", "stdin", "message"),
    [
        ("score 1 7", "", "'7' is not a die"),
        ("score 1 1 1 1 1 1 1", "", "7 dice are too many"),
        ("score -", "1 5\n\n2 x\n", "line 3 ('2 x'): 'x' is not a die"),
        ("score", "", "required: DIE"),
        ("script -", "roll\n# note\nrol\n", "line 3 ('rol'): unknown instruction 'rol': did you mean 'roll'?"),
        ("script -", "7", "line 1"),
        ("script -", "dice 1 0", "'0' is not a die"),
        ("script -", "wait nan", "is not a time"),
        ("script -", "hold 9", "'9' is not a button"),
        ("script gone.txt", "", "cannot read gone.txt"),
        ("script - --players Ann,ann", "", "duplicate name 'ann'"),
        ("script - --state /dev/null/x", "", "not a folder"),
        ("run --seed 1", "", "--seed"),
        ("sim --port 99999", "", "from 0 to 65,535"),
        ("stats --state gone", "", "not a folder"),
        ("advise --scores 4025,0 1", "", "multiples of 50"),
        ("advise --scores 10000,0 1", "", "reached the target"),
        ("match expert", "", "2 to 12"),
        ("match expert hard", "", "unknown level 'hard'"),
    ],
)
def test_bad_input_gets_one_message(farkle, line, stdin, message):
    error = farkle(line, stdin, status=2)
    assert message in error
    assert error.count("\n") == 1


def test_off_a_pi_run_points_to_sim_and_doctor_fails(farkle, monkeypatch, tmp_path):
    monkeypatch.setattr("device.hardware.pi.DEVICE_TREE", tmp_path)
    assert "farkle sim" in farkle("run", status=2)
    found = {row["check"]: row["status"] for row in rows(farkle("doctor --json", status=1))}
    assert (found["config"], found["board"], found["panel"]) == ("ok", "failed", "skipped")


def test_doctor_keeps_a_cause_apart_from_its_fix_whatever_it_holds(tmp_path):
    (tmp_path / "St. Ives.toml").write_text("[rules]\ntarget = 7\n")
    (found, *_) = examine(tmp_path / "St. Ives.toml", tmp_path)
    assert ("St. Ives.toml" in found.detail, "target" in found.detail, "Ives" in found.fix) == (True, True, False)


def test_score(farkle):
    assert farkle("score 4 4 1 4") == "500: three 4s 400 + one 1 100\n"
    assert farkle("score 1 3") == "Not a valid pick (no score for 3); the best pick is 100: one 1 100\n"
    assert rows(farkle("score - --json --rules simple", "1 1 5 2\r\n1,1,1\r\n".encode("utf-16"))) == [
        {"valid": False, "points": 0, "best": 250},
        {"valid": True, "points": 1000, "best": 1000},
    ]


def test_rules_and_score_follow_the_choice_made_on_the_console(farkle, switch_on):
    switch_on().do("menu; >Rules; >Choose a preset; >Zilch")
    assert "Zilch rules" in farkle("rules")
    assert farkle("score 2 2 3 3 4 6") == "500: no score 500\n"
    assert rows(farkle("rules --rules tavern --json"))[0]["rules"]["target"] == 4000


def test_script_prints_the_documented_line_and_saves_frames(farkle, tmp_path):
    script = "\ufeffdice 1 5 2 3 4 6\r\n\r\nROLL  # throw\r\n1\r\n"
    start, _, last = rows(farkle("script - --players Ann,Bo --frames frames", script))
    assert (start["input"], start["screen"]) == (None, "handoff")
    assert last == {
        "input": "1", "screen": "turn", "text": ["Ann", "0", "100", "Roll 5", "8% risk"],
        "leds": ["blink", "off", "off", "off", "off", "off"], "dice": [1, 5, 2, 3, 4, 6],
        "player": "Ann", "turn": 100, "scores": {"Ann": 0, "Bo": 0}, "winner": None, "flicker": [],
        "sounds": ["pick"],
    }  # fmt: skip
    frames = [Image.open(path) for path in sorted((tmp_path / "frames").iterdir())]
    assert ({frame.size for frame in frames}, len({frame.tobytes() for frame in frames})) == ({(128, 64)}, 3)
    assert not (tmp_path / "state").exists()


def test_a_seed_repeats_a_game(farkle):
    games = [farkle(f"script - --players A:steady,B:easy --seed {seed} --rules tavern", "roll") for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_script_answers_each_line_as_it_arrives():
    with subprocess.Popen(
        [COMMAND, "script", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        assert json.loads(process.stdout.readline())["screen"] == "start"
        process.stdin.write(b"roll\n")
        assert json.loads(process.stdout.readline())["screen"] == "handoff"


def test_stats_and_export_while_a_console_runs(farkle, switch_on, tmp_path):
    assert farkle("stats") == "No games yet.\n"
    switch_on("=1+1,Al;Jo,[b]Zoë", Rules(target=1500)).do(STRAIGHT, FARKLE, FARKLE, "roll", STRAIGHT)
    (stats,) = rows(farkle("stats --json"))
    assert (stats["games"], stats["faces"], stats["fair"]) == (1, [2, 6, 6, 4, 2, 4], 4)
    keys = ("name", "games", "wins", "average_turn", "farkle_rate", "best_turn")
    assert [stats["players"][2][key] for key in keys] == ["Al;Jo", 1, 0, 750, 0.5, 1500]
    assert "[b]Zoë" in farkle("stats")
    first, second = json.loads(farkle("export"))["games"]
    assert (first["winner"], second["state"], len(first["actions"])) == ("=1+1", "unfinished", 4)
    farkle("export --output games.CSV")
    sheet = (tmp_path / "games.CSV").read_text("utf-8-sig")
    assert [row["name"] for row in csv.DictReader(io.StringIO(sheet))][:3] == ["'=1+1", "Al;Jo", "'[b]Zoë"]
    assert list(csv.reader(io.StringIO(sheet), delimiter=";"))[2][0].startswith("Al;Jo")


def test_advise(farkle):
    (advice,) = rows(farkle("advise --scores 4000,6500 --turn 300 --json 1 5 2 3"))
    assert (advice["keep"], advice["action"], advice["exact"]) == ([1, 5], "bank", True)
    (last_chance,) = rows(farkle("advise --scores 9000,10000 --turn 900 --json 1 2"))
    assert last_chance == {"keep": [1], "action": "roll", "win": pytest.approx(1 / 3), "exact": True}
    assert rows(farkle("advise --scores 0,0,0 --json 2 3"))[0]["action"] == "farkle"
    assert "an estimate" in farkle("advise --rules zilch --scores -500,300 --farkles 2 1 2 3")


def test_advise_and_score_follow_a_kept_triple_and_an_outright_win(farkle, tmp_path):
    (tmp_path / "ours.toml").write_text("[rules]\nadd_to_triple = true\nconfirm_triples = true\noutright_win = 2222")
    advise = "advise --rules ours.toml --scores 500 --turn 400"
    assert farkle(f"{advise} 4 2 3").startswith("A farkle")
    assert farkle(f"{advise} --kept 4,4,4 4 2 3").startswith("Keep 4 and roll")
    assert farkle(f"{advise} --kept 4,4,4,5 4 2").startswith("Keep 4 and bank")
    assert "more than the 6 dice" in farkle(f"{advise} --kept 4,4,4 4 2 3 3", status=2)
    assert "wins outright" in farkle(f"{advise} 2 2 2 2 3")
    assert "wins outright" in farkle("score --rules ours.toml 2 2 2 2")


@pytest.mark.slow
def test_solve_reproduces_the_published_figures_afresh(farkle, mocker):
    mocker.patch("device.thinking.win_tables._load", side_effect=AssertionError)
    (solved,) = rows(farkle("solve --rules simple --json"))
    assert (solved["points_per_turn"], solved["first_player_wins"], solved["exact"]) == (446.57144, 0.536953, True)


def test_match(farkle):
    first, again = (rows(farkle("match expert easy --games 30 --seed 1 --rules tavern --json")) for _ in range(2))
    assert first == again
    assert first[0]["games"] == sum(first[0]["wins"]) == 30
    assert first[0]["wins"][0] > 15


def test_a_match_with_no_wins_still_has_a_margin(farkle):
    assert " 0 wins   0.00% ± 42.94%" in farkle("match easy casual --games 1 --seed 1")


def test_a_script_chooses_by_label_on_any_page_in_any_case_and_language(switch_on):
    console = switch_on("Ann").do("menu; choose setup; choose LANGUAGE; choose Deutsch")
    console.do("choose Sprache; choose English; choose Large  print")
    assert console.model.settings.language == "en"
    assert console.model.settings.large_print
    console.do("bank; choose End; choose End the game; choose Yes, end it").shows(screen="start")


@pytest.mark.parametrize(
    ("script", "message"),
    [("choose Setup", "no menu or question"), ("menu; choose Setpu", "choose from .*Setup, End"), ("choose", "as in")],
)
def test_a_label_that_is_not_there_is_an_error(switch_on, script, message):
    with pytest.raises(UserError, match=message):
        switch_on("Ann").do(script)
