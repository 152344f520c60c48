"""The win tables of the presets, ready solved. They are files, which is why they are not in `farkle`."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from farkle import PRESETS, Rules
from farkle.strategy.duel import WinTable, duel_rules

__all__ = ["shipped_table"]

FOLDER = Path(__file__).parent


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if duel_rules(preset) == rules), None)


@lru_cache(maxsize=2)
def shipped_table(rules: Rules) -> WinTable | None:
    """What `solve_duel` gives for these rules, if a preset needs that table. Pass this function to an `Advisor`."""
    if (name := preset_name(rules)) is None:
        return None
    with np.load(FOLDER / f"{name}.npz") as archive:
        table: WinTable = archive["wins"]
    table.flags.writeable = False
    return table
