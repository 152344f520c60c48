"""The three kinds of screen that the menus are built from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from device.state.buttons import BANK, DIE_BUTTONS, ROLL, SIX
from device.ui.content import BACK, Content, Dialog, Grid, Header, Hints, Listing, Row, Words, wordings
from device.ui.layout import paging
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from farkle.words import _

Act = Callable[[Model], Model]

ROLL_FOR_MORE = (_("Roll=more"), _("Roll→"))


class Item(NamedTuple):
    label: Words
    act: Act
    note: Words = ""
    is_idle: bool = False
    """Its note is a value that has no effect."""
    to_languages: bool = False
    """It is the way to the choice of language."""


def opens(screen: Screen) -> Act:
    return lambda model: model.open(screen)


@dataclass(frozen=True, kw_only=True)
class Paged(Screen):
    page: int = 0

    def title(self, model: Model) -> Words:
        raise NotImplementedError

    def pages(self, model: Model) -> int:
        raise NotImplementedError

    def turn_page(self, model: Model) -> Model:
        return model.swap(replace(self, page=(self.page + 1) % self.pages(model)))

    def roll(self, model: Model) -> Model:
        return self.turn_page(model)

    def corner(self, model: Model) -> str:
        pages = self.pages(model)
        return f"{self.page % pages + 1}/{pages}" if pages > 1 else ""


class Menu(Paged):
    """Numbered items in pages. Roll turns the page."""

    grid: ClassVar[bool] = False
    """Six short items in two columns instead."""
    takes_roll: ClassVar[bool] = False
    """Roll does something of its own here, and does not turn the page."""

    def items(self, model: Model) -> Sequence[Item | None]:
        """None leaves a gap, so that the other items keep their numbers."""
        raise NotImplementedError

    def extra(self, model: Model) -> Item | None:
        """An item that is on button 6 of every page."""
        return None

    def hints(self, model: Model) -> Hints:
        return (BACK,)

    def pages(self, model: Model) -> int:
        return len(self._pages(model))

    def die(self, model: Model, index: int) -> Model:
        item = self.by_button(model).get(index)
        return item.act(model) if item else model

    def lights(self, model: Model) -> Lights:
        keys = self.by_button(model)
        return lit([*keys, BANK, ROLL] if self.takes_roll or self.pages(model) > 1 else [*keys, BANK])

    def content(self, model: Model) -> Content:
        pages = self._pages(model)
        header = Header(self.title(model), self.corner(model), to_languages=self._to_languages(model))
        if self.grid:
            return Grid(header, {index: item.label for index, item in self.by_button(model).items()}, self.hints(model))
        hints: list[Words] = [ROLL_FOR_MORE] if len(pages) > 1 else []
        if extra := self.extra(model):
            hints.append(_on_six(extra.label))
        items = pages[self.page % len(pages)]
        rows, idle = list(map(_row, items)), [index for index, item in enumerate(items) if item and item.is_idle]
        return Listing(
            header, rows, (*hints, *self.hints(model)), numbered=True, only_page=len(pages) == 1, struck=idle
        )

    def by_button(self, model: Model) -> dict[int, Item]:
        """What each die button does now."""
        pages = self._pages(model)
        keys = dict(enumerate(pages[self.page % len(pages)]))
        if not self.grid:
            keys |= {SIX: self.extra(model)}
        return {index: item for index, item in keys.items() if item}

    def _to_languages(self, model: Model) -> int | None:
        return next((button for button, item in self.by_button(model).items() if item.to_languages), None)

    def _pages(self, model: Model) -> list[Sequence[Item | None]]:
        items = self.items(model)
        if self.grid:
            return [items[at : at + len(DIE_BUTTONS)] for at in range(0, len(items), len(DIE_BUTTONS))]
        return [items[page] for page in paging.pages(list(map(_row, items)), model.style, numbered=True)]


def _row(item: Item | None) -> Row | None:
    return (item.label, item.note) if item else None


def _on_six(label: Words) -> Words:
    # Translators: the sixth die button, and what it does.
    return tuple(_("6={action}", action=wording) for wording in wordings(label))


@dataclass(frozen=True)
class Choice(Menu):
    """A menu whose items do not change while it is open."""

    name = "choice"
    heading: Words
    choices: tuple[Item, ...]

    def title(self, model: Model) -> Words:
        return self.heading

    def items(self, model: Model) -> Sequence[Item]:
        return self.choices


class Section(NamedTuple):
    """Starts a page of a reading."""

    title: Words
    rows: Sequence[Row]


class Reading(Paged):
    """Rows to read, or sections of them. Roll turns the page, and leaves from the last."""

    def rows(self, model: Model) -> Sequence[Row]:
        raise NotImplementedError

    def sections(self, model: Model) -> Sequence[Section]:
        return [Section(self.title(model), self.rows(model))]

    def pages(self, model: Model) -> int:
        return len(self._pages(model))

    def has_more(self, model: Model) -> bool:
        return self.page + 1 < self.pages(model)

    def roll(self, model: Model) -> Model:
        return self.turn_page(model) if self.has_more(model) else model.close()

    def hints(self, model: Model) -> Hints:
        return (ROLL_FOR_MORE, BACK) if self.has_more(model) else (BACK,)

    def lights(self, model: Model) -> Lights:
        return lit([ROLL, BANK])

    def content(self, model: Model) -> Content:
        pages = self._pages(model)
        title, rows = pages[self.page % len(pages)]
        return Listing(Header(title, self.corner(model)), rows, self.hints(model), only_page=len(pages) == 1)

    def _pages(self, model: Model) -> list[Section]:
        return [
            Section(title, rows[page])
            for title, rows in self.sections(model)
            for page in paging.pages(rows, model.style)
        ]


@dataclass(frozen=True)
class Question(Screen):
    name = "question"
    heading: Words
    detail: Words
    answers: dict[int, Item]

    def by_button(self, model: Model) -> dict[int, Item]:
        return self.answers

    def die(self, model: Model, index: int) -> Model:
        return self.answers[index].act(model.close()) if index in self.answers else model

    def lights(self, model: Model) -> Lights:
        return lit([*self.answers, BANK])

    def content(self, model: Model) -> Content:
        return Dialog(self.heading, self.detail, {index: item.label for index, item in self.answers.items()})


def ask(model: Model, heading: Words, detail: Words, answers: dict[int, Item]) -> Model:
    return model.open(Question(heading, detail, answers))


def confirms(heading: Words, detail: Words, label: Words, act: Act) -> Act:
    """For a destructive item. The answer is button 6, so the item itself must be on another."""
    return lambda model: ask(model, heading, detail, {SIX: Item(label, act)})
