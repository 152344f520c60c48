"""`farkle script`: the console on mock pins and a virtual clock."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, Self

from PIL import Image

from device.config.instructions import on_line, parse_faces
from device.config.load import Options
from device.errors import UserError, unknown
from device.graphics.picture import render, strings
from device.hardware.panel import Panel
from device.runtime.assembly import World, assembled, resumed
from device.runtime.inbox import Inbox, Stop
from device.state.buttons import BANK, BUTTON_NAMES, ROLL
from device.state.messages import Landed, Throw, Tick
from device.ui import outputs
from device.ui.content import wordings
from device.ui.model import Model
from device.ui.pacing import READING_MS, TAPPING_MS
from device.ui.screens.real_dice import CLEAR_MS
from device.ui.show.moments import Cue
from device.ui.show.signals import audible, flickering
from device.ui.table import this_turn
from device.ui.update import update
from device.virtual.board import VirtualBoard
from farkle.dice import FACES, Faces

BETWEEN_PRESSES_MS = 1000
PRESS_MS = 50
_LONGEST_WAIT_SECONDS = 86_400
_LONGEST_SETTLE_MS = 48 * 3_600_000


class Dice:
    def __init__(self, seed: int | None) -> None:
        self.faces: deque[int] = deque()
        """For the coming throws. When they run out, the dice are random."""
        self._source = Random(seed)

    def throw(self, count: int) -> Faces:
        return tuple(self.faces.popleft() if self.faces else self._source.choice(FACES) for _ in range(count))


class _VirtualInbox(Inbox):
    def stamp_ms(self, ticks: float) -> int:
        return self.clock_ms()


class VirtualConsole:
    """A whole console whose clock moves only when told to. Use it as a context manager."""

    def __init__(self, options: Options, seed: int | None = None) -> None:
        self.now_ms = self._last_edge_ms = 0
        self.dice, self.powered = Dice(seed), True
        self.heard: list[Cue] = []
        """What has sounded or is about to, since this was last cleared."""
        self._pressed_ms: int | None = None
        self._inbox = _VirtualInbox(lambda: self.now_ms)
        self.board = VirtualBoard(options.config.pins, options.config.display)
        with ExitStack() as stack:
            link = stack.enter_context(closing(self.board.link()))
            self._panel = Panel(link, options.config.display, self._inbox.post)
            world = World(
                self.board.factory,
                self._panel,
                self._inbox,
                self.dice.throw,
                lambda: self._inbox.post(Stop()),
                threaded=False,
            )
            saves = stack.enter_context(resumed(options, self._inbox, threaded=False))
            self.console = stack.enter_context(assembled(options, world, saves))
            self._inbox.post(Tick())
            self._catch_up()
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def edge(self, button: int, down: bool) -> None:
        self._last_edge_ms, self._pressed_ms = self.now_ms, None
        self.board.set_button(button, down)
        self._catch_up()

    def wait(self, ms: int) -> None:
        end_ms = self.now_ms + ms
        while self.now_ms < end_ms:
            self._step(end_ms)

    def press(self, *buttons: int, for_ms: int = PRESS_MS) -> None:
        """A second after the last edge, or once it would count. Then runs on until the console waits for a person."""
        self.wait(self._last_edge_ms + BETWEEN_PRESSES_MS - self.now_ms)
        if len(buttons) == 1 and outputs.screen(self.console.model).is_read_first:
            self.wait(outputs.counts_from_ms(self.console.model, *buttons) - self.now_ms)
        for down in (True, False):
            for button in buttons:
                self.edge(button, down)
            self.wait(for_ms * down)
        limit_ms = self.now_ms + _LONGEST_SETTLE_MS
        while self.powered and not outputs.waits_for_a_person(self.console.model) and self.now_ms < limit_ms:
            self._step(limit_ms)
        self._pressed_ms = self.now_ms

    def choose(self, label: str) -> None:
        """Presses the menu item or the answer with this label, after turning to its page."""
        model, offered = self.console.model, []
        showing = outputs.screen(model)
        if not showing.by_button(model):
            raise UserError(f"there is no menu or question to choose from: the screen is {showing.named(model)}")
        for _page in range(showing.pages(model)):
            model = self.console.model
            for button, item in outputs.screen(model).by_button(model).items():
                labels = [*model.style.wordings(item.label), *wordings(item.label)]
                if label.casefold() in (" ".join(each.split()).casefold() for each in labels):
                    return self.press(button)
                offered.append(labels[0])
            if showing.pages(model) > 1:
                self.press(ROLL)
        raise UserError(f"nothing has that label: choose from {', '.join(filter(None, dict.fromkeys(offered)))}")

    def settle(self) -> None:
        """Lets the last edges take effect."""
        while self.powered and self.console.model.pacing.is_settling:
            self.wait(1)

    def report(self) -> dict[str, Any]:
        model = self._outcome()
        state: dict[str, Any] = {
            "screen": outputs.screen(model).named(model),
            "text": strings(outputs.picture(model)) if outputs.brightness(model) != "dark" else [],
            "leds": list(outputs.lights(model)[:ROLL]),
            "dice": [],
            "player": None,
            "turn": 0,
            "scores": {},
            "winner": None,
            "flicker": [position + 1 for position in flickering(model)],
        }
        if model.history is None:
            return state
        game = model.game
        state |= {"dice": [die.face for die in this_turn.dice(model) if die.face], "scores": game.scores}
        if game.winner is not None:
            return state | {"winner": game.seats[game.winner].name}
        return state | {"player": game.seat.player.name, "turn": this_turn.at_stake(model)}

    def image(self) -> Image.Image:
        picture = outputs.picture(self._outcome())
        return self.board.image() if picture == outputs.picture(self.console.model) else render(picture)

    def _outcome(self) -> Model:
        """Just after a press, the model once its moments and guards are over. After an edge, as if that stays so."""
        model = self.console.model
        if self.now_ms == self._pressed_ms:
            unguarded = replace(model.pacing, tap=None, roll_ended_ms=-TAPPING_MS)
            read = model.unasked._replace(since_ms=-READING_MS)
            return replace(model, cues=() if model.current_cue else model.cues, pacing=unguarded, unasked=read)
        while self.now_ms == self._last_edge_ms and model.pacing.is_settling and (due_ms := model.pacing.due_ms):
            model, effects = update(model, Tick(), due_ms)
            for effect in effects:
                if isinstance(effect, Throw):
                    model, _ = update(model, Landed(deepcopy(self.dice).throw(effect.dice), effect.keep), due_ms)
        return model

    def _step(self, limit_ms: int) -> None:
        due_ms = self.console.deadline_ms if self.powered else None
        self.now_ms = max(self.now_ms, min(self._panel_due_ms, limit_ms, limit_ms if due_ms is None else due_ms))
        if due_ms is not None and due_ms <= self.now_ms:
            self._inbox.post(Tick())
        self._catch_up()

    def _catch_up(self) -> None:
        while True:
            self._panel_due_ms = self._panel.flush(self.now_ms)
            if self._inbox.queue.empty():
                return
            event, at_ms = self._inbox.queue.get()
            if isinstance(event, Stop | BaseException):
                self.powered = False
            elif self.powered:
                before = audible(self.console.model)
                self.console.handle(event, at_ms)
                self._listen(before, audible(self.console.model))

    def _listen(self, before: list[Cue], after: list[Cue]) -> None:
        never_began = [cue for cue in before if cue not in after and cue.start_ms >= self.now_ms]
        self.heard = [cue for cue in self.heard if cue not in never_began]
        self.heard += [cue for cue in after if cue not in before and self.console.model.wiring.buzzer]


def obey(console: VirtualConsole, instruction: str) -> bool:
    """Carries out one line. Returns whether it is one that prints."""
    match instruction.lower().split():
        case [name] if name in BUTTON_NAMES:
            console.press(_button(name))
        case ["menu"]:
            console.press(ROLL, BANK)
        case ["hold", name]:
            console.press(_button(name), for_ms=CLEAR_MS + 100)
        case ["down" | "up" as edge, name]:
            console.edge(_button(name), edge == "down")
        case ["choose", *label] if label:
            console.settle()
            console.choose(" ".join(label))
        case ["wait", seconds]:
            console.wait(_milliseconds(seconds))
        case ["dice", *faces] if faces:
            console.settle()  # these are not for a Roll that has been let go already
            console.dice.faces.extend(parse_faces(" ".join(faces)))
            return False
        case ["hold" | "down" | "up" | "wait" | "dice" | "menu" | "roll" | "bank" | "choose", *_]:
            raise UserError("write it as in: roll, menu, choose Setup, hold 3, down roll, wait 0.25, dice 1 5 2")
        case [word, *_] if word[0].isdigit():
            raise UserError("a press is one button from 1 to 6, on a line of its own")
        case [word, *_]:
            raise unknown("instruction", word, ["roll", "bank", "menu", "choose", "hold", "down", "up", "wait", "dice"])
    return True


def play(console: VirtualConsole, lines: Iterable[tuple[int, str]], frames: Path | None) -> Iterator[str]:
    """One line of JSON for the start, and one for each instruction that prints."""
    for count, instruction in enumerate(_printing(console, lines)):
        if frames:
            try:
                frames.mkdir(parents=True, exist_ok=True)
                console.image().save(frames / f"{count:04}.png")
            except OSError as error:
                raise UserError(f"--frames: cannot write to {frames}: {error.strerror}") from None
        yield json.dumps(
            {"input": instruction, **console.report(), "sounds": [cue.moment.name for cue in console.heard]}
        )
        console.heard.clear()


def _printing(console: VirtualConsole, lines: Iterable[tuple[int, str]]) -> Iterator[str | None]:
    yield None
    for number, instruction in lines:
        with on_line(number, instruction):
            prints = obey(console, instruction)
        if prints:
            yield instruction
    console.settle()


def _button(name: str) -> int:
    if name not in BUTTON_NAMES:
        raise UserError(f"{name!r} is not a button: use 1 to 6, roll or bank")
    return BUTTON_NAMES.index(name)


def _milliseconds(seconds: str) -> int:
    with suppress(ValueError):
        if 0 <= float(seconds) <= _LONGEST_WAIT_SECONDS:
            return round(float(seconds) * 1000)
    raise UserError(f"{seconds!r} is not a time: give seconds from 0 to {_LONGEST_WAIT_SECONDS}, as in wait 0.25")
