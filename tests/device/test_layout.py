"""Every page of every scene, in every language and both print sizes, as it is and with the longest names."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest
from PIL import ImageChops

from device import locale
from device.graphics.font import LARGE, SMALL, TALL, glyph, plain_capitals, reach
from device.graphics.picture import Die, Globe, Text, render, strings
from device.ui import outputs
from device.ui.content import MENU, Code, Play
from device.ui.layout import lay_out
from device.ui.screens.spelling import Spelling
from farkle import Rules
from farkle.words import Message
from rig.driver import FARKLE, STRAIGHT
from rig.scenes import DISPLAY, SCENES, pages, stage, with_longest_names
from tests import pseudo
from tests.layout import layout_faults


@pytest.fixture(autouse=True)
def pseudo_language(monkeypatch):
    real = locale._catalogue
    monkeypatch.setattr(locale, "_catalogue", lambda code: pseudo.Pseudo() if code == pseudo.CODE else real(code))


def texts(picture):
    return [mark for mark in picture if isinstance(mark, Text)]


def faults(model):
    picture, showing = outputs.picture(model), outputs.screen(model)
    yield from layout_faults(picture)
    if model.settings.language == pseudo.CODE:
        return
    yield from (f"cut short: {mark.string}" for mark in texts(picture) if mark.cut)
    is_for_players = not (isinstance(showing.content(model), Code) or model.pacing.stuck or not model.machine.saving)
    if model.settings.large_print and is_for_players:
        small = (mark for mark in texts(picture) if mark.font.height < 1.4 * SMALL.height)
        # Twelve letters and a score of -100000 are more than a line of large print holds.
        yield from (f"small print: {mark.string}" for mark in small if "-100000" not in " ".join(strings(picture)))


def wordings_in(value):
    """Each text of a screen's content, with the fullest wording of the same thing."""
    if isinstance(value, str):
        yield value, value
    elif type(value) is tuple and value and all(isinstance(item, Message) for item in value):
        yield from ((item, value[0]) for item in value)
    elif isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from wordings_in(item)


def heights(models):
    """For each thing said, the heights of the capitals in which it is drawn."""
    found = defaultdict(list)
    for model in models:
        said = wordings_in([outputs.screen(model).content(model), model.notice])
        fullest = {model.style.wordings(text)[0]: first for text, first in said}
        for mark in texts(outputs.picture(model)):
            found[fullest.get(mark.string, mark.string)].append(reach(mark.font, "H")[0])
    return found


def smaller_in_large_print(model):
    """What is missing there counts too, if ordinary print draws it larger than large print's own letters."""
    ordinary, large = (heights(pages(styled(model, large_print=size))) for size in (False, True))
    for text, before in ordinary.items():
        after = large.get(text, [reach(TALL, "H")[0]])
        if max(after) < max(before) or min(after) < min(*before, reach(TALL, "H")[0]):
            yield f"smaller in large print: {text}, {before} to {after}"


def styled(model, **settings):
    return replace(model, settings=replace(model.settings, **settings))


def untranslated(model):
    if isinstance(outputs.screen(model), Spelling):
        return []
    players = [*model.lineup, *(person.player for person in model.people.values())]
    players += [seat.player for seat in model.history.game.seats] if model.history else []
    names = [player.name for player in players if not isinstance(player.name, Message)]
    names += [plain_capitals(name) for name in names if outputs.warning(model)]
    own_names = [locale.translate(locale.OWN_NAME, code) for code in locale.languages()]
    networks = ["Café", "Home", "larch", "larch", "Farkle-", "http://", "/owner"]
    words = " ".join(strings(outputs.picture(model)))
    for name in sorted([*names, *own_names, *networks, "Language", "Easy", "FARKLE", "ROLL", "BANK"], key=len)[::-1]:
        words = words.replace(name, "")
    return [word for word in words.split() if re.search("[aeiouAEIOU]", word) and "…" not in word]


def shows_its_way_back(model, large):
    if not model.screens or outputs.screen(model).name == "goodbye":
        return True
    uncovered = styled(replace(model, notice=None), large_print=large, language="en")
    return all(
        re.search(r"Bank(=back|=erase|←)|=menu|=exit", " ".join(strings(outputs.picture(page))))
        for page in pages(uncovered)
    )


@pytest.mark.parametrize("name", SCENES)
def test_every_language_and_size(switch_on, name):
    staged, found = stage(switch_on, name).model, set()
    for language in (*locale.languages(), pseudo.CODE):
        for large in (False, True):
            sized = styled(staged, language=language, large_print=large)
            for model in (*pages(sized), *pages(with_longest_names(sized))):
                found |= {(language, "large" if large else "ordinary", str(fault)) for fault in faults(model)}
    for language, model in product(locale.languages(), (staged, with_longest_names(staged))):
        found |= {(language, fault) for fault in smaller_in_large_print(styled(model, language=language))}
    in_pseudo = styled(staged, language=pseudo.CODE)
    found |= {("no way back", large) for large in (False, True) if not shows_its_way_back(staged, large)}
    found |= {("untranslated", word) for model in pages(in_pseudo) for word in untranslated(model)}
    assert not found, "\n".join(map(str, sorted(found, key=str)))


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
def test_a_warning_touches_nothing(switch_on, name):
    staged = stage(switch_on, name).model
    for language, large in product(locale.languages(), (False, True)):
        for model in pages(styled(staged, language=language, large_print=large)):
            warned = lay_out(outputs.screen(model).content(model), model.style, "W" * 21)
            assert layout_faults(warned) == [], (language, large)


