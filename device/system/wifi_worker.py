"""Works the Wi-Fi on a thread of its own, so that the game never waits."""

import logging
import re
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Protocol

from device.graphics.qr import qr_code
from device.state.messages import ForgetWifi, JoinWifi, ScanWifi, SetHotspot, WifiReport, WifiTask
from device.state.wifi_state import Mode, WifiState

log = logging.getLogger(__name__)

TEND_SECONDS = 60


class Radio(Protocol):
    def look(self) -> WifiState: ...
    def scan(self) -> None: ...
    def start_hotspot(self) -> None: ...
    def stop_hotspot(self) -> None: ...
    def join(self, name: str, password: str) -> None: ...
    def forget(self, name: str) -> None: ...
    def tend(self) -> bool:
        """Called when there has been no task for a while. Returns whether another look may find something new."""


def pi_radio() -> Radio:
    from device.system.radio import PiRadio

    return PiRadio()


class WifiWorker:
    def __init__(self, post: Callable[[WifiReport], None], make_radio: Callable[[], Radio] = pi_radio) -> None:
        """The radio is made when it is first needed, so that loading it does not slow the start."""
        self._post, self._make_radio = post, make_radio
        self._tasks: SimpleQueue[WifiTask] = SimpleQueue()
        threading.Thread(target=self._work, name="wifi", daemon=True).start()

    def __call__(self, task: WifiTask) -> None:
        self._tasks.put(task)

    def _work(self) -> None:
        task, radio = self._next(), self._make_radio()
        while True:
            try:
                if task or radio.tend():
                    self._post(carry_out(radio, task))
            except Exception:  # an answer that nmcli has never given before must not end the game
                log.exception("cannot work the Wi-Fi")
                self._post(report_of(WifiState(Mode.NO_RADIO), task))
            task = self._next()

    def _next(self) -> WifiTask | None:
        try:
            return self._tasks.get(timeout=TEND_SECONDS)
        except Empty:
            return None


def carry_out(radio: Radio, task: WifiTask | None) -> WifiReport:
    match task:
        case JoinWifi(name, password):
            radio.join(name, password)
        case SetHotspot(True):
            radio.start_hotspot()
        case SetHotspot(False):
            radio.stop_hotspot()
        case ScanWifi():
            radio.scan()
        case ForgetWifi(name):
            radio.forget(name)
    return report_of(radio.look(), task)


def report_of(state: WifiState, task: WifiTask | None = None) -> WifiReport:
    if state.mode is not Mode.HOTSPOT:
        return WifiReport(state, task)
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (state.name, state.password))
    return WifiReport(state, task, qr_code(f"WIFI:T:WPA;S:{name};P:{password};;"))
