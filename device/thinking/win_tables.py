"""Win tables: shipped for the presets, and solved once and cached for house rules. Importing this imports NumPy."""

import hashlib
import json
import logging
import os
import subprocess
import threading
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

import numpy as np

from device.thinking import solver_process
from farkle import Rules
from farkle.keys import UNIT
from farkle.strategy.duel import WinTable, solve_duel
from farkle_tables import preset_name, shipped_table

log = logging.getLogger(__name__)

_METHOD = 1
"""Raise this when the solver's results change, so that cached tables are solved again."""


class WinTables:
    """Waits for a missing table to be solved."""

    def __init__(self, state: Path, solve: Callable[[Rules], WinTable] = solve_duel) -> None:
        self._folder, self._solve = state / "tables", solve
        self._latest: tuple[Rules, WinTable] | None = None
        self._failed: set[Rules] = set()

    def get(self, rules: Rules) -> WinTable | None:
        table = self.find(rules)
        return self.keep(rules, self._solve(rules)) if table is None else table

    def find(self, rules: Rules) -> WinTable | None:
        if not (self._latest and self._latest[0] == rules):
            table = _load(self._path(rules), rules)
            self._latest = None if table is None else (rules, table)
        return self._latest[1] if self._latest else None

    def keep(self, rules: Rules, table: WinTable) -> WinTable:
        self._latest = rules, table
        try:
            if preset_name(rules) is None:
                save(self._path(rules), table)
        except OSError as error:
            log.warning("cannot cache the solved rules in %s: %s", self._folder, error)
        return table

    def has_failed(self, rules: Rules) -> bool:
        """Whether the solver gave up on these rules. They are not tried again until the next start."""
        return rules in self._failed

    def close(self) -> None:
        """Stops any solving."""

    def _path(self, rules: Rules) -> Path:
        """Named by the keys that differ from the defaults, so that a key added later leaves the name alone."""
        defaults = asdict(Rules())
        changed = {key: value for key, value in asdict(rules).items() if value != defaults[key]}
        digest = hashlib.sha256(json.dumps([_METHOD, changed], sort_keys=True).encode())
        return self._folder / f"{digest.hexdigest()[:16]}.npz"


class BackgroundTables(WinTables):
    """Answers None for a missing table, and has another process solve it. `on_end` is called when that ends."""

    def __init__(self, state: Path, on_end: Callable[[], None]) -> None:
        super().__init__(state)
        self._on_end = on_end
        self._awaited: Rules | None = None
        self._process: subprocess.Popen[bytes] | None = None

    def get(self, rules: Rules) -> WinTable | None:
        if rules == self._awaited or self.has_failed(rules):
            return None
        if (table := self.find(rules)) is None:
            self.close()
            self._awaited = rules
            try:
                self._process = solver_process.start(rules)
            except OSError as error:
                log.warning("cannot start the solver (%s); playing for points", error)
                self._failed.add(rules)
            else:
                threading.Thread(target=self._collect, args=(rules, self._process), name="solver", daemon=True).start()
        return table

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()

    def _collect(self, rules: Rules, process: subprocess.Popen[bytes]) -> None:
        output, _ = process.communicate()
        if process is not self._process:
            return
        if process.returncode:
            log.warning("the solver stopped with status %s; playing for points", process.returncode)
            self._failed.add(rules)
        else:
            self.keep(rules, np.frombuffer(output, np.float32).reshape(rules.target // UNIT, -1))
        self._awaited = None
        self._on_end()


def save(path: Path, table: WinTable) -> None:
    """As .npz, whose checksum shows up damage."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(f".{os.getpid()}.npz")
    try:
        np.savez_compressed(unfinished, wins=table)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _load(cached: Path, rules: Rules) -> WinTable | None:
    try:
        if (table := shipped_table(rules)) is None:
            with cached.open("rb") as file, np.load(file) as archive:
                table = archive["wins"]
    except FileNotFoundError:
        return None
    except Exception as error:  # damage comes out of zipfile, zlib and NumPy as a dozen different errors
        log.warning("ignoring a damaged table, shipped or in %s: %s", cached, error)
        return None
    return table if table.shape == (rules.target // UNIT,) * 2 else None
