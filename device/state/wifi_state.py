"""Where the console's Wi-Fi stands."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Mode(StrEnum):
    UNKNOWN = auto()
    """Nobody has looked yet."""
    NO_RADIO = auto()
    """Or no NetworkManager to work it."""
    BLOCKED = auto()
    """The radio is switched off, as it is until a country is set."""
    OFFLINE = auto()
    JOINED = auto()
    HOTSPOT = auto()


@dataclass(frozen=True)
class WifiState:
    mode: Mode
    name: str = ""
    password: str = field(default="", repr=False)
    """The hotspot's own. That of a joined network is never read."""
    nearby: tuple[str, ...] = ()
    """Strongest first. A hotspot cannot scan, so it has those from before it began, and none after a restart."""
    failed: str | None = None
    """The name of a network that could not be joined just now."""
