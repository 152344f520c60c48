"""From a settings file, and the options that stand in for one, to checked values."""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from device.config.places import find_config
from device.config.rescue import fitted_panel
from device.config.sections import SECTIONS, Scoreboard, chosen, display_from, misplaced, preset, typed_player
from device.config.syntax import parse
from device.config.text import read_text
from device.config.values import UnknownKey, fold, section
from device.config.wiring import OPTIONAL, Display, Pins, check_pins, uses
from device.errors import UserError
from device.state.settings import Settings
from farkle import PRESETS, Player, PlayerError, Rules
from farkle.players import check_players, in_teams

log = logging.getLogger(__name__)


class Config(NamedTuple):
    rules: Rules = Rules()
    players: tuple[Player, ...] = ()
    pins: Pins = Pins()
    display: Display = Display()
    scoreboard: Scoreboard = Scoreboard()
    chosen: Mapping[str, Any] = {}
    """The settings that the file gives."""
    path: Path | None = None

    @property
    def settings(self) -> Settings:
        """This file's side of what can also be chosen in the menus."""
        shifted = self.display.controller == "sh1106" if self.display.controller else None
        return Settings(rules=self.rules, shifted=shifted, **self.chosen)


class Options(NamedTuple):
    """What the config file and the command line ask for."""

    config: Config
    state: Path
    rules: Rules | None = None
    players: tuple[Player, ...] = ()


class ConfigError(UserError):
    """`display` is the panel that can safely show the error, if there is one."""

    def __init__(self, path: Path | None, reason: str, display: Display | None) -> None:
        super().__init__(f"{path}: {reason}" if path else reason)
        self.reason, self.display = reason, display


def load_config(path: Path | None) -> Config:
    path = path or find_config()
    return _read(path)[0] if path else Config()


def load_rules(name_or_file: str) -> Rules:
    """The value of --rules."""
    path = Path(name_or_file)
    if fold(name_or_file) in map(fold, PRESETS) or not (path.suffix or len(path.parts) > 1 or path.exists()):
        return PRESETS[preset("--rules", name_or_file)]
    config, sections = _read(path)
    if "rules" not in sections:
        raise UserError(f"{path} has no [rules] table: add that line above the rules")
    if unused := [name for name in sections if name != "rules"]:
        log.warning("%s: --rules takes only [rules]; give the file to --config to use [%s]", path, "], [".join(unused))
    return config.rules


def parse_players(text: str, teams: int = 0) -> tuple[Player, ...]:
    """The values of --players and --teams."""
    try:
        players = [typed_player(entry) for entry in text.split(",")]
        check_players(players)
        return in_teams(players, teams)
    except (PlayerError, UserError) as error:
        raise UserError(f"--players: {error}") from None


def _read(path: Path) -> tuple[Config, list[str]]:
    """With the names of the tables that the file has."""
    try:
        text = read_text(path)
    except UserError as error:
        raise ConfigError(None, str(error), Display()) from None
    document: dict[str, Any] = {}
    try:
        document = parse(text)
        sections = section("", document, SECTIONS)
        display = display_from(sections.get("display", {}))
        pins = _with_optional_pins(sections.get("pins", {}), display)
        check_pins(pins, display)
    except (UserError, ValueError, RecursionError) as error:
        advice = misplaced(error, document) if isinstance(error, UnknownKey) else None
        raise ConfigError(path, advice or str(error), fitted_panel(text)) from None
    address = {key: value for key, value in sections.get("scoreboard", {}).items() if key in Scoreboard._fields}
    rules, players = sections.get("rules", Rules()), sections.get("players", ())
    return Config(rules, players, pins, display, Scoreboard(**address), chosen(sections), path), list(sections)


def _with_optional_pins(given: dict[str, Any], display: Display) -> Pins:
    """An optional part that was not asked for gives up its pin to anything that was."""
    asked_for: dict[str, Any] = dict.fromkeys(OPTIONAL) | given
    taken = {pin for _, pin in uses(Pins(**asked_for), display)}
    displaced: dict[str, Any] = {key: None for key in OPTIONAL if getattr(Pins(), key) in taken}
    return Pins(**displaced | given)
