import re

import pytest

from device.config.load import Config, ConfigError, load_config, load_rules, parse_players
from device.config.text import decode
from device.config.wiring import Display, Pins
from device.errors import UserError
from device.state.settings import SETTINGS, Settings
from farkle import PRESETS, Player, Rules
from rig.programs import ROOT

CLEAN = """\
[rules]
base = "ten-thousand"
target = 10000
straight = 1500
final_round = false
kinds = "add"

[[players]]
name = "Zoë"
kind = "real"

[display]
address = 0x3D
"""


@pytest.fixture
def load(tmp_path):
    def read(content):
        path = tmp_path / "config.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_config(path)._replace(path=None)

    return read


def test_the_clean_file(load):
    config = load(CLEAN)
    assert (config.rules.opening, config.rules.final_round, config.rules.kinds) == (1000, False, "add")
    assert (config.players, config.display) == ((Player("Zoë", "real"),), Display(address=0x3D))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(load, encoding, newline):
    assert load(CLEAN.replace("\n", newline).encode(encoding)) == load(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_text_is_read_as_written(encoding):
    names = ["Zoë", "Åsa", "Éloïse", "Jörg", "Begoña", "ÉLÉONORE", "Søren", "Zoë’s"]
    names += [] if encoding == "cp1252" else ["Жанна", "李雷", "Nguyễn", "Łukasz", "😀", 'Ü", "Ñoño", "Ève']
    shapes = ['players=["{}"]', '[[players]]\nname = "{}"\n', "# {}\nroll\n1\nbank\n", "# “{}”\n1 5 5\n"]
    texts = ["", "1", "roll # “x”\n", *(shape.format(name) for shape in shapes for name in names)]
    assert [decode(text.encode(encoding)) for text in texts] == texts


def test_a_comment_in_another_code_page_does_no_harm(load):
    assert load("# Ťažké\n[rules]\ndice = 5".encode("cp1250")).rules == Rules(dice=5)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[rules]", "[Rules]"),
        ("[[players]]", "[[PLAYERS]]"),
        ("final_round", "Final-Round"),
        ("base = ", "base\u00a0=\u00a0"),
        ('"ten-thousand"', '"Ten_Thousand"'),
        ('"add"', '"ADD"'),
        *[("1500", typed) for typed in ('"1500"', '"1,500"', '" 1.500 "')],
        *[("10000", typed) for typed in ('"10 000"', '"10\u00a0000"', '"10\u202f000"', "10_000")],
        *[("false", typed) for typed in ('"no"', "no", "No # comment", "False", '"OFF"')],
        *[("0x3D", typed) for typed in ('"0x3d"', "61", '"61"', "0x7A")],
    ],
)
def test_however_it_was_typed(load, clean, typed):
    assert load(CLEAN.replace(clean, typed)) == load(CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[rules]\ntaget = 5000", "did you mean 'target'"),
        ("[rules]\nexact = true", r"did you mean 'exact_finish'\?$"),
        ("[rules]\ngoal = 5000", "'goal': docs/configuration.md lists them"),
        ('[rules]\nbase = "greed"', "'greed': choose from classic"),
        ("[rule]", "did you mean 'rules'"),
        ("target = 5000", r"put a \[rules\] line"),
        ('[rules]\nbase = "zilsh"', "did you mean 'zilch'"),
        ('[rules]\nkinds = "doubel"', "rules.kinds.*did you mean 'double'"),
        ("[rules]\ntarget = 400", "target must be a multiple of 50 from 500 to 100,000, not 400"),
        ("[rules]\nstraight = 1.500", "straight must be a multiple of 50"),
        ('[rules]\nstraight = "1,50"', "straight must be"),
        ("[rules]\nstraight = true", "straight must be"),
        ("[rules]\npiggyback = 2", "piggyback must be true or false"),
        ("[rules]\ntarget = 500\nopening = 1000", "opening .* above the target"),
        ("[rules]\ntarget = 500\nTarget = 600", "target is given twice"),
        ("[rules]\n\ntarget = 10,000", "line 3"),
        ('[rules]\nbase = """zilch', "line 2"),
        ("[pins]\nleds = [17, 22,\n[sound]\nenabled = no", "not closed"),
        ("[rules]\nour own rules", "line 2: this is not a setting"),
        ("[rules]\ntarget =", "target has no value"),
        ("[rules]\nrounds = 5\nexact_finish = yes", "exact_finish .* rounds"),
        ("[rules]\noutright_win = [1, 1, 1, 1, 1, 1]", "a list of whole throws"),
        ('[rules]\noutright_win = ["117"]', "outright_win.*'117' is not a set of dice"),
        ("[rules]\noutright_win = true", "outright_win"),
        ("[rules]\ndefend_lead = yes\nrounds = 3", "defend_lead and rounds"),
        ("[rules]\ndice = 4", "dice must be a whole number from 5 to 6"),
        ("[rules]\ncombinations = 5", r"write \[rules.combinations\]"),
        ("[rules.combinations]\n127 = 500", "'127' is not a set of dice"),
        ("[rules.combinations]\n12 = 525", "combinations.12 must be a multiple of 50"),
        ('[rules.combinations]\n12 = 500\n"2 1" = 600', "two rows for the dice 12"),
        ('players = ["Ann", 5]', "each of players must be text"),
        ("rules = 3", "must be a table"),
        ('[players]\nname = "A"', "double brackets"),
        ('[[players]]\nname = "A"\n[[players]]\nname = "a"', "number 2: duplicate"),
        ('[[players]]\nkind = "real"', "cannot be empty"),
        ("[pins]\nroll = 4", r"pins.roll: GPIO 4 is also pins.buttons \(die 1\)"),
        ("[pins]\nbank = 3", "pins.bank: GPIO 3 is reserved for I2C SCL"),
        ("[pins]\nbuzzer = 0", "pins.buzzer: GPIO 0 is reserved"),
        ("[pins]\nbank = 40", "pins.bank must be a GPIO"),
        ("[pins]\nleds = [1, 2]", "list of six"),
        ('[pins]\nroll_led = 24\n[display]\nbus = "spi"', "display.dc: GPIO 24 is also pins.roll_led"),
        ('[pins]\nroll = 10\n[display]\nbus = "spi"', "reserved for SPI MOSI"),
        ("[display]\naddress = 0x40", "0x3C or 0x3D"),
        ("[display]\nrotate = 90", "0 or 180"),
        ("[display]\ndc = 14", "does not apply"),
        ('[display]\nbus = "spi"\nspi_hz = 3000000', "spi_hz must be one of 500000, 1000000,"),
        ("[scoreboard]\nport = 70000", "port must be"),
        ('[scoreboard]\nhost = "my pi"', "IPv4"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="huge"),
        pytest.param("a = " + "[" * 5000, "config.toml", id="deep"),
    ],
)
def test_mistakes_are_named(load, content, message):
    with pytest.raises(ConfigError, match=message):
        load(content)


