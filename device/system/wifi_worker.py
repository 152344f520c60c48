"""Works the Wi-Fi on a thread of its own, which starts with the first task, so that the game never waits."""

import logging
import re
import threading
from collections.abc import Callable
from queue import SimpleQueue

from device.graphics.qr import qr_code
from device.state.messages import JoinWifi, SetHotspot, WifiReport, WifiTask
from device.state.wifi_state import Mode, WifiState

log = logging.getLogger(__name__)


class WifiWorker:
    def __init__(self, post: Callable[[WifiReport], None]) -> None:
        self._post = post
        self._tasks: SimpleQueue[WifiTask] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="wifi", daemon=True)

    def __call__(self, task: WifiTask) -> None:
        self._tasks.put(task)
        if self._thread.ident is None:
            self._thread.start()

    def _work(self) -> None:
        from device.system.nmcli import Wifi

        wifi = Wifi()
        while True:
            try:
                match self._tasks.get():
                    case JoinWifi(name, password):
                        state = wifi.join(name, password)
                    case SetHotspot(is_on):
                        state = wifi.start_hotspot() if is_on else wifi.stop_hotspot()
                    case _:
                        state = wifi.look()
            except Exception:  # an answer that nmcli has never given before must not end the game
                log.exception("cannot work the Wi-Fi")
                state = WifiState(Mode.NO_RADIO)
            self._post(report_of(state))


def report_of(state: WifiState) -> WifiReport:
    if state.mode is not Mode.HOTSPOT:
        return WifiReport(state)
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in (state.name, state.password))
    return WifiReport(state, qr_code(f"WIFI:T:WPA;S:{name};P:{password};;"))
