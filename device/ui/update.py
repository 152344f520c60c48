"""The user interface's one way in: an event and the time give the next model, and its effects.

The screens that a game does not need are imported when they are first used, which shortens the start.
"""

from dataclasses import replace
from math import inf
from typing import assert_never

from device.state.buttons import BANK, ROLL
from device.state.messages import (
    Amended,
    Answer,
    CheckScoreboard,
    Checkup,
    ClockReport,
    DiskReport,
    Drawn,
    Edge,
    Effect,
    Found,
    Input,
    Landed,
    News,
    NotChanged,
    PanelReport,
    PowerOffFailed,
    PowerReport,
    RecordsReport,
    Remote,
    Replaced,
    ScoreboardReport,
    Throw,
    Tick,
    WifiReport,
)
from device.ui.actions import book, games, moves, pairing, seats, wifi
from device.ui.explain import refused
from device.ui.model import Model, PanelState, Unasked
from device.ui.outputs import brightness, counts_from_ms, menus_close_ms, screen
from device.ui.pacing import Chord, Gesture, Hold, Press, Tap, Touch
from device.ui.screen import Screen
from farkle import NotAllowed, PlayerError, Refusal, RulesError
from farkle.words import _

TROUBLE_MS = 8000
CHILD_LOCK_MS = 3000
LOW_POWER_MS = 60_000
SCOREBOARD_RETRY_MS = 5000


def update(model: Model, event: Input, now_ms: int) -> tuple[Model, tuple[Effect, ...]]:
    """A gesture that falls due before `now_ms` should have had a Tick of its own, so that it acts in its own time."""
    model = replace(model, now_ms=max(now_ms, model.now_ms))
    match event:
        case Landed():  # it belongs to the same instant as its cause: nothing may expire in between
            model = moves.land(model, event)
        case Remote():  # nor may a computer throw, for a game that the change then replaces
            model = _from_a_phone(book.after_a_long_pause(model), event)
        case _:
            model = _receive(_pass_time(model), event, now_ms)
    while model.screens and model.screens[-1].is_gone(model):
        model = model.close()
    return replace(_noting_the_unasked(model), effects=()), model.effects


def _from_a_phone(model: Model, remote: Remote) -> Model:
    """A change of the game or the people closes the menus, so that none acts on what is no longer so."""
    from device.ui.screens.phones import put_to_the_table
    from device.ui.screens.wifi import followed

    if screen(model).is_last:
        raise NotAllowed(_("Powering off"))
    after = remote.change(replace(model, pacing=model.pacing.touched(model.now_ms), notice=None))
    after = followed(model, after)
    if any(each.holds_typing for each in model.screens):
        after = replace(after, screens=model.screens)
    elif (after.history, after.people, after.settings.rules) != (model.history, model.people, model.settings.rules):
        after = after.home()
    return put_to_the_table(after, remote.request) if remote.request else after


def _noting_the_unasked(model: Model) -> Model:
    """Coming back to a result from its own pages does not make it new. Coming to it again through play does."""
    if not (showing := screen(model)).is_read_first:
        return model if model.screens or model.unasked.what is None else replace(model, unasked=Unasked())
    what = showing if model.screens else (model.game_number, model.game)
    return model if what == model.unasked.what else replace(model, unasked=Unasked(what, model.now_ms))


