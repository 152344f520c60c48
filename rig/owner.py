"""A console that serves the owner's page on loopback, and a phone without a browser."""

import json
import threading
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import quote

from device.config.sections import Scoreboard
from device.state.buttons import BUTTON_NAMES
from device.state.messages import LookAtWifi
from device.system.wifi_worker import carry_out
from device.virtual.radio import PretendRadio
from rig.driver import Driver
from rig.programs import free_port

PAIRING = "menu; >Setup; >Phones and Wi-Fi; >Pair a phone"


class Answer(NamedTuple):
    status: int
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


class PhoneClient:
    def __init__(self, port):
        self.port, self.token = port, ""

    def request(self, path, body=None, **headers):
        """With a body, it posts."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            headers = {"Authorization": f"Bearer {self.token}", **headers}
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.read())
        finally:
            connection.close()

    def ask_to_pair(self):
        answer = self.request("/owner/pair", b"")
        self.token = answer.json["token"] if answer.status == 200 else ""
        return answer

    def state(self, tab, **draft):
        """The tab's view."""
        return self.request(f"/owner/state/{tab}?draft={quote(json.dumps(draft))}").json["view"]

    def do(self, action, /, **values):
        return self.request(f"/owner/do/{action}", json.dumps(values))


class OwnedDriver(Driver):
    """A second thread stands in for the loop, to hear phones while the test waits for one. The clock stands still."""

    def __init__(self, state, players=None, rules=None, port=None, scoreboard=False, **config):
        self._lock, self._is_off = threading.RLock(), threading.Event()
        self.state, self.port = state, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}/owner"
        super().__init__(
            state, players, rules, scoreboard=scoreboard, config_scoreboard=Scoreboard(port=self.port), **config
        )
        self._listener = threading.Thread(target=self._hear_phones)
        self._listener.start()

    def __exit__(self, *details):
        self._is_off.set()
        self._listener.join()
        super().__exit__(*details)

    def do(self, *scripts):
        with self._lock:
            return super().do(*scripts)

    def post(self, event):
        with self._lock:
            super().post(event)

    def report(self):
        with self._lock:
            return super().report()

    def paired(self):
        self.do(PAIRING)
        phone = PhoneClient(self.port)
        self.says(phone.ask_to_pair().json["code"]).do(">Yes, pair")
        return phone

    def fit_radio(self, is_instant=True):
        """Fits the simulator's. Unless it is instant, its tasks wait in `wifi_tasks` until `finish_wifi`."""
        self.radio, self.wifi_tasks = PretendRadio(seconds=0), []

        def work(task):
            if is_instant or task == LookAtWifi():
                self._inbox.post(carry_out(self.radio, task))
            else:
                self.wifi_tasks.append(task)

        self.console.work_wifi = work
        self.post(carry_out(self.radio, None))
        return self

    def finish_wifi(self):
        self.post(carry_out(self.radio, self.wifi_tasks.pop(0)))
        return self

    def _hear_phones(self):
        while not self._is_off.wait(0.002):
            with self._lock:
                self._catch_up()


def pairing_keys(state):
    """The buttons that lead from the menu to pairing, for a console that cannot be told to choose by label."""
    with OwnedDriver(state) as console:
        console.do("menu")
        keys, press = [], console.press
        console.press = lambda button: (keys.append(BUTTON_NAMES[button]), press(button))
        console.do(PAIRING.removeprefix("menu;"))
    return keys
