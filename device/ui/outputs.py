"""What follows from a model: its screen, picture and lights, and when it must next be updated."""

from itertools import product
from math import inf

from device.graphics.picture import Brightness, Picture
from device.state.buttons import BUTTON_NAMES, BUTTONS, ROLL
from device.state.messages import (
    LookBack,
    Query,
)
from device.ui.actions import pairing
from device.ui.actions.book import EVENING_PAUSE_MS
from device.ui.content import Content, Keypad, Offer, Spotlight, Welcome, Words
from device.ui.layout import lay_out
from device.ui.model import Model
from device.ui.screen import Light, Lights, Screen, lit
from device.ui.screens.computer import ComputerHandOff, ComputerThrowing, ComputerTurn
from device.ui.screens.hand_off import HandOff, PiggybackOffer
from device.ui.screens.real_dice import RealHandOff, RealTurn
from device.ui.screens.totals import TotalHandOff, TotalTurn
from device.ui.screens.turn import ConsoleTurn, Throwing
from device.ui.show import occasions
from device.ui.show.moments import FRAME_MS
from device.ui.table import coach, this_turn
from device.ui.table.status import Stage, stage
from farkle import PlayerKind
from farkle.words import _

DIM_AFTER_MS = 2 * 60_000
IDLE_MENU_MS, IDLE_UNLOCKED_MS = 5 * 60_000, 60_000
_HAND_OFF_AND_TURN: dict[PlayerKind, tuple[type[Screen], type[Screen]]] = {
    PlayerKind.CONSOLE: (HandOff, ConsoleTurn),
    PlayerKind.REAL: (RealHandOff, RealTurn),
    PlayerKind.TOTALS: (TotalHandOff, TotalTurn),
}


def screen(model: Model) -> Screen:
    """The start and the end of a game lead to many others, so a game that resumes does not wait for them to load."""
    if model.screens:
        return model.screens[-1]
    if model.history is None:
        from device.ui.screens.start import Start

        return Start()
    game, now = model.game, stage(model)
    if game.is_over and now is not Stage.THROWING:
        from device.ui.screens.result import LastFarkle, Winner

        return Winner() if now is Stage.WON else LastFarkle()
    is_computer = game.seat.player.kind.is_computer
    hand_off, turn = _HAND_OFF_AND_TURN.get(game.seat.player.kind, (ComputerHandOff, ComputerTurn))
    match now:
        case Stage.THROWING:
            return ComputerThrowing() if is_computer and game.turn.started else Throwing()
        case Stage.OFFER:
            return PiggybackOffer()
        case Stage.TURN:
            return turn()
    return hand_off()


def deadline_ms(model: Model) -> int | None:
    """When `update` must next run if nothing happens. The LEDs and buzzer have their own, in `signals`."""
    pacing = model.pacing
    coming = [pacing.touched_ms + DIM_AFTER_MS, _dark_ms(model), pacing.deaf_until_ms]
    coming += [
        pacing.touched_ms + EVENING_PAUSE_MS,
        model.farkle_seen_ms,
        coach.hesitates_from_ms(model),
        *(counts_from_ms(model, button) for button in BUTTONS),
    ]
    coming += [int(model.machine.low_power_until_ms)] if model.machine.low_power_until_ms < inf else []
    due = [pacing.due_ms, screen(model).deadline_ms(model), model.scoreboard_retry_ms, occasions.next_frame_ms(model)]
    due += [
        menus_close_ms(model),
        pairing.ages_ms(model),
        *(ms for ms in coming if ms is not None and ms > model.now_ms),
    ]
    if model.notice:
        due.append(model.notice.until_ms)
    if model.lands_ms > model.now_ms:
        due.append(model.now_ms + (model.lands_ms - model.now_ms - 1) % FRAME_MS + 1)
    return min((ms for ms in due if ms is not None), default=None)


def waits_for_a_person(model: Model) -> bool:
    if model.pacing.is_settling:
        return False
    is_deaf = _is_at_the_table(model) and model.now_ms < model.pacing.deaf_until_ms
    return not (is_deaf or (model.playing and not model.screens and model.game.seat.player.kind.is_computer))


def _is_at_the_table(model: Model) -> bool:
    return not model.screens or screen(model).throws_dice


def counts_from_ms(model: Model, button: int) -> int:
    appeared_ms = model.unasked.since_ms if screen(model).is_read_first else None
    return model.pacing.counts_from_ms(button, _is_at_the_table(model), appeared_ms)


def takes(model: Model, button: int) -> bool:
    """Whether a press that began now would count."""
    return counts_from_ms(model, button) <= model.now_ms


def menus_close_ms(model: Model) -> int | None:
    """They close sooner when they hold the child lock open. A question of the game's own waits for its answer."""
    if not any(each.is_past_the_lock for each in model.screens):
        return None
    if model.settings.child_lock:
        return model.pacing.touched_ms + IDLE_UNLOCKED_MS
    if any(each.keeps_the_menus_open for each in model.screens):
        return None
    return model.pacing.touched_ms + IDLE_MENU_MS


def query(model: Model) -> "Query | None":
    """What the thinker should be working on."""
    if model.history is None:
        return None
    if model.playing:
        return this_turn.plan(model.game)
    return LookBack(model.history, screen(model).reviews or model.settings.scoreboard)


def brightness(model: Model) -> Brightness:
    if screen(model).is_last:  # it may stay lit for weeks, and would burn in
        return "dim"
    if (dark_ms := _dark_ms(model)) is not None and model.now_ms >= dark_ms:
        return "dark"
    return "bright" if model.now_ms < model.pacing.touched_ms + DIM_AFTER_MS else "dim"


def lights(model: Model) -> Lights:
    """A lamp that invites a press is dark while that press would be dropped."""
    if brightness(model) == "dark":
        return lit([])
    showing = screen(model)
    waiting = [button for button in showing.inviting_lamps if not takes(model, button)]
    return tuple(Light.OFF if button in waiting else light for button, light in enumerate(showing.lights(model)))


def content(model: Model) -> Content:
    """Between turns, the hints wait until Roll would count."""
    said = screen(model).content(model)
    if isinstance(said, Spotlight | Offer | Keypad | Welcome) and not (model.screens or takes(model, ROLL)):
        return said._replace(hints=("",))
    return said


def picture(model: Model) -> Picture:
    notice = (model.notice.title, model.notice.detail) if model.notice else None
    return lay_out(content(model), model.style, warning(model), notice, occasions.flourish(model))


def _dark_ms(model: Model) -> int | None:
    minutes = model.settings.sleep_minutes
    return model.pacing.touched_ms + minutes * 60_000 if minutes else None


def warning(model: Model) -> Words:
    """As many of the troubles as fit, the worst first."""
    # Translators: warnings are in capitals without accents, because their line has no room above or below.
    troubles: list[tuple[str, ...]] = [] if model.machine.saving else [(_("NOT SAVING"),)]
    if names := " ".join(BUTTON_NAMES[button] for button in sorted(model.pacing.stuck)).upper():
        troubles.append((_("BUTTON {names} STUCK", names=names), _("{names} STUCK", names=names), _("KEYS STUCK")))
    if model.now_ms < model.machine.low_power_until_ms:
        troubles.append((_("LOW POWER"),))
    if len(troubles) < 2:
        return troubles[0] if troubles else ""
    return *(_("{first} {second}", first=one, second=other) for one, other in product(*troubles[:2])), *troubles[0]
