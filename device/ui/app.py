"""The user interface's way in, `update`, and its ways out."""

from dataclasses import replace
from itertools import product
from math import inf
from typing import assert_never

from device.graphics.picture import Brightness, Picture
from device.state.buttons import BANK, BUTTON_NAMES, ROLL
from device.state.messages import (
    Answer,
    CheckScoreboard,
    Checkup,
    DiskReport,
    Drawn,
    Edge,
    Effect,
    Input,
    Landed,
    News,
    NotReplaced,
    PanelReport,
    PowerOffFailed,
    PowerReport,
    Query,
    RecordsReport,
    Remote,
    Replaced,
    ScoreboardReport,
    Throw,
    Tick,
    WifiReport,
)
from device.ui.actions import games, moves
from device.ui.content import Words
from device.ui.explain import refused
from device.ui.layout import lay_out
from device.ui.model import Lights, Model, PanelState, Screen, lit
from device.ui.pacing import Chord, Gesture, Hold, Press, Tap, Touch
from device.ui.screens import phones, wifi
from device.ui.screens.computer import ComputerHandOff, ComputerThrowing, ComputerTurn
from device.ui.screens.hand_off import HandOff, PiggybackOffer
from device.ui.screens.main_menu import MainMenu
from device.ui.screens.real_dice import RealHandOff, RealTurn
from device.ui.screens.result import LastFarkle, Winner
from device.ui.screens.seats import start_by_lot
from device.ui.screens.start import Start
from device.ui.screens.totals import TotalHandOff, TotalTurn
from device.ui.screens.turn import ConsoleTurn, Throwing
from device.ui.show import occasions
from device.ui.show.moments import FRAME_MS
from device.ui.table import this_turn
from device.ui.table.status import Stage, stage
from farkle import PlayerError, PlayerKind, Refusal, RulesError
from farkle.words import _

TROUBLE_MS = 8000
CHILD_LOCK_MS = 3000
LOW_POWER_MS = 60_000
SCOREBOARD_RETRY_MS = 5000
DIM_AFTER_MS = 2 * 60_000
_HAND_OFF_AND_TURN: dict[PlayerKind, tuple[type[Screen], type[Screen]]] = {
    PlayerKind.CONSOLE: (HandOff, ConsoleTurn),
    PlayerKind.REAL: (RealHandOff, RealTurn),
    PlayerKind.TOTALS: (TotalHandOff, TotalTurn),
}


def screen(model: Model) -> Screen:
    if model.screens:
        return model.screens[-1]
    if model.history is None:
        return Start()
    game = model.game
    is_computer = game.seat.player.kind.is_computer
    hand_off, turn = _HAND_OFF_AND_TURN.get(game.seat.player.kind, (ComputerHandOff, ComputerTurn))
    match stage(model):
        case Stage.THROWING:
            return ComputerThrowing() if is_computer and game.turn.started else Throwing()
        case Stage.WON:
            return Winner()
        case Stage.FARKLE if game.is_over:
            return LastFarkle()
        case Stage.FARKLE | Stage.HAND_OFF:
            return hand_off()
        case Stage.OFFER:
            return PiggybackOffer()
        case Stage.TURN:
            return turn()


def update(model: Model, event: Input, now_ms: int) -> tuple[Model, tuple[Effect, ...]]:
    """A gesture that falls due before `now_ms` should have had a Tick of its own, so that it acts in its own time."""
    model = replace(model, now_ms=max(now_ms, model.now_ms))
    match event:
        case Landed():  # it belongs to the same instant as its cause: nothing may expire in between
            model = moves.land(model, event)
        case Remote(change):  # nor may a computer throw, for a game that the change then replaces
            model = change(replace(model, pacing=model.pacing.touched(model.now_ms), notice=None))
        case _:
            model = _receive(_pass_time(model), event, now_ms)
    return replace(model, effects=()), model.effects


