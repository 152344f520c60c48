"""Win tables: shipped for the presets, cached for house rules."""

from __future__ import annotations

import hashlib
import logging
import os
from pathlib import Path

import numpy as np

from farkle import PRESETS, Rules
from farkle.rules import STEP
from farkle.strategy.duel import WinTable, duel_rules

log = logging.getLogger(__name__)

SHIPPED = Path(__file__).with_name("shipped")
_METHOD = 1
"""Raise this when the solver's results change, so that cached tables are solved again."""


class Tables:
    def __init__(self, state: Path) -> None:
        self._folder = state / "tables"
        self._latest: tuple[Rules, WinTable] | None = None

    def find(self, rules: Rules) -> WinTable | None:
        if not (self._latest and self._latest[0] == rules):
            table = _load(self._path(rules), rules)
            self._latest = None if table is None else (rules, table)
        return self._latest[1] if self._latest else None

    def keep(self, rules: Rules, table: WinTable) -> WinTable:
        self._latest = rules, table
        path = self._path(rules)
        try:
            if path.parent != SHIPPED:
                save(path, table)
        except OSError as error:
            log.warning("cannot cache the solved rules in %s: %s", self._folder, error)
        return table

    def _path(self, rules: Rules) -> Path:
        if preset := next((name for name in PRESETS if duel_rules(PRESETS[name]) == rules), None):
            return SHIPPED / f"{preset}.npz"
        return self._folder / f"{hashlib.sha256(f'{_METHOD} {rules}'.encode()).hexdigest()[:16]}.npz"


def save(path: Path, table: WinTable) -> None:
    """As .npz, whose checksum shows up damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}.npz")
    try:
        np.savez_compressed(unfinished, wins=table)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _load(path: Path, rules: Rules) -> WinTable | None:
    try:
        with path.open("rb") as file, np.load(file) as archive:
            table: WinTable = archive["wins"]
    except FileNotFoundError:
        return None
    except Exception as error:  # damage comes out of zipfile, zlib and NumPy as a dozen different errors
        log.warning("ignoring the damaged table %s: %s", path, error)
        return None
    return table if table.shape == (rules.target // STEP,) * 2 else None
