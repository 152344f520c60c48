"""What can be chosen in the menus, and outlives a restart.

A setting is one entry in `Settings`. Its config key, its line in the installed config, its menu item, its field on the
owner's page and its saved name all follow from that.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from device.locale import ENGLISH, OWN_NAME, languages, translate
from farkle import Rules
from farkle.words import _, pgettext

_Value = TypeVar("_Value")


class Group(Enum):
    """Where in Setup a setting is."""

    FIRST = _("Setup")
    # Translators: This and the next two are the groups in Setup. At most 16 letters.
    DISPLAY = _("Display and play")
    PHONES = _("Phones and Wi-Fi")
    TOOLS = _("Builder's tools")


def on_or_off(is_on: bool) -> str:
    return _("on") if is_on else _("off")


class Setting(NamedTuple):
    label: str
    group: Group
    key: str
    """In the config, after its table."""
    about: str
    """A sentence for the installed config and the manual."""
    values: Sequence[Any] = (False, True)
    """Those that the menu offers."""
    shown: Callable[[Any], str] = on_or_off
    written: range | Mapping[int, Any] | None = None
    """What the config takes, if not just those: any number in a range, or a number that stands for each value."""

    @property
    def words(self) -> dict[Any, str]:
        return {value: self.shown(value) for value in self.values}


def _setting(default: _Value, *entry: Any, **more: Any) -> _Value:
    return field(default=default, metadata={"setting": Setting(*entry, **more)})


def _own_name(language: str) -> str:
    return translate(OWN_NAME, language)


def _pace(pace: str) -> str:
    return pgettext("pace", "quick") if pace == "quick" else pgettext("pace", "normal")


def _sleep(minutes: int) -> str:
    return _("{minutes} min", minutes=minutes) if minutes else _("never")


class Tuning(NamedTuple):
    """The settings that the panel's driver needs."""

    brightness: int
    shifted: bool | None
    flipped: bool


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The config's values, with the choices made on the console over them. The menus list them in this order."""

    # fmt: off
    sound: bool = _setting(
        True, _("Sound"), Group.FIRST, "sound.enabled", "The buzzer plays the game's tunes.",
        shown=lambda is_on: _("on") if is_on else _("muted"),
    )
    large_print: bool = _setting(
        False, _("Large print"), Group.FIRST, "interface.large_print", "The letters and dice are taller and bolder.",
    )
    language: str = _setting(
        ENGLISH, _("Language"), Group.FIRST, "interface.language", "The panel and the pages use this language.",
        languages(), _own_name,
    )
    brightness: Annotated[int, range(101)] = _setting(
        100, _("Brightness"), Group.DISPLAY, "display.brightness",
        "This sets how bright the panel is. An SH1106 dims clearly, but many other panels hardly do.",
        (100, 75, 50, 25, 1), lambda percent: _("{percent}%", percent=percent), range(1, 101),
    )
    pace: Literal["normal", "quick"] = _setting(
        # Translators: how fast the computers play.
        "normal", _("Pace"), Group.DISPLAY, "interface.pace", "This sets how quickly computers play.",
        ("normal", "quick"), _pace,
    )
    effects: bool = _setting(
        # Translators: the animations, light shows and longer tunes.
        True, _("Effects"), Group.DISPLAY, "interface.effects",
        "Good throws, Banks and wins get a moment of picture, lamps and sound. Without it the console is calm.",
    )
    child_lock: bool = _setting(
        False, _("Child lock"), Group.DISPLAY, "interface.child_lock",
        "The menu opens only when Roll and Bank, and no die, are held for 3 s. Undo is then only in the menu.",
    )
    numerals: bool = _setting(
        # Translators: the dice show digits instead of pips.
        False, _("Numerals"), Group.DISPLAY, "interface.numerals", "The dice show digits instead of pips.",
    )
    sleep_minutes: Annotated[int, range(1_000_001)] = _setting(
        # Translators: how long the panel stays lit when nobody presses a button.
        10, _("Sleep"), Group.DISPLAY, "display.sleep_minutes",
        "An untouched panel goes dark after this many minutes. With 0 it stays lit.",
        (5, 10, 30, 60, 0), _sleep, range(1441),
    )
    scoreboard: bool = _setting(
        False, _("Scoreboard"), Group.PHONES, "scoreboard.enabled", "Anyone on the network can follow the game.",
    )
    flipped: bool = _setting(
        # Translators: turns the picture upside down.
        False, _("Flip"), Group.TOOLS, "display.rotate", "With 180 the picture is turned upside down.",
        written={0: False, 180: True},
    )
    # fmt: on

    # These have screens of their own.
    rules: Rules = Rules()
    house_rules: Rules | None = None
    """The last rules that were no preset, to go back to."""
    shifted: bool | None = None
    """Whether the picture goes two columns into the panel's memory, as on an SH1106. None leaves it to a guess."""
    season: Annotated[int, range(1, 1_000_001)] = 1
    evening: Annotated[int, range(1, 1_000_001)] = 1
    """The latest that is known to have begun. If a game has ended in it, a restart cannot know whether it goes on."""

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.brightness, self.shifted, self.flipped)


SETTINGS: Mapping[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings) if each.metadata}
