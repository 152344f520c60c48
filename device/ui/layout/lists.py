"""Menus, sheets, questions and editors."""

from collections.abc import Mapping

from device.graphics.font import LARGE, MEDIUM, SMALL, TALL, Font, touch
from device.graphics.picture import HEIGHT, WIDTH
from device.ui.content import BACK, Dialog, Editor, Grid, Listing, Offer, Words
from device.ui.layout import paging
from device.ui.layout.canvas import GAP, Canvas
from device.ui.layout.style import Style

_DIALOG_MARGIN = 4
_THREE_ROWS = (27, 40, 53)


def listing(canvas: Canvas, content: Listing) -> None:
    canvas.header(content.header)
    rows = [paging.lines(row, canvas.style, content.numbered) for row in content.rows]
    font, baselines = _largest(canvas.style, content, rows)
    ys = iter(baselines)
    for index, lines in enumerate(rows):
        for count, (left, right) in enumerate(lines):
            y = next(ys)
            if content.numbered and not count:
                canvas.key(index, 0, y, font)
            canvas.row(y, left, right, paging.indent(font, content.numbered), font)
            if index in content.struck and right:
                canvas.box(
                    WIDTH - len(right) * font.width - 2, y - font.ascent // 2 + 1, len(right) * font.width + 2, 1
                )
    canvas.hints(content.hints)


def _largest(style: Style, content: Listing, rows: list[list[tuple[str, str]]]) -> tuple[Font, tuple[int, ...]]:
    """The font and baselines of a list. A short one grows, as far as its widest line allows."""
    lines = [f"{left} {right}".strip() for row in rows for left, right in row]
    three = style.rows if style.large else _THREE_ROWS
    options = (
        [(TALL, three)]
        if content.numbered
        else [(LARGE, (31, 47 if style.large else 51)), (MEDIUM, three), (TALL, three)]
    )
    for font, baselines in options if content.only_page else ():
        room = WIDTH - paging.indent(font, content.numbered)
        if len(lines) <= len(baselines) and all(len(line) * font.width <= room for line in lines):
            return font, baselines
    return style.plain, style.rows


def grid(canvas: Canvas, content: Grid) -> None:
    """The columns are equal, unless one needs the other's room."""
    canvas.header(content.header)
    style, indent = canvas.style, paging.indent(canvas.style.plain, numbered=True)

    def need(column: int, wording: int) -> int:
        labels = [style.wordings(label)[wording] for index, label in content.labels.items() if index % 2 == column]
        return indent + max(map(style.width, labels), default=0)

    wording = 0 if need(0, 0) + GAP + need(1, 0) <= WIDTH else -1
    middle = max(min(WIDTH // 2, WIDTH - need(1, wording)), min(need(0, wording) + GAP, WIDTH * 2 // 3))
    for index, label in content.labels.items():
        x, end = (middle, WIDTH) if index % 2 else (0, middle - GAP)
        y = (style.rows if style.large else _THREE_ROWS)[index // 2]
        canvas.key(index, x, y)
        above, own = (style.wordings(content.labels.get(at, ""))[wording] for at in (index - 2, index))
        is_crowded = style.large and touch(TALL, above, own, style.pitch)  # as a few accented capitals are
        canvas.text(label, y, [SMALL] if is_crowded else (), "left", x + indent, end - x - indent)
    canvas.hints(content.hints)


def offer(canvas: Canvas, content: Offer) -> None:
    canvas.header(content.header)
    title_y, first_y = (26, 38) if canvas.style.large else (28, 41)
    canvas.text(content.title, title_y, canvas.style.bold)
    for row, (button, label) in enumerate(content.answers.items()):
        canvas.key(button, 0, first_y + 12 * row)
        canvas.row(first_y + 12 * row, label, x=paging.indent(canvas.style.plain, numbered=True))
    canvas.hints(content.hints)


def dialog(canvas: Canvas, content: Dialog) -> None:
    """Lines that are left over go to whatever is too long for one: an answer first, then the heading."""
    style = canvas.style
    canvas.box(0, 0, WIDTH, HEIGHT)
    canvas.lit = False
    margin = 1 if style.large else _DIALOG_MARGIN
    x = margin + paging.indent(style.plain, numbered=True)
    spare = len(style.rows) + 1 - 2 - len(content.answers)

    def spread(words: Words, width: int) -> list[str]:
        nonlocal spare
        lines = style.wrap(words, 1 if style.fit(words, width) else 1 + max(spare, 0), width) or [""]
        spare -= len(lines) - 1
        return lines

    answers = {button: spread(label, WIDTH - x) for button, label in content.answers.items()}
    heading, detail = spread(content.heading, WIDTH), spread(content.detail, WIDTH)
    count = len(heading) + len(detail) + sum(map(len, answers.values()))
    if count == 2 + len(answers) <= 4 and not style.large:
        baselines = iter([13, 25, *range(48 - 6 * len(answers), HEIGHT, 12)])
    else:
        baselines = iter(range(13 if count < 5 else 11, HEIGHT, 16 if count == 3 else 12 if count < 5 else 10))
    for line in heading:
        canvas.text(line, next(baselines), style.bold if len(heading) == 1 else ())
    for line in detail:
        canvas.text(line, next(baselines))
    _answers(canvas, answers, [*baselines], margin, x)
    canvas.text(BACK, 62, align="right", width=WIDTH - 2)


def _answers(canvas: Canvas, answers: Mapping[int, list[str]], baselines: list[int], key_x: int, x: int) -> None:
    for button, lines in answers.items():
        canvas.key(button, key_x, baselines[0])
        for line in lines:
            canvas.row(baselines.pop(0), line, x=x)


def editor(canvas: Canvas, content: Editor) -> None:
    canvas.header(content.header)
    large = canvas.style.large
    canvas.text(content.value, 40 if not content.steps else 29 if large else 34, canvas.style.big)
    for index, step in enumerate(content.steps):
        sign, x = "+" if step > 0 else "-", 1 + 21 * index
        size = f"{abs(step) // 1000}k" if abs(step) >= 1000 else str(abs(step))
        if large:  # on two lines by turns, because a label is wider than its button's share
            canvas.text(sign + size, 50 if index % 2 else 40, x=min(max(x - 4, 0), WIDTH - 28), width=28)
        else:
            canvas.text(sign, 45, x=x, width=21)
            canvas.text(size, 53, x=x, width=21)
    canvas.hints(content.hints)
