"""The card for the players: one page, with nothing to fetch, that says how to play under the rules in force."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path

from device.graphics.font import PIPS
from device.locale import translate
from farkle import Rules
from farkle.card import ScoringRow, rules_name, scoring_rows
from farkle.combinations import spelled
from farkle.dice import FACES
from farkle.sheet import Ties
from farkle.words import _, ngettext, pgettext

Say = Callable[[str], str]


def printed_card(rules: Rules, language: str) -> str:
    def say(text: str) -> str:
        return escape(translate(text, language))

    def listed(texts: Iterable[str]) -> str:
        return "".join(f"<li>{say(text)}</li>" for text in texts)

    rows, game = list(scoring_rows(rules)), list(_game(rules))
    lines = len(rows) + 3 * len(game)
    density = "few" if lines <= 30 else "many" if lines <= 66 else "most"
    title, name = say(_("Farkle")), say(rules_name(rules))
    headings = (_("Your turn"), _("This game"), _("What scores"), _("The buttons"))
    turn_heading, game_heading, scores_heading, buttons_heading = map(say, headings)
    notes = [] if rules.add_to_triple else [_("Dice combine only within one throw.")]
    notes.append(_("For a row such as three pairs, the dice shown are an example."))
    if rules.full_house:
        notes.append(_("A full house adds its points to those of its triple."))
    return f"""<!doctype html>
