"""The translations."""

import json

import pytest
from babel.messages.pofile import read_po

from device import locale
from device.cli.main import main as farkle
from device.graphics import font
from device.ui.screens.line_up import _READY_MADE
from farkle import Player
from farkle.words import ngettext
from rig.driver import STRAIGHT

CODES = locale.languages()[1:]
FOR_BROWSERS = {
    "device/web/printed_card.py",
    *(f"device/web/{name}.py" for name in ("captions", "simulator_words", "speech", "wording")),
    *(f"device/web/owner/{name}.py" for name in ("forms", "guards", "routes", "site", "transfers")),
}


def translations(code):
    with (locale.FOLDER / f"{code}.po").open("rb") as file:
        catalogue = read_po(file)
    for message in catalogue:
        for form in message.string if message.pluralizable else [message.string] if message.id else []:
            yield message, form


@pytest.mark.parametrize(
    ("code", "none", "one"),
    [("de", "0 Punkte", "1 Punkt"), ("fr", "0 point", "1 point"), ("es", "0 puntos", "1 punto")],
)
def test_plurals_follow_the_language(code, none, one):
    assert [locale.translate(ngettext("{count} point", "{count} points", count), code) for count in (0, 1)] == [
        none,
        one,
    ]


def test_setup_lists_each_language_under_its_own_name_and_the_choice_lasts(switch_on):
    console = switch_on("Ann,Bo").do(STRAIGHT, "menu; >Setup; >Language")
    console.says("English", "Deutsch", "Français", "Español")
    console.do(">Français").says("Options", "Langue")
    switch_on().says("500 pour ouvrir")


@pytest.mark.parametrize("code", CODES)
def test_the_fonts_have_every_letter_of_the_panels_text(code):
    on_panel = (form for message, form in translations(code) if dict(message.locations).keys() - FOR_BROWSERS)
    letters = set("".join(on_panel)) - set(" ?")  # a font draws what it lacks as a question mark
    for each in (font.SMALL, font.TALL, font.MEDIUM, font.LARGE, font.HUGE):
        drawn, lacking = {letter: font._draw(each, letter) for letter in letters}, font._draw(each, "\uffff")
        assert {letter for letter, image in drawn.items() if image == lacking or not image.getbbox()} == set()


@pytest.mark.parametrize("code", CODES)
def test_the_buttons_keep_their_printed_names(code):
    for message, form in translations(code):
        if message.context == "button" or ("=" in message.id and not message.id.startswith("Both")):
            assert [name in form for name in ("Roll", "Bank")] == [name in message.id for name in ("Roll", "Bank")], (
                form
            )


@pytest.mark.parametrize("code", CODES)
def test_ready_made_names_are_in_the_language_and_differ(code, switch_on):
    names = [locale.translate(name, code) for name in _READY_MADE]
    assert len({Player(name).key for name in names}) == len(names)
    switch_on(language=code).do("bank; >Add a player; >Ready-made names; 1; >Start the game").shows(
        scores={names[0]: 0}
    )


def test_the_command_line_stays_english(tmp_path, capsys):
    (config := tmp_path / "config.toml").write_text('[interface]\nlanguage = "de"')
    options = ["--config", str(config), "--state", str(tmp_path)]
    farkle(["rules", *options])
    assert "Three pairs" in capsys.readouterr().out
    farkle(["rules", "--json", *options])
    assert ["Three pairs", "1500"] in json.loads(capsys.readouterr().out)["card"]
    config.write_text('[interface]\nlanguage = "de"\n[rules]\ntarget = 500\nopening = 1000')
    assert farkle(["rules", *options])
    assert "opening" in capsys.readouterr().err