@pytest.mark.parametrize(
    "name", ["start-again", "hand-off", "final-round", "real-hand-off", "computer-hand-off", "piggyback", "farkle-read"]
)
def test_the_way_to_the_menu_shows_between_turns(switch_on, name):
    staged = with_longest_names(stage(switch_on, name).model)
    for language, large in product(locale.languages(), (False, True)):
        model = styled(staged, language=language, large_print=large)
        said = " ".join(strings(outputs.picture(model)))
        assert any(wording in said for wording in model.style.wordings(MENU)), said


@pytest.mark.parametrize("name", ["thrown", "picking", "hot-dice", "real-thrown", "coach", "bank-loses", "exact-hit"])
def test_no_stake_is_smaller_in_large_print(switch_on, name):
    staged = stage(switch_on, name).model
    content = outputs.screen(staged).content(staged)
    assert isinstance(content, Play)
    for language, points in product(locale.languages(), (50, 550, 1550, 12_050, 100_000)):
        style = staged.style._replace(language=language)
        ordinary, large = (lay_out(content._replace(points=points), style._replace(large=on)) for on in (False, True))
        before, after = (next(mark for mark in texts(each) if mark.string == str(points)) for each in (ordinary, large))
        assert after.font.height >= before.font.height
        assert layout_faults(large) == []
        assert points > 10_000 or texts(large)[-1] != after, "nothing says what to do"


def lit_pixels(*marks):
    return render(marks).histogram()[255]


def test_large_print_has_bolder_dice_and_words(switch_on):
    thrown = switch_on("Ann").do("dice 1 2 3 4 5 6; roll").model
    ordinary, large = (outputs.picture(styled(thrown, large_print=on)) for on in (False, True))
    for thin, bold in zip(
        *([mark for mark in each if isinstance(mark, Die)] for each in (ordinary, large)), strict=True
    ):
        assert lit_pixels(bold) > 1.7 * lit_pixels(thin)
    rows = render((Text(0, 12, "H", texts(large)[-1].font),))
    assert [bool(rows.getpixel((x, 3))) for x in range(7)] == [True, True, False, False, True, True, False]


@pytest.mark.parametrize("large", [False, True])
def test_numerals_draw_each_face_as_its_digit(switch_on, large):
    console = switch_on("Ann", large_print=large, numerals=True).do("dice 1 2 3 4 5 6; roll")
    for die in (mark for mark in outputs.picture(console.model) if isinstance(mark, Die)):
        drawn = console.board.image().crop((die.x + 4, die.y + 2, die.x + 14, die.y + 17))
        shared = {
            face: ImageChops.logical_xor(drawn, glyph(LARGE, str(face)).crop((0, 2, 10, 17))).histogram()[255]
            for face in range(1, 7)
        }
        assert min(shared, key=shared.get) == die.face
        assert shared[die.face] <= 20 * large  # a bold stroke is one pixel wider


def test_numerals_are_chosen_in_setup_and_remembered(switch_on):
    pips = switch_on("Ann").do("dice 1 2 3 4 5 6; roll")
    before = pips.board.image()
    pips.do(f"{DISPLAY}; >Numerals").says("Numerals on")
    restarted = switch_on()
    assert restarted.board.image() != before
    assert restarted.do(f"{DISPLAY}; >Numerals; menu; bank").board.image() == before


@pytest.mark.parametrize("name", ["Zoë", "Player 1", "Émile", "Ågy", "Maximilianus"])
def test_the_winner_is_no_smaller_in_large_print_and_the_review_has_a_label(switch_on, name):
    won = switch_on(name, Rules(target=1500)).do(STRAIGHT, "wait 6").shows(screen="winner").model
    for language in locale.languages():
        model = styled(won, language=language, large_print=True)
        assert [*faults(model), *smaller_in_large_print(model)] == []
        assert "2=" in " ".join(strings(outputs.picture(model)))


@pytest.mark.parametrize(("language", "large"), list(product(locale.languages(), (False, True))))
def test_following_the_globe_leads_to_the_languages(switch_on, language, large):
    console = switch_on("Ann", large_print=large, language=language).do("menu")
    for _press in range(6):
        if globes := [mark for mark in outputs.picture(console.model) if isinstance(mark, Globe)]:
            last_read = console.text
            console.do(str(globes[0].number))
    console.says("English")
    assert "Language" in last_read


def test_a_turn_takes_the_same_presses_in_large_print(switch_on):
    console = switch_on("Ann,Bo", large_print=True).do(STRAIGHT)
    console.shows(scores={"Ann": 1500, "Bo": 0})
    assert min(mark.font.height for mark in texts(outputs.picture(console.model))) == TALL.height


def test_two_players_standings_use_the_whole_panel(switch_on):
    rows = texts(outputs.picture(switch_on("Ann,Bo").do(STRAIGHT, "menu; >Scores; >This game").model))
    assert {mark.font.height for mark in rows if mark.string in ("1 Ann", "2 Bo")} == {20}


def test_the_large_font_is_as_tall_as_promised():
    small, large = (glyph(font, "H").getbbox() for font in (SMALL, TALL))
    assert large[3] - large[1] >= 1.4 * (small[3] - small[1])


def test_a_highlight_keeps_its_name_on_one_line(switch_on):
    console = switch_on(rules=Rules(target=1500)).do(
        "roll; dice 1 5 2 3 4 4 2 2 3 4 6; roll; 1; roll", STRAIGHT, FARKLE
    )
    assert console.do("1; roll").text[5:8] == ["Biggest loss:", "Player 1", "100"]


def test_a_second_press_of_large_print_changes_no_other_setting(switch_on):
    console = switch_on("Ann,Bo")
    before = console.model.settings
    assert console.do("menu; >Setup; 2").says("Large print on").do("2").model.settings == before
