"""A console on mock pins and a virtual clock, driven as a person would drive it."""

import re
from unittest.mock import patch

from device.commands.script import VirtualConsole, obey
from device.config.load import Config, Options, parse_players
from device.state.messages import Restore, Tick
from device.state.settings import SETTINGS
from device.ui import outputs

STRAIGHT = "dice 1 2 3 4 5 6; roll; 1; 2; 3; 4; 5; 6; bank"
TRIPLES = "dice 2 2 2 3 3 3; roll; 1; 2; 3; 4; 5; 6; bank"
FARKLE = "dice 2 2 3 3 4 6; roll"


class Driver(VirtualConsole):
    def __init__(self, state, players=None, rules=None, seed=1, teams=0, **config):
        """Other keywords are settings, or else fields of the Config, with config_ before those that clash."""
        chosen = {name: config.pop(name) for name in SETTINGS if name in config}
        config = Config(chosen=chosen, **{key.removeprefix("config_"): value for key, value in config.items()})
        super().__init__(Options(config, state, rules, parse_players(players, teams) if players else ()), seed)

    def do(self, *scripts):
        """Script lines with semicolons between them. `>Label` is short for `choose Label`."""
        for line in ";".join(scripts).split(";"):
            line = line.strip()
            if line.startswith(">"):
                obey(self, f"choose {line[1:]}")
            elif line.startswith("spell "):
                self._spell(line.removeprefix("spell "))
            elif line:
                obey(self, line)
        return self

    def presses(self, *scripts):
        """How many it takes to do this, with the turning of pages. Roll and Bank together are one."""
        with patch.object(self, "press", wraps=self.press) as press:
            self.do(*scripts)
        return press.call_count

    def post(self, event):
        self._inbox.post(event)
        self._catch_up()

    def restore(self, backup):
        """As a yes to a phone's upload does."""
        self.console.model = self.model.emit(Restore(backup))
        self.post(Tick())
        return self

    @property
    def model(self):
        return self.console.model

    @property
    def text(self):
        return self.report()["text"]

    @property
    def lit(self):
        """The die LEDs' pins, as in "110000"."""
        return "".join(str(int(level)) for level in self.board.leds()[:6])

    def shows(self, **expected):
        report = self.report()
        assert {key: report[key] for key in expected} == expected
        return self

    def says(self, *words):
        """Whole words only: "0% risk" is not said by "50% risk"."""
        said = " ".join(self.text)
        assert all(re.search(rf"(?<![\w<>-]){re.escape(word)}(?!\w)", said) for word in words), self.text
        return self

    def _spell(self, name):
        for letter in name.upper():
            while not (group := next((item for item in self._labels() if letter in item and "…" not in item), None)):
                obey(self, "6")
            self.choose(group)
            self.choose(letter)

    def _labels(self):
        return [item.label for item in outputs.screen(self.model).items(self.model) if item]
