"""The three kinds of screen that the menus are built from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from device.state.buttons import BANK, DIE_BUTTONS, ROLL, SIX
from device.ui.content import BACK, Content, Dialog, Grid, Header, Hints, Listing, Row, Words
from device.ui.layout import paging
from device.ui.layout.style import Style
from device.ui.model import Model
from device.ui.screen import Act, Item, Lights, Screen, lit
from farkle.words import _

ROLL_FOR_MORE = (_("Roll=more"), _("Roll→"))


def opens(screen: Screen) -> Act:
    return lambda model: model.open(screen)


def choosing(label: Words, value: Any, words: Mapping[Any, str], save: Callable[[Model, Any], Model]) -> Item:
    """For one of a few values. With two it switches, and with more it lists them."""

    def option(each: Any) -> Item:
        return Item(words[each], lambda model: save(model.close(), each), _("in use") if each == value else "")

    others = [each for each in words if each != value]
    act: Act = opens(Choice(label, tuple(map(option, words)))) if others[1:] else lambda model: save(model, *others)
    return Item(label, act, words.get(value, ""), other_notes=words.values())


@dataclass(frozen=True, kw_only=True)
class Paged(Screen):
    """Roll means more, and comes round to the first page again. Bank means back."""

    repeats: ClassVar[Collection[int]] = (ROLL,)

    page: int = 0

    def title(self, model: Model) -> Words:
        raise NotImplementedError

    def roll(self, model: Model) -> Model:
        return model.swap(replace(self, page=(self.page + 1) % self.pages(model)))

    def hints(self, model: Model) -> Hints:
        return (ROLL_FOR_MORE, BACK) if self.pages(model) > 1 else (BACK,)

    def lights(self, model: Model) -> Lights:
        return lit([*self.by_button(model), BANK, *([ROLL] if self.pages(model) > 1 else [])])

    def corner(self, model: Model) -> str:
        pages = self.pages(model)
        return f"{self.page % pages + 1}/{pages}" if pages > 1 else ""


class Menu(Paged):
    """Numbered items in pages."""

    grid: ClassVar[bool] = False
    """Six short items in two columns instead."""

    def items(self, model: Model) -> Sequence[Item]:
        raise NotImplementedError

    def pages(self, model: Model) -> int:
        return len(self._pages(model))

    def content(self, model: Model) -> Content:
        items = self.by_button(model)
        to_languages = next((button for button, item in items.items() if item.to_languages), None)
        header, hints = Header(self.title(model), self.corner(model), to_languages=to_languages), self.hints(model)
        if self.grid:
            return Grid(header, {button: item.label for button, item in items.items()}, hints)
        rows, idle = [(item.label, item.note) for item in items.values()], [at for at in items if items[at].is_idle]
        return Listing(header, rows, hints, numbered=True, only_page=self.pages(model) == 1, struck=idle)

    def by_button(self, model: Model) -> Mapping[int, Item]:
        pages = self._pages(model)
        return dict(enumerate(pages[self.page % len(pages)]))

    def _pages(self, model: Model) -> list[Sequence[Item]]:
        items = self.items(model)
        if self.grid:
            return [items[at : at + len(DIE_BUTTONS)] for at in range(0, len(items), len(DIE_BUTTONS))]
        return [items[page] for page in paging.pages([_height(item, model.style) for item in items], model.style)]


def _height(item: Item, style: Style) -> int:
    return max(len(paging.lines((item.label, note), style, numbered=True)) for note in (item.note, *item.other_notes))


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
    """Rows to read, or sections of them."""

    def rows(self, model: Model) -> Sequence[Row]:
        raise NotImplementedError

    def sections(self, model: Model) -> Sequence[Section]:
        return [Section(self.title(model), self.rows(model))]

    def pages(self, model: Model) -> int:
        return len(self._pages(model))

    def content(self, model: Model) -> Content:
        pages = self._pages(model)
        title, rows = pages[self.page % len(pages)]
        return Listing(Header(title, self.corner(model)), rows, self.hints(model), only_page=len(pages) == 1)

    def _pages(self, model: Model) -> list[Section]:
        return [
            Section(title, rows[page])
            for title, rows in self.sections(model)
            for page in paging.pages([len(paging.lines(row, model.style, numbered=False)) for row in rows], model.style)
        ]


@dataclass(frozen=True)
class Question(Screen):
    name = "question"
    heading: Words
    detail: Words
    answers: dict[int, Item]

    def by_button(self, model: Model) -> Mapping[int, Item]:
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
