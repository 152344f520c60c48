"""Keeps the panel showing the newest picture, through unplugging and resets."""

import logging
import threading
from collections.abc import Callable

from device.config.wiring import Display
from device.graphics.picture import Brightness, Picture, render
from device.hardware.frames import PAGES, Frame, Run, changes, pack
from device.hardware.links import BUS_ERRORS, Link, guess_controller
from device.hardware.oled import Oled
from device.state.messages import PanelReport
from device.state.settings import Settings, Tuning

log = logging.getLogger(__name__)

RETRY_MS = 500
CHECK_MS = 1000
BLIND_REFRESH_MS = 4000
"""How often everything is sent again to a panel that cannot say whether it has reset."""
REFRESH_MS = 8000
"""The same for one that can, because a byte garbled on the wire would otherwise stay."""
_DISPLAY_OFF = 0x40


class Panel:
    """`show` and `tune` only take note. `work` does the writing, and may block on the bus."""

    def __init__(self, link: Link, display: Display, post: Callable[[PanelReport], None]) -> None:
        self._link, self._display, self._post = link, display, post
        self._wanted: tuple[Picture, Brightness] | None = None
        self._tuning = Tuning(Settings.brightness, None, display.rotate == 180)
        self._drivers: dict[str, Oled] = {}
        self._oled: Oled | None = None
        self._controller = ""
        self._reported: PanelReport | None = None
        self._drawn: tuple[Picture, bool] | None = None
        self._frame: Frame = ()
        self._percent: int | None = None
        """How brightly the panel shines, or None during a refresh."""
        self._stale: list[int] = []
        """Pages still to be sent whole. They go one at a time, so that a new frame need not wait for all."""
        self._tells_when_off = False
        self._check_ms = self._refreshed_ms = 0

    def show(self, picture: Picture, brightness: Brightness) -> None:
        self._wanted = picture, brightness

    def tune(self, tuning: Tuning) -> None:
        """For the next `show`."""
        self._tuning = tuning

    def work(self, now_ms: int) -> int:
        """Does what is due, and returns when to be called again."""
        if self._wanted is None:
            return now_ms + CHECK_MS
        if self._oled is None and now_ms < self._check_ms:
            return self._check_ms
        try:
            self._update(*self._wanted, now_ms)
        except BUS_ERRORS as error:
            self._oled, self._stale, self._check_ms = None, [], now_ms + RETRY_MS
            self._report(PanelReport(False), f"the panel does not answer ({error}); play goes on without it")
        except Exception:
            self._oled, self._check_ms = None, 0  # what the panel shows is unknown, so the error gets a whole frame
            raise
        return now_ms if self._stale else self._check_ms

    def flush(self, now_ms: int) -> int:
        """As `work`, but finishes a refresh."""
        while (due_ms := self.work(now_ms)) <= now_ms:
            pass
        return due_ms

    def _update(self, picture: Picture, brightness: Brightness, now_ms: int) -> None:
        (full_percent, shifted, flipped), shown = self._tuning, self._frame
        percent = {"bright": full_percent, "dim": 1, "dark": 0}[brightness]
        if (picture, flipped) != self._drawn:
            self._drawn, self._frame = (picture, flipped), pack(render(picture), 180 if flipped else 0)
        is_new = self._oled is None
        oled = self._oled = self._oled or self._connect()
        if shifted is None:
            shifted = self._controller == "sh1106"
        is_ahead = self._reported is None  # the first frame may be sent in the dark, to be lit a moment later
        is_waking = self._percent == 0 and percent > 0 and not is_ahead  # a reset in the dark cannot be seen
        if is_new and not percent:
            oled.shine(0)  # after a restart it is still lit, and would show the frame being drawn
        if is_new or is_waking or shifted != oled.shifted:
            oled.shifted = shifted
            self._start_afresh(oled, now_ms)
        else:
            for run in changes(shown, self._frame) if shown is not self._frame else ():
                oled.write(run)
            if now_ms >= self._check_ms and not self._stale:
                self._check(oled, now_ms)
        if self._stale:
            page = self._stale.pop(0)
            oled.write(Run(page, 0, self._frame[page]))
        if percent != self._percent and not self._stale:  # a reset panel lights only once its picture is whole
            oled.shine(percent)
            self._percent = percent
            if percent:
                status = self._link.status()
                self._tells_when_off = status is not None and status != 0 and not status & _DISPLAY_OFF
            if percent or not is_ahead:
                self._report(PanelReport(True, shifted), "the panel is back")

    def _connect(self) -> Oled:
        serial = self._link.connect()
        controller = self._controller = self._display.controller or guess_controller(self._link.status())
        if controller not in self._drivers:
            self._drivers[controller] = Oled(controller)
        self._drivers[controller].attach(serial)
        return self._drivers[controller]

    def _check(self, oled: Oled, now_ms: int) -> None:
        self._check_ms = now_ms + CHECK_MS
        status = self._link.status() or 0
        if self._percent == 0:  # waking sends everything, so it need only stay dark
            oled.shine(0)
        elif self._tells_when_off and status & _DISPLAY_OFF:
            self._start_afresh(oled, now_ms)
        elif now_ms >= self._refreshed_ms + (REFRESH_MS if self._tells_when_off else BLIND_REFRESH_MS):
            self._refresh(oled, now_ms)

    def _start_afresh(self, oled: Oled, now_ms: int) -> None:
        """For a panel that does not show the picture, since blanking the margin could flicker on one that does."""
        self._refresh(oled, now_ms)
        oled.blank_margin()

    def _refresh(self, oled: Oled, now_ms: int) -> None:
        oled.set_up()
        self._stale, self._percent = list(range(PAGES)), None
        self._refreshed_ms, self._check_ms = now_ms, now_ms + CHECK_MS

    def _report(self, report: PanelReport, news: str) -> None:
        was_working = self._reported is None or self._reported.working
        if report.working != was_working:
            log.warning(news)
        if report != self._reported:
            self._reported = report
            self._post(report)


class PanelWriter:
    """Works a panel on a thread of its own, so that a slow bus delays nothing else. The newest frame wins."""

    def __init__(self, panel: Panel, clock_ms: Callable[[], int]) -> None:
        self._panel, self._clock_ms = panel, clock_ms
        self._wake, self._stopping = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    def show(self, picture: Picture, brightness: Brightness) -> None:
        self._panel.show(picture, brightness)
        self._wake.set()

    def tune(self, tuning: Tuning) -> None:
        self._panel.tune(tuning)

    def close(self) -> None:
        """Sends the last picture, unless the bus is stuck."""
        self._stopping = True
        self._wake.set()
        self._thread.join(timeout=1.5)
        if not self._thread.is_alive():  # done here, so that it works even if that thread died of an exception
            self._panel.flush(self._clock_ms())

    def _run(self) -> None:
        while not self._stopping:
            due_ms = self._panel.work(self._clock_ms())
            if self._wake.wait(max(0, due_ms - self._clock_ms()) / 1000):
                self._wake.clear()
