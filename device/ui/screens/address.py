"""Where phones find the console."""

import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from device.state.messages import CheckScoreboard, ScoreboardReport
from device.ui.content import BACK, Code, Content, Header, Note
from device.ui.model import Model
from device.ui.screen import Screen
from farkle.words import _

_CHECK_NETWORK_MS = 2000


@dataclass(frozen=True, kw_only=True)
class Address(Screen):
    """Keeps looking, because Wi-Fi may come up long after the console."""

    name = "scoreboard"
    outlasts_the_menus = True
    check_ms: int = 0

    def opened(self, model: Model) -> Model:
        return model.open(replace(self, check_ms=model.now_ms + _CHECK_NETWORK_MS)).emit(CheckScoreboard())

    def deadline_ms(self, model: Model) -> int:
        return self.check_ms

    def expire(self, model: Model) -> Model:
        return self.opened(model.close())

    def title(self) -> str:
        return _("Scoreboard")

    def code(self, lines: list[str], report: ScoreboardReport) -> Code:
        return Code(lines, report.qr)

    def content(self, model: Model) -> Content:
        report, header = model.scoreboard, Header(self.title())
        if report is None:
            return Note(header, hints=(BACK,))
        if report.url:
            address = urlsplit(report.url)
            host = re.findall(r".{1,10}$|\d+\.\d+\.", address.hostname or "")  # a long one takes two lines
            return self.code(["http://", *host, f":{address.port}"], report)
        if report.fault:
            return Note(header, _("Not running"), report.fault, (BACK,))
        return Note(header, _("No network"), _("Choose Wi-Fi in Setup"), (BACK,))


def show_scoreboard(model: Model) -> Model:
    """Turns it on, if need be."""
    if not model.settings.scoreboard:
        model = replace(model, scoreboard=None).choose("scoreboard", True)
    return Address().opened(model)
