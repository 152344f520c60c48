import re
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest

from device.cli.main import main
from device.locale import languages
from device.web.printed_card import printed_card
from farkle import PRESETS, Rules
from rig.browser import chromium, find_chromium
from rig.driver import STRAIGHT

SIXES = [dice for dice in combinations_with_replacement(range(1, 7), 6) if 1 < len(set(dice)) < 6]
WORDY = replace(
    PRESETS["zilch"],
    **dict.fromkeys(["target", "three_farkles", "low_straight", "high_straight", "two_triples", "full_house"], 100_000),
    **dict.fromkeys(["piggyback", "stop_at_zero", "equal_turns"], True),
    opening=1000,
    ties="play_off",
)
NEWER = dict.fromkeys(["add_to_triple", "confirm_triples", "keep_all", "knock_back", "defend_lead"], True)
EVERY_RULE = replace(WORDY, **NEWER, equal_turns=False, outright_win=SIXES[:12])


def with_rows(rules, count):
    return replace(rules, combinations=dict.fromkeys(SIXES[::7][:count], 100_000))


# The fullest cards of each size of type.
CARDS = {
    **{f"classic and {count}": with_rows(Rules(), count) for count in (3, 39)},
    **{f"wordy and {count}": with_rows(WORDY, count) for count in (8, 64)},
    "knocking": Rules(knock_back=True),
    "newer and 27": with_rows(Rules(**NEWER), 27),
    "every rule and 64": with_rows(EVERY_RULE, 64),
    "exact": replace(WORDY, equal_turns=False, exact_finish=True, dice=5),
}


@pytest.mark.slow
def test_the_card_is_one_page_on_either_paper(needs):
    needs(find_chromium(), "Chromium")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 703, "height": 900})  # 186 mm
        page.emulate_media(media="print")
        for language in languages():
            for name, rules in CARDS.items():
                page.set_content(printed_card(rules, language))
                assert page.evaluate("document.body.offsetHeight") / 96 * 25.4 < 255, (name, language)
                rows = "[...document.querySelectorAll('.row, body')]"
                assert page.evaluate(f"{rows}.every(row => row.scrollWidth <= row.clientWidth + 1)"), (name, language)
        page.set_content(printed_card(CARDS["wordy and 64"], "fr"))
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper


def test_the_card_has_the_rules_in_force(tmp_path, capsys):
    (config := tmp_path / "config.toml").write_text("[rules]\ndice = 5\nrounds = 8\n[rules.combinations]\n1234 = 250")
    card = tmp_path / "card.html"
    main(["rules", "--config", str(config), "--state", str(tmp_path), "--card", str(card)])
    page = card.read_text()
    assert str(card) in capsys.readouterr().out
    assert ("throw 5 dice" in page, "after 8 rounds" in page, "Three pairs" in page) == (True, True, False)
    (row,) = (line for line in page.splitlines() if "<b>250</b>" in line)
    assert re.findall(r"#die(\d)", row) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(("name", "message"), [("ours.toml", "must end in .html"), ("gone/card.html", "cannot write")])
def test_a_card_that_cannot_be_written(tmp_path, capsys, name, message):
    assert main(["rules", "--state", str(tmp_path), "--card", str(tmp_path / name)]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_the_card_follows_the_language_chosen_in_the_menus(switch_on, tmp_path):
    switch_on().do("menu; >Setup; >Language; >Français")
    main(["rules", "--rules", "zilch", "--state", str(tmp_path / "state"), "--card", str(tmp_path / "card.html")])
    page = (tmp_path / "card.html").read_text(encoding="utf-8")
    assert ('<html lang="fr">' in page, "Les boutons" in page) == (True, True)


def test_the_card_explains_each_rule_that_is_on_and_no_other():
    words = ["count the larger set", "single 1 or 5", "None may be left", "lose their last Bank", "then takes the lead"]
    for key, said in zip(NEWER, words, strict=True):
        assert [text for text in words if text in printed_card(Rules(**{key: True}), "en")] == [said]
    assert "only within one throw" not in printed_card(Rules(add_to_triple=True), "en")
    assert "2-2-2-2 wins at once" in printed_card(Rules(outright_win=["2222"]), "en")


@pytest.mark.parametrize(
    ("then", "option", "is_said"),
    [
        ("", [], True),
        ("", ["--rules", "simple"], False),
        ("bank; >End; >End the game; 6", [], False),
        ("bank; >End; >Finish now; 6", [], False),
        (">Choose a preset; >Classic", [], False),
    ],
)
def test_it_says_when_the_game_in_progress_has_other_rules(switch_on, tmp_path, caplog, then, option, is_said):
    switch_on("Ann,Bo").do(STRAIGHT, "menu; >Rules; >Choose a preset; >Simple; wait 3", then)
    main(["rules", *option, "--state", str(tmp_path / "state"), "--card", str(tmp_path / "card.html")])
    assert ("next game's rules" in caplog.text) == is_said
    assert "no saves" not in caplog.text


@pytest.mark.parametrize("folder", [".", "missing"])
def test_it_says_when_the_state_folder_has_no_saves(tmp_path, caplog, folder):
    assert not main(["rules", "--state", str(tmp_path / folder), "--card", str(tmp_path / "card.html")])
    assert "has no saves" in caplog.text