def deadline_ms(model: Model) -> int | None:
    """When `update` must next run if nothing happens. The LEDs and buzzer have their own, in `signals`."""
    pacing = model.pacing
    coming = [pacing.touched_ms + DIM_AFTER_MS, _dark_ms(model), pacing.deaf_until_ms]
    coming += [model.farkle_seen_ms, takes_roll_ms(model)]
    coming += [int(model.low_power_until_ms)] if model.low_power_until_ms < inf else []
    due = [pacing.due_ms, screen(model).deadline_ms(model), model.scoreboard_retry_ms, occasions.next_frame_ms(model)]
    due += [ms for ms in coming if ms is not None and ms > model.now_ms]
    if model.notice:
        due.append(model.notice.until_ms)
    if model.lands_ms > model.now_ms:
        due.append(model.now_ms + (model.lands_ms - model.now_ms - 1) % FRAME_MS + 1)
    return min((ms for ms in due if ms is not None), default=None)


def waits_for_a_person(model: Model) -> bool:
    if model.pacing.is_settling:
        return False
    if model.screens or model.history is None:
        return True
    is_deaf = model.now_ms < model.pacing.deaf_until_ms
    return not (is_deaf or (model.playing and model.game.seat.player.kind.is_computer))


def takes_roll_ms(model: Model) -> int:
    """From when a press of Roll counts."""
    return model.takes_roll_ms if screen(model).is_read_first else 0


def query(model: Model) -> "Query | None":
    """What the thinker should be working on."""
    if screen(model).reviews:
        return model.game_history
    return this_turn.plan(model.game) if model.playing else None


def brightness(model: Model) -> Brightness:
    if screen(model).is_last:  # it may stay lit for weeks, and would burn in
        return "dim"
    if (dark_ms := _dark_ms(model)) is not None and model.now_ms >= dark_ms:
        return "dark"
    return "bright" if model.now_ms < model.pacing.touched_ms + DIM_AFTER_MS else "dim"


def lights(model: Model) -> Lights:
    return lit([]) if brightness(model) == "dark" else screen(model).lights(model)


def picture(model: Model) -> Picture:
    notice = (model.notice.title, model.notice.detail) if model.notice else None
    return lay_out(screen(model).content(model), model.style, warning(model), notice, occasions.flourish(model))


def _dark_ms(model: Model) -> int | None:
    minutes = model.settings.sleep_minutes
    return model.pacing.touched_ms + minutes * 60_000 if minutes else None


def warning(model: Model) -> Words:
    """As many of the troubles as fit, the worst first."""
    # Translators: warnings are in capitals without accents, because their line has no room above or below.
    troubles: list[tuple[str, ...]] = [] if model.saving else [(_("NOT SAVING"),)]
    if names := " ".join(BUTTON_NAMES[button] for button in sorted(model.pacing.stuck)).upper():
        troubles.append((_("BUTTON {names} STUCK", names=names), _("{names} STUCK", names=names), _("KEYS STUCK")))
    if model.now_ms < model.low_power_until_ms:
        troubles.append((_("LOW POWER"),))
    if len(troubles) < 2:
        return troubles[0] if troubles else ""
    return *(_("{first} {second}", first=one, second=other) for one, other in product(*troubles[:2])), *troubles[0]


def _pass_time(model: Model) -> Model:
    if model.notice and model.notice.until_ms <= model.now_ms:
        model = replace(model, notice=None)
    if model.scoreboard_retry_ms is not None and model.scoreboard_retry_ms <= model.now_ms:
        model = replace(model, scoreboard_retry_ms=None).emit(CheckScoreboard())
    due_ms = screen(model).deadline_ms(model)
    if due_ms is not None and due_ms <= model.now_ms:
        model = screen(model).expire(model)
    return model