<html lang="{escape(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: {name}</title>
<style>{Path(__file__).with_suffix(".css").read_text(encoding="utf-8")}</style>
</head>
<body class="{density}">
<svg width="0" height="0" style="position: absolute" aria-hidden="true">{"".join(map(_die_symbol, FACES))}</svg>
<header><h1>{title}</h1><p>{name}</p></header>
<div class="pair">
<section><h2>{turn_heading}</h2><ol>{listed(_turn(rules))}</ol></section>
<section><h2>{game_heading}</h2><ul>{listed(game)}</ul></section>
</div>
<h2>{scores_heading}</h2>
<div class="scores">{"".join(_scoring_row(row, say) for row in rows)}</div>
<p class="note">{" ".join(map(say, notes))}</p>
<h2>{buttons_heading}</h2>
<table>{"".join(_button_rows(rules, say))}</table>
</body>
</html>
"""


def _turn(rules: Rules) -> Iterator[str]:
    yield _("Press Roll to throw {dice} dice.", dice=rules.dice)
    if rules.keep_all:
        yield _("Pick every die that scores, with its button. None may be left.")
    else:
        yield _("Pick at least one die that scores, with its button. Every die that you pick must score.")
    yield _("Press Bank to add the turn's points to your score, or Roll to throw the other dice for more.")
    yield _("A throw in which nothing scores is a farkle: the turn is over, and its points are lost.")
    if rules.must_roll_hot_dice:
        yield _("When every die has scored, they are hot dice: you must throw them all again.")
    else:
        yield _("When every die has scored, they are hot dice: you may throw them all again.")


def _game(rules: Rules) -> Iterator[str]:
    yield from _ending(rules)
    if rules.opening > rules.turn_minimum:
        yield _("Your first Bank must be {points} or more.", points=rules.opening)
    if rules.turn_minimum:
        yield _("Every Bank must be {points} or more.", points=rules.turn_minimum)
    if rules.three_farkles:
        yield _("Three farkles in a row cost {points}.", points=rules.three_farkles)
        if rules.stop_at_zero:
            yield _("A score never goes below 0.")
    if rules.piggyback:
        yield _("Piggyback: once you have opened, you may take over the dice and points of the last Bank.")
    if rules.add_to_triple:
        yield _("A die that matches three or more alike from an earlier throw scores: count the larger set instead.")
    if rules.confirm_triples:
        yield _("After three or more alike, you cannot bank until you keep a single 1 or 5.")
    if rules.knock_back and "knock_back" not in rules.idle_keys:
        yield _("Bank onto another player's exact score, and they lose their last Bank. Not at 0, nor in a last turn.")
    if rules.outright_win:
        yield _("One throw of {dice} wins at once.", dice=" / ".join(map(spelled, rules.winning_throws)))


def _ending(rules: Rules) -> Iterator[str]:
    if rules.rounds:
        yield ngettext(
            "The highest score after {count} round wins.", "The highest score after {count} rounds wins.", rules.rounds
        )
    elif rules.exact_finish:
        yield _("The first to reach exactly {target} wins. No minimum applies to that Bank.", target=rules.target)
        yield _("You cannot pick dice that would pass it. A throw with no other pick is a farkle.")
    elif not rules.final_round:
        yield _("The first to reach {target} wins.", target=rules.target)
    elif rules.equal_turns:
        yield _("When someone reaches {target}, those who have had fewer turns get one more.", target=rules.target)
    else:
        yield _("When someone reaches {target}, everyone else gets one last turn.", target=rules.target)
    if rules.defend_lead:
        yield _("Whoever then takes the lead gives each of the others one more turn.")
    if rules.has_final_round:
        yield _("After those turns, the highest score wins.")
    if "ties" in rules.idle_keys:
        return
    if rules.ties is Ties.PLAY_OFF:
        yield _("Players level at the top take one more turn each, until one leads.")
    else:
        yield _("In a tie, whoever had the score first wins.")


def _button_rows(rules: Rules, say: Say) -> Iterator[str]:
    # Translators: The names on the console's two large buttons.
    roll, bank = (f"<kbd>{say(name)}</kbd>" for name in (pgettext("button", "Roll"), pgettext("button", "Bank")))
    numbers = "<kbd>1</kbd> – <kbd>6</kbd>"
    rows = [
        (say(_("To start")), _("Press the number of players, then Roll. For names, press Bank instead.")),
        (numbers, _("Picks that die, or puts it back. A picked die blinks; one kept from an earlier throw stays lit.")),
        (roll, _("Keeps the picked dice and throws the rest.")),
        (bank, _("Ends the turn and scores its points. Between turns, it offers to undo.")),
        (
            f"{roll} + {bank}",
            _(
                "Together they open the menu: scores, players, rules and Power off. "
                "There, a number chooses and Bank goes back."
            ),
        ),
        (
            say(_("Real dice")),
            _(
                "Choose Menu, Players, your name, Dice. Throw, press the numbers on the dice that you keep, "
                "then Roll or Bank. Hold a number to take it back. For a farkle, press Roll with nothing entered, "
                "then 1."
            ),
        ),
        (
            say(_("Dark panel")),
            _(
                "Press a button to wake it. If a light runs along the buttons, the panel's cable is loose. "
                "If all of them flash twice and pause, ask the builder to run the installer again."
            ),
        ),
    ]
    if rules.piggyback:
        rows.insert(4, (say(_("Piggyback")), _("When it is offered, 1 takes the dice, and Roll starts afresh.")))
    return (f'<tr><th scope="row">{press}</th><td>{say(result)}</td></tr>' for press, result in rows)


def _scoring_row(row: ScoringRow, say: Say) -> str:
    dice = "".join(f'<svg><use href="#die{face}"/></svg>' for face in row.faces)
    picture = f'<span class="dice" role="img" aria-label="{spelled(row.faces)}">{dice}</span>'
    label = "" if row.label == spelled(row.faces) else f"<span>{say(row.label)}</span>"
    return f'<div class="row">{picture}{label}<b>{say(row.value)}</b></div>\n'


def _die_symbol(face: int) -> str:
    pips = "".join(f'<circle cx="{11 + 9 * (pip % 3)}" cy="{11 + 9 * (pip // 3)}" r="3.8"/>' for pip in PIPS[face])
    outline = '<rect x="1.5" y="1.5" width="37" height="37" rx="7" fill="none" stroke="#000" stroke-width="2"/>'
    return f'<symbol id="die{face}" viewBox="0 0 40 40">{outline}{pips}</symbol>'
