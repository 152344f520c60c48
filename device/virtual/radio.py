"""A radio with neighbours of every kind, which changes nothing on the machine that it runs on."""

import time
from dataclasses import replace

from device.state.wifi_state import Cause, Failure, Lock, Mode, WifiState, obstacle

HOME, PASSWORD = "Home", "farkle123"
"""Every network that has a password has this one."""
NEARBY = {
    HOME: Lock.PASSWORD,
    "larch": Lock.PASSWORD,
    "Café": Lock.OPEN,
    "New router": Lock.WPA3,
    "Full router": Lock.PASSWORD,
    "Office": Lock.OTHER,
}
_TROUBLES = {"New router": Cause.NEEDS_WPA3, "Full router": Cause.NO_ADDRESS}


class PretendRadio:
    """Each of its networks gives the console the address of loopback, so a browser here is always on the same one."""

    def __init__(self, seconds: float = 2) -> None:
        """A scan or a change of network takes this long."""
        self._seconds = seconds
        self.state = WifiState(Mode.JOINED, HOME, address="127.0.0.1", nearby=NEARBY, saved=(HOME,))

    def look(self) -> WifiState:
        return self.state

    def scan(self) -> None:
        time.sleep(self._seconds)

    def start_hotspot(self) -> None:
        self.scan()
        self._use(Mode.HOTSPOT, "Farkle-4821", "gq7wmyp3jx")

    def stop_hotspot(self) -> None:
        self.scan()
        saved = self.state.saved
        self._use(Mode.JOINED, saved[0]) if saved else self._use(Mode.OFFLINE, "")

    def join(self, name: str, password: str) -> None:
        self.scan()
        lock = self.state.nearby.get(name)
        cause = obstacle(lock, password, name in self.state.saved) if lock else Cause.NOT_FOUND
        if cause := cause or (_TROUBLES.get(name) if password in ("", PASSWORD) else Cause.WRONG_PASSWORD):
            self.state = replace(self.state, failure=Failure(name, cause))
        else:
            self.state = replace(self.state, saved=tuple(sorted({*self.state.saved, name})))
            self._use(Mode.JOINED, name)

    def forget(self, name: str) -> None:
        self.state = replace(self.state, saved=tuple(each for each in self.state.saved if each != name))

    def tend(self) -> bool:
        return False

    def _use(self, mode: Mode, name: str, password: str = "") -> None:
        is_open = self.state.nearby.get(name) is Lock.OPEN
        self.state = replace(self.state, mode=mode, name=name, password=password, is_open=is_open, failure=None)
