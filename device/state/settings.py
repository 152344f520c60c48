"""What can be chosen in the menus, and outlives a restart."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from farkle import Rules


class Tuning(NamedTuple):
    """The settings that the panel's driver needs."""

    brightness: int
    shifted: bool | None
    flipped: bool


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The config's values, with the choices made on the console over them."""

    rules: Rules = Rules()
    house_rules: Rules | None = None
    """The last rules that were no preset, to go back to."""
    rules_before_bonus: Rules | None = None
    """The rules as they were when Extra die was turned on, for when it is turned off."""
    sound: bool = True
    scoreboard: bool = False
    brightness: Annotated[int, range(101)] = 100
    sleep_minutes: Annotated[int, range(1_000_001)] = 10
    """0 for never."""
    shifted: bool | None = None
    """Whether the picture goes two columns into the panel's memory, as on an SH1106. None leaves it to a guess."""
    large_print: bool = False
    numerals: bool = False
    language: str = "en"
    quick_computers: bool = False
    season: Annotated[int, range(1, 1_000_001)] = 1
    effects: bool = True
    child_lock: bool = False
    flipped: bool = False
    """Whether the panel is mounted upside down."""

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.brightness, self.shifted, self.flipped)
