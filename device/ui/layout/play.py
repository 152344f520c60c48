"""The screens of a game: the dice, and whose turn it is."""

from collections.abc import Sequence

from device.graphics.font import CLOSE_DIGITS, HUGE, MEDIUM, SMALL, Font, reach
from device.graphics.picture import DIE_SIZE, HEIGHT, WIDTH, Die, Text
from device.ui.content import MENU, Banner, Hints, Keypad, Play, Spotlight, TableDie, Welcome, Words
from device.ui.layout.canvas import GAP, RULE_Y, Canvas
from device.ui.layout.style import Style

DICE_TOP = 40


def play(canvas: Canvas, content: Play) -> None:
    canvas.header(content.header)
    style, points = canvas.style, str(content.points)
    font = _points_font(style._replace(large=False), content)
    tightest = CLOSE_DIGITS.get(font, font) if style.large else MEDIUM  # large words give way, and not the points
    beside = WIDTH - len(points) * tightest.width - GAP
    upper, aside, lower = _share_the_lines(style, content, beside)
    if style.large:
        upper = (style.fit(upper, beside) or ("",))[0]
    is_under = bool(aside or content.remark)
    under_y, upper_y, lower_y = (29, 27, 39 + is_under) if style.large else (30, 24, 39)
    room = WIDTH - max(style.width(style.wordings(upper)[0]), 0 if is_under else style.width(lower)) - GAP
    canvas.text(points, under_y if is_under else 38, [font, tightest], "left", width=room if style.large else WIDTH)
    canvas.text(upper, upper_y, align="right", x=WIDTH - beside)
    canvas.row(lower_y, aside, lower)
    _dice(canvas, content.dice)


def _points_font(style: Style, content: Play) -> Font:
    """The largest that the words leave room for."""
    points = str(content.points)
    beside = WIDTH - len(points) * MEDIUM.width - GAP
    upper, aside, lower = _share_the_lines(style, content, beside)
    taken = style.width((style.fit(upper, beside) or ("",))[0]) or (beside if upper else 0)
    fonts, taken = (style.big, taken) if aside or content.remark else (style.biggest, max(taken, style.width(lower)))
    return (style.fit(points, WIDTH - taken, fonts) or (points, MEDIUM))[1]


def _share_the_lines(style: Style, content: Play, beside: int) -> tuple[Words, Words, str]:
    """What goes on the upper right, the lower left and the lower right."""
    upper, lower = content.lines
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


def keypad(canvas: Canvas, content: Keypad) -> None:
    canvas.header(content.header)
    large = canvas.style.large
    two_lines(canvas, content.title, content.detail or (content.hints[0] if large else ""))
    for index, addend in enumerate(content.addends):
        label, x = "1k" if addend == 1000 else str(addend), 1 + 21 * index
        if large:  # on two lines by turns, because the labels would run together
            canvas.text(label, 62 if index % 2 else 50, x=x, width=21)
        else:
            canvas.box(x, 43, 20, 10)
            canvas.marks.append(Text(x + 11 - len(label) * SMALL.width // 2, 52, label, SMALL, lit=False))
    if not large:
        canvas.hints(content.hints)


def two_lines(canvas: Canvas, title: Words, detail: Words) -> None:
    """Between the header and the dice."""
    canvas.text(title, 26 if canvas.style.large else 28, canvas.style.bold)
    canvas.text(detail, 38)


def spotlight(canvas: Canvas, content: Spotlight) -> None:
    canvas.header(content.header)
    style = canvas.style
    if style.large and not (content.caption or content.menu) and (huge := style.fit(content.name, WIDTH, [HUGE])):
        _huge_name(canvas, huge[0], content)
        return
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
        _hints_and_menu(canvas, content.hints, MENU)


def _huge_name(canvas: Canvas, name: str, content: Spotlight) -> None:
    """In large print it has only the rows that its letters take. An accent and a descender together cost the hints."""
    above, below = reach(HUGE, name)
    y = RULE_Y + (2 if below or above > 20 else 4) + above
    canvas.text(name, y, [HUGE])
    if y + below <= 41:
        canvas.text(content.line, 51)
        canvas.hints(content.hints)
    else:
        canvas.text(content.line, 60)


def welcome(canvas: Canvas, content: Welcome) -> None:
    style = canvas.style
    canvas.header(content.header._replace(corner=content.menu[-1]) if style.large else content.header)
    canvas.text(content.title, 32 if style.large else 31, style.big)
    canvas.text(content.line, 48 if style.large else 44)
    if style.large:
        canvas.hints(content.hints)
    else:
        _hints_and_menu(canvas, content.hints, content.menu)


def _hints_and_menu(canvas: Canvas, hints: Hints, menu: Words) -> None:
    canvas.hints(hints, 54)
    shown, _font = canvas.style.fit(menu, WIDTH) or ("", SMALL)
    canvas.text(menu, canvas.bottom(shown))


def _dice(canvas: Canvas, dice: Sequence[TableDie]) -> None:
    style = canvas.style
    over = DICE_TOP + (2 if style.large else 1)
    for position, die in enumerate(dice):
        x = 2 + position * (DIE_SIZE + 2)
        if die.state == "unknown":
            canvas.box(x + 4, HEIGHT - 1 - style.large, DIE_SIZE - 8, 1 + style.large)
        else:
            y, filled = HEIGHT - DIE_SIZE - die.lift, die.state != "in play"
            canvas.marks.append(Die(x, y, die.face, filled, bold=style.large, numeral=style.numerals))
        if die.state == "picked":
            canvas.box(x + 4, over, DIE_SIZE - 8, 2)
        elif die.pointed:
            for row, width in enumerate((9, 5, 1) if style.large else (5, 3, 1)):
                canvas.box(x + (DIE_SIZE - width) // 2, over + row, width, 1)