@pytest.mark.parametrize(
    ("line", "cause", "meant"),
    [
        ("target: 5000", "one = between", {"target": 5000}),
        ("target 5000", "one = between", {"target": 5000}),
        ("target == 5000", "one = between", {"target": 5000}),
        ("final round = no", "no spaces", {"final_round": False}),
        ("Final Round: No", "one = between them, and a key has no spaces", {"final_round": False}),
        ("kinds = double # ours", "plain quotes", {"kinds": "double"}),
        ("kinds = “double”", "plain quotes", {"kinds": "double"}),
        ('kinds = "double', "plain quotes", {"kinds": "double"}),
        ("target = 5,000", "digits alone", {"target": 5000}),
        ("target = 5 000 points", "nothing follows", {"target": 5000}),
        ("[rules.combinations]\n6 6 6 = 50", "go in quotes", {"combinations": {"666": 50}}),
        ("[rules.combinations", "in its brackets", {}),
    ],
)
def test_a_mistyped_line_is_shown_as_it_should_be(load, line, cause, meant):
    *above, mistyped = ["[rules]", *line.split("\n")]
    with pytest.raises(ConfigError, match=f"line {len(above) + 1}: .*{cause}") as error:
        load("\n".join([*above, mistyped]))
    assert load("\n".join([*above, error.value.reason.partition(": write ")[2]])).rules == Rules(**meant)


@pytest.mark.parametrize(
    ("content", "advice", "followed"),
    [
        ("[rules]\n[sound]\n[rules]\ndice = 5", "line 3: [rules] is given twice: move", "[rules]\ndice = 5\n[sound]"),
        ("[rules]\ndice = 5\ndice = 6", "line 3: dice is given twice: remove one", "[rules]\ndice = 5"),
        ("dice = 5\n[rules]", "move it to just below the [rules] line", "[rules]\ndice = 5"),
        ("[rules]\n[rules.combinations]\ndice = 5", "just below the [rules] line", "[rules]\ndice = 5"),
        ("[rules]\n12 = 500", "[rules.combinations]", "[rules]\n[rules.combinations]\n12 = 500"),
        ("[combinations]\n12 = 500", "[rules.combinations]", "[rules.combinations]\n12 = 500"),
        ("[rules]\nrotate = 180", "put a [display] line above it", "[rules]\n[display]\nrotate = 180"),
        ('[sound]\nplayers = ["Ann"]', "move it to the top", 'players = ["Ann"]\n[sound]'),
        ("players = [Ann, Bo]", 'write players = ["Ann", "Bo"]', 'players = ["Ann", "Bo"]'),
        ('[players]\nnames = ["Ann", "Bo"]', 'write players = ["Ann", "Bo"]', 'players = ["Ann", "Bo"]'),
        ("; ours\n[rules]\ndice = 5", "a comment begins with #", "# ours\n[rules]\ndice = 5"),
    ],
)
def test_following_the_advice_works(load, content, advice, followed):
    with pytest.raises(ConfigError, match=re.escape(advice)):
        load(content)
    assert load(followed) != Config()


