"""A phone that may use the owner's page."""

from typing import NamedTuple

LIFETIME_HOURS = 30 * 24


class Phone(NamedTuple):
    digest: str
    """Of its token, which only the phone has."""
    hours_left: int = LIFETIME_HOURS
    """Of the console being on. A Pi's calendar can jump either way, so it has no say."""
