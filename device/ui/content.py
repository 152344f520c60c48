"""What a screen says. `device.ui.layout` decides how it looks, in the table's language and print size."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple

from device.graphics.font import BESIDE_A_DIE, DIE_FACES
from farkle.words import _

Words = str | tuple[str, ...]
"""One text, or several wordings of it, fullest first. The first that fits is shown."""
Row = tuple[Words, Words]
"""A label and its value."""
Hints = tuple[Words, ...]
"""What buttons do, along the bottom. The last goes on the right."""

# Translators: Roll and Bank are printed on the buttons, and stay as they are. A line of hints has 21 letters, or 18 in
# large print. Where a text has several wordings, the shorter ones are for when the first does not fit.
BACK = (_("Bank=back"), _("Bank←"))
MENU = (_("Roll+Bank=menu"), _("Both=menu"))


def wordings(words: Words) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else words


def drawn(faces: Iterable[int]) -> str:
    """Dice in a line of text. As digits they would be taken for the numbers of buttons."""
    return "".join(DIE_FACES[face - 1] + BESIDE_A_DIE for face in faces)


class TableDie(NamedTuple):
    face: int
    state: Literal["in play", "picked", "banked", "unknown", "tumbling"]
    pointed: bool = False
    lift: int = 0
    """While it tumbles, from 0 for resting to 4."""


class Header(NamedTuple):
    title: Words
    corner: Words = ""
    progress: float | None = None
    """From 0 to 1."""
    urgent: bool = False
    """The progress is of something happening now."""
    to_languages: int | None = None
    """The die button that leads towards the choice of language. It is shown without words."""
    is_vital: bool = False
    """Nothing else says who is asked, or that these are last turns. No moment covers it."""


class Play(NamedTuple):
    """The points at stake, over the dice."""

    header: Header
    points: int
    dice: Sequence[TableDie]
    lines: tuple[Words, Words] = ("", "")
    gist: Words = ""
    """Stands for the two lines when there is room for only one."""
    aside: Words = ""
    remark: Words = ""
    """Shown whole or not at all, before the aside if need be."""
    warns: bool = False
    """Its words say what must not be missed, so a moment keeps to the header."""


class Banner(NamedTuple):
    """A title and a detail, over the dice."""

    header: Header
    title: Words
    detail: Words
    dice: Sequence[TableDie]


class Keypad(NamedTuple):
    """A title and a detail, over what each die button adds."""

    header: Header
    title: Words
    detail: Words
    addends: Sequence[int]
    hints: Hints


class Spotlight(NamedTuple):
    """One name, to be read across the table."""

    header: Header
    name: Words
    line: Words
    hints: Hints
    caption: Words = ""
    """Goes above the name."""
    menu: bool = False
    """Also says how to open the menu."""


class Welcome(NamedTuple):
    header: Header
    title: Words
    line: Words
    hints: Hints
    menu: tuple[str, ...] = MENU
    """What Roll and Bank together lead to."""


class Listing(NamedTuple):
    """One page of rows, as `layout.paging` divides them."""

    header: Header
    rows: Sequence[Row]
    hints: Hints
    numbered: bool = False
    """Each row shows the die button that chooses it."""
    only_page: bool = False
    """So its rows may grow to fill the panel."""
    struck: Collection[int] = ()
    """The rows whose values have no effect."""


class Grid(NamedTuple):
    """A short label for each die button that has one."""

    header: Header
    labels: Mapping[int, Words]
    hints: Hints


class Offer(NamedTuple):
    """A choice at the table, by die button."""

    header: Header
    title: Words
    answers: Mapping[int, Words]
    hints: Hints


class Dialog(NamedTuple):
    """A question. It looks like no other screen, because here a die button is an answer and not a face."""

    heading: Words
    detail: Words
    answers: Mapping[int, Words]


class Editor(NamedTuple):
    """A value that is being changed, with what each die button adds to it, if they add."""

    header: Header
    value: Words
    hints: Hints
    steps: Sequence[int] = ()


class Note(NamedTuple):
    """Running text, with or without a title."""

    header: Header
    title: Words = ""
    detail: Words = ""
    hints: Hints = ()


class Fault(NamedTuple):
    """An error's own text, in English and as much of it as fits."""

    title: str
    message: str


class Trial(NamedTuple):
    """A step of the self-test. With no header, it has a frame along the panel's edges."""

    header: Header | None
    question: Words
    lines: tuple[Words, Words]


class Code(NamedTuple):
    """A QR code, with what it says in lines of ten letters."""

    lines: Sequence[Words]
    modules: Sequence[bytes]


class Band(Enum):
    HEADER = auto()
    ABOVE_DICE = auto()
    BELOW_HEADER = auto()


class Flourish(NamedTuple):
    """One frame of a moment, which goes over any other content."""

    band: Band | None
    words: Words
    number: str
    frame: int
    bursts: int
    shakes: bool


Content = (
    Play
    | Banner
    | Keypad
    | Spotlight
    | Welcome
    | Listing
    | Grid
    | Offer
    | Dialog
    | Editor
    | Note
    | Fault
    | Trial
    | Code
)
