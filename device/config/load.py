"""From a settings file, and the options that stand in for one, to checked values."""

import logging
from pathlib import Path
from typing import Any, NamedTuple

from device.config.places import find_config
from device.config.rescue import fitted_panel
from device.config.sections import SECTIONS, misplaced, preset, typed_player
from device.config.sections import Interface as Interface
from device.config.sections import Scoreboard as Scoreboard
from device.config.syntax import parse
from device.config.text import read_text
from device.config.values import UnknownKey, fold, section
from device.config.wiring import OPTIONAL, Display, Pins, check_pins, uses
from device.errors import UserError
from device.state.settings import Settings
from farkle import PRESETS, Player, PlayerError, Rules
from farkle.players import check_players

log = logging.getLogger(__name__)


class Config(NamedTuple):
    rules: Rules = Rules()
    players: tuple[Player, ...] = ()
    pins: Pins = Pins()
    display: Display = Display()
    sound: bool = True
    scoreboard: Scoreboard = Scoreboard()
    interface: Interface = Interface()
    path: Path | None = None

    @property
    def settings(self) -> Settings:
        """This file's side of what can also be chosen in the menus."""
        return Settings(
            rules=self.rules,
            sound=self.sound,
            scoreboard=self.scoreboard.enabled,
            brightness=self.display.brightness,
            sleep_minutes=self.display.sleep_minutes,
            shifted=self.display.controller == "sh1106" if self.display.controller else None,
            large_print=self.interface.large_print,
            numerals=self.interface.numerals,
            language=self.interface.language,
            effects=self.interface.effects,
            child_lock=self.interface.child_lock,
            flipped=self.display.rotate == 180,
        )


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
    return Config(**_read(path), path=path) if path else Config()


def load_rules(name_or_file: str) -> Rules:
    """The value of --rules."""
    path = Path(name_or_file)
    if fold(name_or_file) in map(fold, PRESETS) or not (path.suffix or len(path.parts) > 1 or path.exists()):
        return PRESETS[preset("--rules", name_or_file)]
    sections = _read(path)
    if "rules" not in sections:
        raise UserError(f"{path} has no [rules] table: add that line above the rules")
    if unused := [name for name in sections if name != "rules"]:
        log.warning("%s: --rules takes only [rules]; give the file to --config to use [%s]", path, "], [".join(unused))
    rules: Rules = sections["rules"]
    return rules


def parse_players(text: str) -> tuple[Player, ...]:
    """The value of --players."""
    try:
        players = [typed_player(entry) for entry in text.split(",")]
        check_players(players)
    except (PlayerError, UserError) as error:
        raise UserError(f"--players: {error}") from None
    return tuple(players)


def _read(path: Path) -> dict[str, Any]:
    try:
        text = read_text(path)
    except UserError as error:
        raise ConfigError(None, str(error), Display()) from None
    document: dict[str, Any] = {}
    try:
        document = parse(text)
        sections = section("", document, SECTIONS)
        display = sections.get("display", Display())
        pins = _with_optional_pins(sections.get("pins", {}), display)
        check_pins(pins, display)
    except (UserError, ValueError, RecursionError) as error:
        advice = misplaced(error, document) if isinstance(error, UnknownKey) else None
        raise ConfigError(path, advice or str(error), fitted_panel(text)) from None
    return sections | ({"pins": pins} if pins != Pins() or "pins" in sections else {})


def _with_optional_pins(given: dict[str, Any], display: Display) -> Pins:
    """An optional part that was not asked for gives up its pin to anything that was."""
    asked_for: dict[str, Any] = dict.fromkeys(OPTIONAL) | given
    taken = {pin for _, pin in uses(Pins(**asked_for), display)}
    displaced: dict[str, Any] = {key: None for key in OPTIONAL if getattr(Pins(), key) in taken}
    return Pins(**displaced | given)
