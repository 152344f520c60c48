"""The LEDs and the buzzer at this instant, and when they next change."""

from typing import NamedTuple

from device.state.buttons import DIE_BUTTONS
from device.ui.model import Model, PanelState
from device.ui.screen import Light, Lights
from device.ui.show import occasions
from device.ui.show.moments import LAMP_STEP_MS, TEST_TUNE, Cue

BLINK_MS, BLINK_LIT_MS, WINK_LIT_MS = 800, 600, 150
_LIT_MS = {Light.OFF: 0, Light.WINK: WINK_LIT_MS, Light.BLINK: BLINK_LIT_MS, Light.ON: BLINK_MS}
FLICKER_MS, FLICKER_STEP_MS = 840, 70
SWEEP_EVERY_MS, SWEEP_STEP_MS = 5000, 70


class Signals(NamedTuple):
    leds: tuple[bool, ...]
    tone_hz: int
    changes_ms: int | None


def flickering(model: Model) -> tuple[int, ...]:
    notice = model.notice
    return notice.flicker if notice and model.now_ms < notice.since_ms + FLICKER_MS else ()


def signals(model: Model, lights: Lights) -> Signals:
    now_ms, (taken, waits_ms) = model.now_ms, _light_show(model)
    phase_ms = (now_ms - model.picked_ms) % BLINK_MS
    leds = [phase_ms < _LIT_MS[light] for light in lights]
    # A moment may darken Roll and Bank, but must not light one that the screen advises against.
    leds = [taken.get(at, level) and (level or at in DIE_BUTTONS) for at, level in enumerate(leds)]
    for light in {Light.BLINK, Light.WINK}.intersection(lights):
        waits_ms.append((_LIT_MS[light] if phase_ms < _LIT_MS[light] else BLINK_MS) - phase_ms)
    if model.notice and (positions := flickering(model)):
        step, into_ms = divmod(now_ms - model.notice.since_ms, FLICKER_STEP_MS)
        for position in positions:
            leds[position] = step % 2 == 0
        waits_ms.append(FLICKER_STEP_MS - into_ms)
    if model.machine.panel is PanelState.MISSING:
        # The sweep ends each period and a press starts a new one, so it never hides the answer to a press.
        sweep_ms = (now_ms - model.pacing.touched_ms) % SWEEP_EVERY_MS - (
            SWEEP_EVERY_MS - len(DIE_BUTTONS) * SWEEP_STEP_MS
        )
        if sweep_ms >= 0:
            leds[: len(DIE_BUTTONS)] = [position == sweep_ms // SWEEP_STEP_MS for position in DIE_BUTTONS]
        waits_ms.append(-sweep_ms if sweep_ms < 0 else SWEEP_STEP_MS - sweep_ms % SWEEP_STEP_MS)
    tone_hz, notes_ms = _tone(model)
    waits_ms += notes_ms
    return Signals(tuple(leds), tone_hz, now_ms + min(waits_ms) if waits_ms else None)


def audible(model: Model) -> list[Cue]:
    return [cue for cue in model.cues if model.settings.sound or cue.moment is TEST_TUNE]


def _tone(model: Model) -> tuple[int, list[int]]:
    """The pitch, and how long until each cue's next note."""
    tone_hz, waits_ms = 0, []
    for cue in audible(model):
        hertz, note_ms = cue.moment.note(model.now_ms - cue.start_ms)
        tone_hz = hertz if cue.start_ms <= model.now_ms else tone_hz
        waits_ms += [] if note_ms is None else [note_ms]
    return tone_hz, waits_ms


def _light_show(model: Model) -> tuple[dict[int, bool], list[int]]:
    """The lamps that a moment or a wink has taken over, and how long until they change."""
    now_ms, lamps = model.now_ms, {}
    waits_ms = [cue.start_ms - now_ms for cue in model.cues if cue.moment.lamps and cue.start_ms > now_ms]
    if (cue := model.current_cue) and not model.screens:
        step, into_ms = divmod(now_ms - cue.start_ms, LAMP_STEP_MS)
        if step < len(cue.moment.lamps):
            lamps = {button: sign == "*" for button, sign in enumerate(cue.moment.lamps[step]) if sign != "-"}
            waits_ms.append(LAMP_STEP_MS - into_ms)
    for position, wink_ms in occasions.winks(model).items():
        lamps[position] = now_ms in wink_ms
        waits_ms += [ms - now_ms for ms in (wink_ms.start, wink_ms.stop) if ms > now_ms]
    return lamps, waits_ms