def _pass_time(model: Model) -> Model:
    model = pairing.age(book.after_a_long_pause(model))
    if model.notice and model.notice.until_ms <= model.now_ms:
        model = replace(model, notice=None)
    if model.scoreboard_retry_ms is not None and model.scoreboard_retry_ms <= model.now_ms:
        model = replace(model, scoreboard_retry_ms=None).emit(CheckScoreboard())
    if (close_ms := menus_close_ms(model)) is not None and close_ms <= model.now_ms:
        model = replace(model.home(), screens=tuple(each for each in model.screens[-1:] if each.outlasts_the_menus))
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
            model = seats.start_with(model, games.next_players(model)[seat]).home()
            return model.tell(model.game.seat.player.name, _("Starts, by lot"))
        case Found():
            return replace(model, found=event)
        case Amended(amendment):
            return book.follow(model, amendment)
        case ClockReport(now_s):
            return book.go_by_the_clock(model, now_s)
        case Answer():
            return games.take_answer(model, event)
        case PanelReport(working, shifted):
            return model.with_machine(
                panel=PanelState.WORKING if working else PanelState.MISSING, panel_shifted=shifted
            )
        case DiskReport(saving, trouble):
            model = model.tell(*trouble, for_ms=TROUBLE_MS) if trouble else model
            return model.with_machine(saving=saving)
        case ScoreboardReport(fault=fault):
            is_news = fault and event != model.scoreboard and not model.screens
            model = model.tell(_("No scoreboard"), fault) if is_news else model
            retry_ms = model.now_ms + SCOREBOARD_RETRY_MS if fault else None
            return replace(model, scoreboard=event, scoreboard_retry_ms=retry_ms)
        case RecordsReport(records, rankings, feats):
            return replace(model, records=records, rankings=rankings, feats=feats)
        case WifiReport():
            from device.ui.screens.wifi import watched

            return watched(model, wifi.reported(model, event))
        case PowerReport(is_low=True):
            return model.with_machine(low_power_until_ms=inf)
        case PowerReport():
            return model.with_machine(
                low_power_until_ms=min(model.machine.low_power_until_ms, model.now_ms + LOW_POWER_MS)
            )
        case Checkup():
            return model.with_machine(checkup=event)
        case Replaced(saved, is_from_backup):
            title = _("Restored") if is_from_backup else _("Fresh start")
            model = replace(
                model if is_from_backup else pairing.forget_phones(model), replacements=model.replacements + 1
            )
            return games.resume(model, saved).tell(title, _("Old saves are in Past games"), TROUBLE_MS // 2)
        case NotChanged():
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
    model = _noting_the_unasked(model)
    showing, awake = screen(model), replace(model, pacing=model.pacing.touched(model.now_ms), notice=None)
    match gesture:
        case Touch():
            return awake
        case Chord() if showing.is_last:
            return awake
        case Chord(button) if model.is_locked:
            holds_ms = () if model.pacing.is_leant_on else (CHILD_LOCK_MS,)
            pacing = awake.pacing.after(Tap(button, refused=False, moved_on=False, holds_ms=holds_ms))
            return replace(awake, pacing=pacing).tell(_("Child lock"), _("Hold both for 3 s"), for_ms=CHILD_LOCK_MS)
        case Chord():
            return _open_menu(awake)
        case Hold(button) if button in (ROLL, BANK):
            opens = model.pacing.is_chord_held(button) and not model.pacing.is_leant_on
            return _open_menu(awake) if opens else model
        case Hold():
            return showing.hold(model, gesture.button, gesture.stage)
        case Press():
            counts = gesture.began_ms >= counts_from_ms(model, gesture.button)
            awake = replace(awake, pacing=awake.pacing.heard(gesture))
            return _press(awake, showing, gesture.button) if counts else awake
        case _:
            assert_never(gesture)


def _open_menu(model: Model) -> Model:
    from device.ui.screens.main_menu import MainMenu

    return model.home().open(MainMenu())


def _press(model: Model, showing: Screen, button: int) -> Model:
    try:
        after = showing.press(model, button)
    except (Refusal, PlayerError, RulesError) as error:
        after = refused(model, error)
    was_refused = after.notice is not None and after.notice.is_refusal
    if was_refused and not after.screens:
        after = replace(after, stumbles=after.stumbles + 1)
    is_repeatable = button in showing.repeats and button in screen(after).repeats
    moved_on = not (is_repeatable or (was_refused and after.screens == model.screens))
    may_hold = not moved_on or bool(showing.holds_ms)
    tap = Tap(button, was_refused, moved_on, holds_ms=screen(after).holds_ms if may_hold else ())
    return replace(after, pacing=after.pacing.after(tap))
