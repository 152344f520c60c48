"""The screens of a game: the dice, and whose turn it is."""

from collections.abc import Sequence

from device.graphics.font import HUGE, MEDIUM
from device.graphics.picture import DIE_SIZE, HEIGHT, WIDTH, Die
from device.ui.content import MENU, Banner, Hints, Play, Spotlight, TableDie, Welcome, Words
from device.ui.layout.canvas import GAP, Canvas

DICE_TOP = 40


def play(canvas: Canvas, content: Play) -> None:
    canvas.header(content.header)
    style, points = canvas.style, str(content.points)
    beside = WIDTH - len(points) * MEDIUM.width - GAP
    upper, aside, lower = _share_the_lines(canvas, content, beside)
    upper_y, lower_y = (26, 38) if style.large else (24, 39)
    taken = style.width((style.fit(upper, beside) or ("",))[0]) or (beside if upper else 0)
    if aside or content.remark:
        canvas.text(points, *((26, style.bold) if style.large else (30, style.big)), "left", width=WIDTH - taken)
    else:
        canvas.text(points, 38, style.biggest, "left", width=WIDTH - max(taken, style.width(lower)))
    canvas.text(upper, upper_y, align="right", x=WIDTH - beside)
    canvas.row(lower_y, aside, lower)
    _dice(canvas, content.dice)


def _share_the_lines(canvas: Canvas, content: Play, beside: int) -> tuple[Words, Words, str]:
    """What goes on the upper right, the lower left and the lower right."""
    style, (upper, lower) = canvas.style, content.lines
    aside = (style.fit(content.aside, WIDTH) or (style.wordings(content.aside)[-1],))[0]
    room = WIDTH - style.width(f"{aside} ") if aside else WIDTH
    if content.remark:
        if fitted := style.fit(content.remark, room):
            return content.gist, aside, fitted[0]
        if fitted := style.fit(content.remark, WIDTH):
            return content.gist, "", fitted[0]
    if fitted := style.fit(lower, room if aside else beside):
        return upper, aside, fitted[0]
    return content.gist, aside, ""


def banner(canvas: Canvas, content: Banner) -> None:
    canvas.header(content.header)
    two_lines(canvas, content.title, content.detail)
    _dice(canvas, content.dice)


def two_lines(canvas: Canvas, title: Words, detail: Words) -> None:
    """Between the header and the dice."""
    canvas.text(title, 26 if canvas.style.large else 28, canvas.style.bold)
    canvas.text(detail, 38)


def spotlight(canvas: Canvas, content: Spotlight) -> None:
    canvas.header(content.header)
    style = canvas.style
    if content.caption:
        canvas.text(content.caption, 26 if style.large else 23)
        name_y, fonts, line_y = (38, style.bold, 50) if style.large else (35, style.bold, 45)
    elif style.large or content.menu:
        name_y, fonts, line_y = 32, style.big, 48 if style.large else 44
    else:
        name_y, fonts, line_y = 42 if style.fit(content.name, WIDTH, [HUGE]) else 39, style.biggest, 54
    canvas.text(content.name, name_y, fonts)
    canvas.text(content.line, line_y)
    if not content.menu:
        canvas.hints(content.hints)
    elif style.large:
        canvas.hints((content.hints[0], MENU))
    else:
        _hints_and_menu(canvas, content.hints)


def welcome(canvas: Canvas, content: Welcome) -> None:
    canvas.header(content.header)
    style = canvas.style
    canvas.text(content.title, *((26, style.bold) if style.large else (31, style.big)))
    canvas.text(content.line, 38 if style.large else 44)
    _hints_and_menu(canvas, content.hints)


def _hints_and_menu(canvas: Canvas, hints: Hints) -> None:
    canvas.hints(hints, 50 if canvas.style.large else 54)
    canvas.text(MENU, canvas.bottom(canvas.style.wordings(MENU)[0]))


def _dice(canvas: Canvas, dice: Sequence[TableDie]) -> None:
    for position, die in enumerate(dice):
        x = 2 + position * (DIE_SIZE + 2)
        if die.state == "unknown":
            canvas.box(x + 4, HEIGHT - 1, DIE_SIZE - 8, 1)
        else:
            canvas.marks.append(Die(x, HEIGHT - DIE_SIZE - die.lift, die.face, filled=die.state != "in play"))
        if die.state == "picked":
            canvas.box(x + 4, DICE_TOP + 1, DIE_SIZE - 8, 2)
        elif die.pointed:
            for row in range(3):
                canvas.box(x + 7 + row, DICE_TOP + 1 + row, 5 - 2 * row, 1)
