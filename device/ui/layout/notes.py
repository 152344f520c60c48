"""Notices, faults, the self-test and the scoreboard's address."""

from textwrap import wrap

from device.graphics.font import SMALL
from device.graphics.picture import HEIGHT, WIDTH, Box, Die, Mark, Text
from device.ui.content import BACK, MENU, Code, Fault, Header, Note, Trial, Words, wordings
from device.ui.layout.canvas import RULE_Y, Canvas
from device.ui.layout.play import DICE_TOP, two_lines
from farkle.words import Message


def cover(canvas: Canvas, title: Words, detail: Words) -> None:
    """Puts a notice over the screen, leaving the header and, if there is room, any dice in sight."""
    detail = tuple(map(_as_a_sentence, wordings(detail), canvas.style.wordings(detail)))
    keeps_dice = any(isinstance(mark, Die) for mark in canvas.marks) and canvas.style.fit(detail, WIDTH)
    canvas.marks = [mark for mark in canvas.marks if is_in_header(mark) or (keeps_dice and mark.y > DICE_TOP)]
    if keeps_dice:
        two_lines(canvas, title, detail)
    else:
        _titled(canvas, title, detail, most_lines=3)


def _as_a_sentence(wording: str, translated: str) -> str:
    """It begins with a capital, unless it begins with the name of a person or a network."""
    parts = wording.values.values() if isinstance(wording, Message) else [wording]
    names = tuple(part for part in parts if type(part) is str and part)
    return translated if translated.startswith(names) else translated[:1].upper() + translated[1:]


def is_in_header(mark: Mark) -> bool:
    return mark.y <= (RULE_Y + 1 if isinstance(mark, Text) else RULE_Y)


def note(canvas: Canvas, content: Note) -> None:
    canvas.header(content.header)
    style = canvas.style
    if content.title:
        _titled(canvas, content.title, content.detail, most_lines=2 if content.hints else 3)
    else:
        lines = style.wrap(content.detail, 4)
        canvas.lines(lines, 26 if style.large else 28)
    canvas.hints(content.hints)


def _titled(canvas: Canvas, title: Words, detail: Words, most_lines: int) -> None:
    style = canvas.style
    lines = style.wrap(detail, most_lines)
    spare = style.pitch // 2 * (most_lines - len(lines))
    title_y, first_y = (26, 38) if style.large else (29, 42)
    canvas.text(title, title_y + spare, style.bold)
    canvas.lines(lines, first_y + spare)


def fault(canvas: Canvas, content: Fault) -> None:
    canvas.header(Header(content.title))
    for index, line in enumerate(wrap(content.message, WIDTH // SMALL.width, max_lines=5, placeholder="…")):
        canvas.row(24 + index * 19 // 2, line, font=SMALL)


def trial(canvas: Canvas, content: Trial) -> None:
    large = canvas.style.large
    if content.header:
        canvas.header(content.header)
        baselines = (26, 38, 50, 62) if large else (30, 42, 53, HEIGHT)
    else:
        for box in ((0, 0, WIDTH, 1), (0, HEIGHT - 1, WIDTH, 1), (0, 0, 1, HEIGHT), (WIDTH - 1, 0, 1, HEIGHT)):
            canvas.box(*box)
        baselines = (15, 30, 44, 58) if large else (15, 30, 42, 58)
    canvas.text(content.question, baselines[0], canvas.style.bold)
    for line, y in zip(content.lines, baselines[1:], strict=False):
        canvas.text(line, y)
    canvas.text(MENU, canvas.bottom(canvas.style.wordings(MENU)[0]) if content.header else baselines[-1])


def code(canvas: Canvas, content: Code) -> None:
    """Always in small print: it is for a camera."""
    scale = 2 if len(content.modules) < HEIGHT // 2 - 2 else 1
    margin = (HEIGHT - scale * len(content.modules)) // 2
    canvas.box(0, 0, HEIGHT, HEIGHT)
    for y, row in enumerate(content.modules):
        dark = (x for x, module in enumerate(row) if module)
        canvas.marks += [Box(margin + x * scale, margin + y * scale, scale, scale, lit=False) for x in dark]
    for index, line in enumerate(content.lines):
        canvas.text(line, 12 + 10 * index, [SMALL], "left", HEIGHT + 4)
    canvas.text(BACK, canvas.bottom(canvas.style.wordings(BACK)[0]), align="right", x=HEIGHT + 1)
