"""A phone that may use the owner's page."""

from typing import NamedTuple

LIFETIME_S = 30 * 24 * 3600


class Phone(NamedTuple):
    digest: str
    """Of its token, which only the phone has."""
    paired_s: int
    """By the calendar, which on a Pi can jump either way."""

    def is_current(self, now_s: float) -> bool:
        return abs(now_s - self.paired_s) < LIFETIME_S
