"""Starts and stops the server of the scoreboard and the owner's page. A fault is reported, and play goes on."""

from __future__ import annotations

import errno
import logging
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from device.config.load import Options
from device.graphics.qr import qr_code
from device.state.messages import Input, ScoreboardReport
from device.state.wifi_state import Mode
from device.ui.actions.pairing import HOW_TO_PAIR, wants_page
from device.ui.model import Model
from device.ui.table.coach import hesitates_from_ms
from device.ui.table.status import status
from farkle.words import _

if TYPE_CHECKING:
    from starlette.types import ASGIApp

    from device.web.feed import Feed
    from device.web.server import Server

log = logging.getLogger(__name__)


class WebHost:
    def __init__(self, options: Options, host: str, post: Callable[[Input], None], background: bool) -> None:
        """With `background`, the slow imports happen on a thread of their own."""
        self._host, self._port, self._post = host, options.config.scoreboard.port, post
        self._options = options
        self._owner_site: ASGIApp | None = None
        self._model: Model | None = None
        self._feed: Feed | None = None
        self._server: Server | None = None
        self._shown: object = None
        self._last_fault = ""
        self._background, self._lock = background, threading.Lock()

    def follow(self, model: Model) -> None:
        before, self._model = self._model, model
        if _wants_server(model) != bool(before and _wants_server(before)):
            self.check()
        if (feed := self._feed) and (shown := _shown(model)) != self._shown:
            self._shown = shown
            feed.changed()

    def check(self) -> None:
        """Brings the server into line with the model, and reports on it."""
        if self._background:
            threading.Thread(target=self._check, name="scoreboard", daemon=True).start()
        else:
            self._check()

    def owner_site(self) -> ASGIApp | None:
        """Nothing of it loads until a phone is paired, or may pair, and asks for it."""
        if not (model := self._model):
            return None
        if not wants_page(model):
            from device.web.sites import notice

            return notice(model.settings.language, HOW_TO_PAIR, 404)
        if self._owner_site is None:
            from device.web.owner.site import OwnerSite

            self._owner_site = OwnerSite(self._options, lambda: self._model or model, self._post)
        return self._owner_site

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._server = self._feed = None

    def _check(self) -> None:
        with self._lock:
            try:
                if self._model and _wants_server(self._model):
                    self._server = self._server or self._start(self._model)
                    self._post(self._address())
                else:
                    self.close()
            except Exception as error:
                self._fail(error)

    def _start(self, first: Model) -> Server:
        from device.web import feed, network, server, sites, standings

        scores = feed.Feed(
            lambda: standings.standings(self._model or first), lambda: (self._model or first).settings.scoreboard
        )
        site = sites.console_site(scores, self.owner_site)
        started = server.Server(site, network.listen(self._host, self._port), self._fail)
        self._feed, self._last_fault = scores, ""
        started.start()
        return started

    def _address(self) -> ScoreboardReport:
        from device.web.network import local_address

        address: str | None = self._host
        if address == "0.0.0.0":  # with a cable in too, whoever has started the hotspot means to use it
            wifi = self._model and self._model.wifi.state
            address = wifi.address if wifi and wifi.mode is Mode.HOTSPOT else local_address()
        if address is None:
            return ScoreboardReport()
        url = f"http://{address}:{self._port}"
        return ScoreboardReport(url, qr_code(url), owner_qr=qr_code(f"{url}/owner"))

    def _fail(self, error: Exception) -> None:
        self.close()
        causes = {
            errno.EADDRINUSE: _("Port {port} is busy", port=self._port),
            errno.EACCES: _("Port {port} is not allowed", port=self._port),
            errno.EADDRNOTAVAIL: _("No address {host}", host=self._host),
        }
        fault = causes.get(getattr(error, "errno", 0), _("The server failed"))
        if fault != self._last_fault:
            log.warning("no scoreboard: %s (%s)", fault, error)
        self._last_fault = fault
        self._post(ScoreboardReport(fault=fault))


def _wants_server(model: Model) -> bool:
    return model.settings.scoreboard or wants_page(model)


def _shown(model: Model) -> object:
    said = model.notice, model.screens, model.answer, model.machine.saving, model.pacing.stuck
    tables = (model.stumbles, model.now_ms >= hesitates_from_ms(model)) if model.playing else model.rankings
    return model.history and status(model), model.settings.rules, model.settings.language, said, tables