def test_players_as_a_list(load):
    assert load('players = ["Ann", "Gran:real"]').players == (Player("Ann"), Player("Gran", "real"))


@pytest.mark.parametrize(
    ("written", "throws"),
    [('["6 6 6 6", 111111, "1-1-1-1-1-1"]', ("111111", "6666")), ("111111", ("111111",)), ("[]", ()), ("false", ())],
)
def test_winning_throws_as_people_write_them(load, written, throws):
    assert load(f"[rules]\noutright_win = {written}").rules.outright_win == throws


def test_own_rows_as_people_write_dice(load):
    rows = '[rules.combinations]\n333222 = "1,000"\n"6 6 6 6 6 6" = 10000\n1-2-3 = 150\n"4, 4" = 0'
    assert load(rows).rules.combinations == {"44": 0, "123": 150, "222333": 1000, "666666": 10000}


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ('base = "zilch"\nfour_kind = 2000', 'four_kind has no effect while kinds is "double": set kinds = "fixed"'),
        ("extra_die = 200", 'extra_die has no effect while kinds is "fixed": set kinds = "bonus"'),
        ("dice = 5\nthree_pairs = 500", "three_pairs has no effect while dice is 5"),
        ("rounds = 5\ntarget = 5000", "target has no effect while rounds is 5"),
        ('exact_finish = yes\nties = "Play-off"', "ties has no effect while exact_finish is true"),
        ("stop_at_zero = yes", "stop_at_zero has no effect while three_farkles is 0"),
    ],
)
def test_a_key_without_effect_is_reported(load, caplog, keys, warning):
    load(f"[rules]\n{keys}")
    assert warning in caplog.text


def test_optional_parts_give_way(load):
    assert load('[display]\nbus = "SPI"').pins == Pins(roll_led=None, bank_led=None)
    assert load('[pins]\nroll = 18\nbank_led = "none"').pins == Pins(roll=18, buzzer=None, bank_led=None)


REFERENCE, FITTED = '[display]\nbus = "spi"\ndc = 2\nreset = 3\n', Display(bus="spi", dc=2, reset=3)


@pytest.mark.parametrize(
    ("content", "display"),
    [
        ("[pins]\nroll = 4\n[display]\nrotate = 180", Display(rotate=180)),
        ('[pins]\nroll = 4\n[display]\nbus = "spi"', Display(bus="spi")),
        ('[pins]\nroll = 24\n[display]\nbus = "spi"', None),
        ('[display]\nbus = "spi"\ndc = 23', None),
        ('[display]\nbus = "spi"\ndc = two', None),
        ('[display]\nbus = "spi"\ndc = 10', None),
        (f"{REFERENCE}[pins]\nleds = [17, 22, 12,\n  13, 16, 2]", None),
        (f"[rules]\ntarget: 5000\n{REFERENCE}", FITTED),
        (f"[pins]\nfilter_ms = 2\nroll = 4\n{REFERENCE}", FITTED),
        (f"{REFERENCE}rotate = 90", FITTED),
        (f"{REFERENCE}rotate = 180\nbrightnes = 5", FITTED._replace(rotate=180)),
        (f"{REFERENCE}address = 0x3C", FITTED._replace(address=0x3C)),
        ("[display\nBus: spi # ours\ndc 2\nreset = 3", FITTED),
        ('[display]\nbuss = "spi"\ndc = 2\nreset = 3', FITTED),
        ('[display]\n# bus = "spi"\n# dc = 2\nrotate = 90', Display()),
    ],
)
def test_an_error_is_shown_only_where_no_doubtful_pin_is_driven(load, content, display):
    with pytest.raises(ConfigError) as error:
        load(content)
    assert error.value.display == display


def test_the_installed_config_shows_the_true_defaults(load):
    template = (ROOT / "systemd/config.toml").read_text()
    spelled_out = load(re.sub(r"^# (\w+ = )", r"\1", template, flags=re.M))
    assert load(template) == spelled_out._replace(chosen={}) == Config()
    assert spelled_out.chosen == {name: getattr(Settings(), name) for name in SETTINGS}


def test_the_users_config_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path)
    (tmp_path / "config.toml").write_text("[scoreboard]\nenabled = yes")
    assert load_config(None).settings.scoreboard


def test_rules_by_name_or_file(tmp_path):
    (path := tmp_path / "ours.toml").write_text("[rules]\ntarget = 5000")
    assert (load_rules("ZILCH"), load_rules(str(path))) == (PRESETS["zilch"], Rules(target=5000))
    path.write_text("")
    for value, message in [("clasic", "'classic'"), ("gone.toml", "cannot read"), (str(path), r"no \[rules\]")]:
        with pytest.raises(UserError, match=message):
            load_rules(value)


def test_player_lists():
    assert parse_players(" Ann , Gran:Real") == (Player("Ann"), Player("Gran", "real"))
    for value, message in [("Ann,,Bo", "empty"), ("A:exprt", "'expert'"), (",".join("ABCDEFGHIJKLM"), "1 to 12")]:
        with pytest.raises(UserError, match=message):
            parse_players(value)
