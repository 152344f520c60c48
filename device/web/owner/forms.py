"""What a tab is, and how it reads what a phone has sent."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from starlette.requests import Request as HttpRequest

from device.config.values import as_number
from device.state.book import Lookup
from device.state.messages import Request
from device.ui.actions import moves
from device.ui.model import Model
from farkle import NotAllowed, PlayerError, RulesError
from farkle.keys import not_among
from farkle.words import Message, _

_Value = TypeVar("_Value")
OUT_OF_DATE = _("That has changed on the console, so nothing was done. Look again")
IN_PROGRESS = _("A game is in progress. Finish or end it on the console first")


class Refused(NotAllowed):
    """Nothing has changed. The page also shows the reason beside these fields."""

    def __init__(self, reason: str, *fields: str, status: int = 422) -> None:
        super().__init__(reason)
        self.fields, self.status = fields, status


class Unsure(Exception):
    """The page asks this question, and after a yes it sends the same request again."""

    def __init__(self, question: Iterable[str], answer: str) -> None:
        self.question, self.answer = list(question), answer


class Sent(NamedTuple):
    """A phone's values. One that the page could not have sent is refused."""

    values: Mapping[str, Any]
    request: HttpRequest
    look_up: Callable[[Model, Lookup], Any]

    def text(self, key: str) -> str:
        return self._typed(key, "")

    def flag(self, key: str) -> bool:
        return self._typed(key, False)

    def one_of(self, key: str, allowed: Iterable[_Value]) -> _Value:
        value = self.values.get(key)
        for each in allowed:
            if each == value and isinstance(each, bool) == isinstance(value, bool):
                return each
        raise Refused(OUT_OF_DATE, key)

    def number(self, key: str, allowed: range) -> int:
        """It may be typed in any way that the config takes."""
        number = as_number(self.values.get(key))
        if number is None or number not in allowed:
            raise Refused(not_among(allowed), key)
        return number

    def part(self, key: str) -> "Sent":
        return self._replace(values=self._typed(key, {}))

    def rows(self, key: str) -> list["Sent"]:
        rows: list[Any] = self._typed(key, [])
        if not all(isinstance(row, dict) for row in rows):
            raise Refused(OUT_OF_DATE, key)
        return [self._replace(values=row) for row in rows]

    def saw(self, key: str, stamp: str) -> None:
        """Refuses unless what the phone showed is still so."""
        if self.text(key) != stamp:
            raise Refused(OUT_OF_DATE)

    def confirm(self, *question: str, answer: str) -> None:
        if not self.flag("is_sure"):
            raise Unsure(question, answer)

    def _typed(self, key: str, absent: _Value) -> _Value:
        value = self.values.get(key, absent)
        if not isinstance(value, type(absent)):
            raise Refused(OUT_OF_DATE, key)
        return value


Action = Callable[[Model, Sent], Model | Request]
"""It runs on the loop. It gives the changed model, whose notice is the phone's answer, or a question for the table."""


class Tab(NamedTuple):
    """The module of the same name in `static/owner` draws it."""

    title: str
    view: Callable[[Model, Sent], dict[str, Any]]
    """What to draw. The phone sends its draft, so that the view can say what would come of it."""
    actions: Mapping[str, Action]
    words: Mapping[str, str]


def stamp(model: Model, *what: object) -> str:
    """Stands for these things in the present saves. After a restore or a restart, an id may mean something else."""
    return hashlib.sha256(ascii((model.machine.started_ms, model.replacements, what)).encode()).hexdigest()[:16]


def between_games(model: Model) -> Model:
    if moves.is_mid_game(model):
        raise Refused(IN_PROGRESS)
    return model


def why(error: NotAllowed | PlayerError | RulesError) -> str:
    """A reason that was written for programmers is not shown."""
    return error.reason if isinstance(error.reason, Message) else _("Can't do that")


def labelled(label: str, value: object) -> str:
    return _("{first}: {second}", first=label, second=value)
