"""Gets the user interface's queries answered by an `Advisor`. NumPy is not imported until the first one."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from device.state.messages import Answer, LookBack, Query, Review
from farkle import Rules

if TYPE_CHECKING:
    from device.thinking.win_tables import WinTables
    from farkle.strategy.duel import WinTable


class _StillSolving(Exception):
    pass


class Thinker:
    """Answers at once, however long that takes. For a virtual clock, where a seed must always give one game."""

    def __init__(self, state: Path, post: Callable[[Answer], None]) -> None:
        self._state, self._post = state, post
        self._tables: WinTables | None = None

    def ask(self, query: Query) -> None:
        self._answer(query)

    def close(self) -> None:
        if self._tables:
            self._tables.close()

    def _open_tables(self) -> WinTables:
        from device.thinking.win_tables import WinTables

        return WinTables(self._state)

    def _answer(self, query: Query) -> None:
        from farkle.strategy import Advisor
        from farkle.strategy.luck import fortunes
        from farkle.strategy.points import points_per_turn
        from farkle.strategy.review import costliest_decisions
        from farkle_tables import shipped_table

        tables = self._tables = self._tables or self._open_tables()

        def settled_table(rules: Rules) -> WinTable | None:
            """A turn can be played for points meanwhile, but a review must not change once it has been read."""
            if (table := tables.get(rules)) is None and not tables.has_failed(rules):
                raise _StillSolving
            return table

        if not isinstance(query, LookBack):
            self._post(Answer(query, Advisor(tables.get).outlook(query)))
            return
        review = Review(fortunes(query.history), points_per_turn(query.history.start.rules))
        self._post(Answer(query, review))
        if query.at_decisions:
            mistakes = costliest_decisions(query.history, Advisor(settled_table), Advisor(shipped_table))
            self._post(Answer(query, review._replace(mistakes=mistakes)))


class BackgroundThinker(Thinker):
    """Answers the newest query on a thread of its own, and again when a better table has been solved."""

    def __init__(self, state: Path, post: Callable[[Answer], None]) -> None:
        super().__init__(state, post)
        self._query: Query | None = None
        self._wake = threading.Event()
        threading.Thread(target=self._run, name="thinker", daemon=True).start()

    def ask(self, query: Query) -> None:
        self._query = query
        self._wake.set()

    def _open_tables(self) -> WinTables:
        from device.thinking.win_tables import BackgroundTables

        return BackgroundTables(self._state, on_end=self._wake.set)

    def _run(self) -> None:
        while self._wake.wait():
            self._wake.clear()
            if self._query is not None:
                with suppress(_StillSolving):
                    self._answer(self._query)
