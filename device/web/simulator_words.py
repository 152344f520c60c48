"""All that the simulator's page says: its labels, and the panel and the dice in words."""

from typing import Any

from device.state.buttons import DIE_BUTTONS
from device.ui import outputs
from device.ui.content import Keypad, Offer, Play, Spotlight
from device.ui.model import Model
from device.ui.screens.end import Goodbye
from device.ui.table import this_turn
from device.ui.table.status import Stage, stage
from device.web.speech import as_one, numbered, sentences
from device.web.wording import in_language, spoken
from farkle.words import _, pgettext


def simulator_words(model: Model) -> dict[str, Any]:
    cover = _cover(model)
    page = {
        "words": _fixed_words() | {f"button{number}": label for number, label in enumerate(_labels(model), 1)},
        "cover": cover,
        "sentences": [cover] if cover else [*sentences(model, reads_menus=True), *_prompts(model)],
    }
    return in_language(page, model.settings.language)


def _prompts(model: Model) -> list[str]:
    """What the buttons do between turns."""
    content = outputs.screen(model).content(model)
    if isinstance(content, Offer):
        return as_one(model, [*(numbered(content.answers) if model.screens else ()), *content.hints])
    if not isinstance(content, Spotlight | Keypad) or model.screens or stage(model) is Stage.TURN:
        return []
    if isinstance(content, Spotlight) and stage(model) is Stage.WON:
        return as_one(model, [content.line, *content.hints])
    return [] if model.game.seat.player.kind.is_computer else as_one(model, content.hints)


def _fixed_words() -> dict[str, str]:
    return {
        "title": "Farkle",
        # Translators: This and the next are the two large buttons. Use the names that the panel gives them.
        "roll": pgettext("button", "Roll"),
        "bank": pgettext("button", "Bank"),
        # Translators: Stands between the Roll and Bank buttons, which open the menu when pressed together.
        "both": _("both = menu"),
        # Translators: Keep the square brackets, which draw a key. The keys are R and B in every language.
        "keys": _("Keys [1] to [6] pick dice, [R] rolls, [B] banks, and [R]+[B] opens the menu."),
        "scoreboard": pgettext("link", "Scoreboard"),
        "offline": _("The console is off, or not answering. Start it with the command “farkle sim”."),
        "late": _("The console did not answer in time, so a press was left out."),
    }


def _cover(model: Model) -> str:
    """Stands in for a panel that makes sense only on a table: a dark one, or one that speaks of the Pi's plug."""
    if isinstance(outputs.screen(model), Goodbye):
        return _("Switched off. You can close this page.")
    return _("Asleep. Press any button to wake the console.") if outputs.brightness(model) == "dark" else ""


def _labels(model: Model) -> list[str]:
    """A button is named for a die only while it picks that die, and for points while it adds them."""
    plain: list[str] = [_("Button {number}", number=button + 1) for button in DIE_BUTTONS]
    content = outputs.screen(model).content(model)
    if isinstance(content, Keypad):
        addends = zip(plain, (f"+{points}" for points in content.addends), strict=True)
        return [_("{first}: {second}", first=name, second=addend) for name, addend in addends]
    if not isinstance(content, Play) or model.screens:
        return plain
    if this_turn.has_real_dice(model) or stage(model) is not Stage.TURN:
        return plain
    # Translators: A screen reader's name for a button, as in "Die 2: 5 picked".
    dice = [_("Die {number}: {face}", number=at, face=spoken(die)) for at, die in enumerate(content.dice, 1)]
    return dice + plain[len(dice) :]