def _receive(model: Model, event: News, at_ms: int) -> Model:
    match event:
        case Tick():
            return _read_contacts(model, at_ms)
        case Edge():
            model = _read_contacts(model, at_ms)
            return _read_contacts(replace(model, pacing=model.pacing.report(event)), at_ms)
        case Drawn(seat):
            return start_by_lot(model, seat)
        case Answer():
            return replace(model, answer=event)
        case PanelReport(working, shifted):
            return replace(model, panel=PanelState.WORKING if working else PanelState.MISSING, panel_shifted=shifted)
        case DiskReport(saving, trouble):
            model = model.tell(*trouble, for_ms=TROUBLE_MS) if trouble else model
            return replace(model, saving=saving)
        case ScoreboardReport(fault=fault):
            is_news = fault and event != model.scoreboard and not model.screens
            model = model.tell(_("No scoreboard"), fault) if is_news else model
            retry_ms = model.now_ms + SCOREBOARD_RETRY_MS if fault else None
            return replace(model, scoreboard=event, scoreboard_retry_ms=retry_ms)
        case RecordsReport(records, rankings):
            return replace(model, records=records, rankings=rankings)
        case WifiReport():
            return wifi.reported(model, event)
        case PowerReport(is_low=True):
            return replace(model, low_power_until_ms=inf)
        case PowerReport():
            return replace(model, low_power_until_ms=min(model.low_power_until_ms, model.now_ms + LOW_POWER_MS))
        case Checkup():
            return replace(model, checkup=event)
        case Replaced(saved, is_from_backup):
            title = _("Restored") if is_from_backup else _("Fresh start")
            model = replace(model, restores=model.restores + 1) if is_from_backup else phones.forget_phones(model)
            return games.resume(model, saved).tell(title, _("The old saves are kept"))
        case NotReplaced():
            return model.refuse(_("Nothing changed"), _("Check the file and the card"))
        case PowerOffFailed():
            return model.home().refuse(_("Can't power off"), _("Run the installer again to allow it"))
        case _:
            assert_never(event)


def _read_contacts(model: Model, until_ms: int) -> Model:
    while (due_ms := model.pacing.due_ms) is not None and due_ms <= until_ms:
        pacing, gesture = model.pacing.step(asleep=brightness(model) == "dark")
        model = replace(model, pacing=pacing)
        in_the_air = any(isinstance(effect, Throw) for effect in model.effects)
        if gesture and not in_the_air:
            model = _act(model, gesture)
    return model


def _act(model: Model, gesture: Gesture) -> Model:
    showing, awake = screen(model), replace(model, pacing=model.pacing.touched(model.now_ms), notice=None)
    match gesture:
        case Touch():
            return awake
        case Chord() if showing.is_last:
            return awake
        case Chord(button) if model.is_locked:
            pacing = awake.pacing.after(Tap(button, refused=False, moved_on=False, holds_ms=(CHILD_LOCK_MS,)))
            return replace(awake, pacing=pacing).tell(_("Child lock"), _("Hold both for 3 s"), for_ms=CHILD_LOCK_MS)
        case Chord():
            return awake.home().open(MainMenu())
        case Hold(button) if button in (ROLL, BANK):
            return awake.home().open(MainMenu()) if model.pacing.is_chord_held(button) else model
        case Hold():
            return showing.hold(model, gesture.button, gesture.stage)
        case Press():
            counts = model.pacing.counts(gesture, not model.screens, takes_roll_ms(model))
            awake = replace(awake, pacing=awake.pacing.heard(gesture))
            return _press(awake, showing, gesture.button) if counts else awake
        case _:
            assert_never(gesture)


def _press(model: Model, showing: Screen, button: int) -> Model:
    try:
        after = showing.press(model, button)
    except (Refusal, PlayerError, RulesError) as error:
        after = refused(model, error)
    was_refused = after.notice is not None and after.notice.is_refusal
    is_repeatable = button in showing.repeats and button in screen(after).repeats
    moved_on = not (is_repeatable or (was_refused and after.screens == model.screens))
    may_hold = not moved_on or button in showing.shortcuts
    tap = Tap(button, was_refused, moved_on, holds_ms=screen(after).holds_ms if may_hold else ())
    return replace(after, pacing=after.pacing.after(tap))
