"""The one value that decides when a press counts. It goes by when each edge happened, never by when it arrived."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from device.state.buttons import BANK, BUTTONS, DIE_BUTTONS, ROLL
from device.state.messages import Edge
from device.ui.contact import Contact

CLOSE_MS = 10
"""For Roll and Bank, whose effect cannot always be taken back. Interference is briefer, and no finger is."""
DOUBLE_TAP_MS = 450
"""From letting go to pressing again."""
STUCK_MS = 10_000
READING_MS = 2000
"""Whatever appears unasked is on show for this long before it takes a button."""
TAPPING_MS = 800
"""Rolls that are closer together than this are someone hurrying the screen before."""


class Press(NamedTuple):
    """A die button went down, or Roll or Bank was released."""

    button: int
    began_ms: int


class Hold(NamedTuple):
    button: int
    stage: int
    """Which of the screen's `holds_ms` has passed."""


class Chord(NamedTuple):
    """Roll and Bank together."""

    button: int
    """The second to go down."""


class Touch:
    """A button went down, and means nothing else yet."""


Gesture = Press | Hold | Chord | Touch


class Tap(NamedTuple):
    """The last press that counted, and what came of it."""

    button: int
    refused: bool
    moved_on: bool
    """The same button now means something else, so a second tap of it was not meant."""
    holds_ms: tuple[int, ...] = ()
    """When holding it does more, counted from going down."""
    holds_done: int = 0


@dataclass(frozen=True)
class Pacing:
    """The contacts, and what is remembered of the last press."""

    contacts: tuple[Contact, ...]
    touched_ms: int
    """The last sign of life, for dimming."""
    spent: frozenset[int] = frozenset()
    """Buttons that are down, and whose release will do nothing."""
    stuck: frozenset[int] = frozenset()
    deaf_until_ms: int = 0
    """Presses on the table that began before this are dropped."""
    tap: Tap | None = None
    tap_ended_ms: int | None = None
    """None while that button is still down."""
    roll_ended_ms: int = -TAPPING_MS
    """The last press of Roll, whether or not it counted."""

    @classmethod
    def at_start(cls, held: frozenset[int], now_ms: int, filter_ms: int) -> Pacing:
        """A button that is down already gives no press."""
        die_ms = filter_ms if filter_ms > 1 else 0  # the pins' own filter takes the first millisecond
        contacts = (Contact(die_ms if button in DIE_BUTTONS else max(CLOSE_MS, filter_ms)) for button in BUTTONS)
        return cls(
            tuple(one.moved(True, now_ms).settled() if at in held else one for at, one in enumerate(contacts)),
            now_ms,
            spent=held,
        )

    def report(self, edge: Edge) -> Pacing:
        return self._with(edge.button, self.contacts[edge.button].moved(edge.down, edge.at_ms))

    @property
    def due_ms(self) -> int | None:
        """When `step` is next due."""
        return min((ms for ms in map(self._due_ms, BUTTONS) if ms is not None), default=None)

    @property
    def is_settling(self) -> bool:
        """Whether some edge has yet to prove itself a press or a release."""
        return any(contact.due_ms is not None for contact in self.contacts)

    def step(self, asleep: bool) -> tuple[Pacing, Gesture | None]:
        """Takes the one change that is due first. The press that wakes a dark panel does nothing else."""
        button = next(button for button in BUTTONS if self._due_ms(button) == self.due_ms)
        contact = self.contacts[button]
        if contact.closed and not contact.down:
            # A die must not slip in ahead of a Roll or Bank that was let go just before it.
            leaving = [other for other in (ROLL, BANK) if self._is_leaving(other)]
            return self._release(leaving[0]) if leaving and button in DIE_BUTTONS else self._go_down(button, asleep)
        if not contact.closed:
            return self._release(button)
        if self.tap and self._next_hold_ms(button) is not None:
            held = self.tap._replace(holds_done=self.tap.holds_done + 1)
            return replace(self, tap=held), Hold(button, self.tap.holds_done)
        return replace(self, spent=self.spent | {button}, stuck=self.stuck | {button}), None

    def counts_from_ms(self, button: int, at_table: bool, appeared_ms: int | None) -> int:
        """A press that begins earlier is dropped. `appeared_ms` is given for a screen that nobody asked for."""
        waits = [self.deaf_until_ms if at_table else 0]
        if appeared_ms is not None:
            waits += [appeared_ms + READING_MS, self.roll_ended_ms + TAPPING_MS if button == ROLL else 0]
        tap, ended_ms = self.tap, self.tap_ended_ms
        if (
            tap
            and tap.moved_on
            and ended_ms is not None
            and (button == tap.button or {button, tap.button} == {ROLL, BANK})
        ):
            waits.append(ended_ms + DOUBLE_TAP_MS)
        return max(waits)

    def heard(self, press: Press) -> Pacing:
        return replace(self, roll_ended_ms=self.contacts[ROLL].since_ms) if press.button == ROLL else self

    def after(self, tap: Tap) -> Pacing:
        contact = self.contacts[tap.button]
        return replace(self, tap=tap, tap_ended_ms=None if contact.down else contact.since_ms)

    @property
    def is_holding(self) -> bool:
        """Whether the last press is still down, and holding it longer would do more."""
        return self.tap is not None and self._next_hold_ms(self.tap.button) is not None

    def is_chord_held(self, second: int) -> bool:
        """Whether the first button of a chord is still down. Pressing it again would have ended the hold."""
        return self.contacts[ROLL + BANK - second].down

    @property
    def is_leant_on(self) -> bool:
        """Whether dice are down, as under a forearm. One that is stuck does not count."""
        down = {button for button in DIE_BUTTONS if self.contacts[button].down}
        return len(down) > 1 or not down <= self.stuck

    def held_ms(self, now_ms: int) -> int:
        return now_ms - self.contacts[self.tap.button].since_ms if self.tap and self.is_holding else 0

    def touched(self, now_ms: int) -> Pacing:
        return replace(self, touched_ms=now_ms)

    def deaf_until(self, until_ms: int) -> Pacing:
        return replace(self, deaf_until_ms=until_ms)

    def _due_ms(self, button: int) -> int | None:
        contact = self.contacts[button]
        if button in (ROLL, BANK) and contact.closed and not contact.down and self._is_leaving(ROLL + BANK - button):
            return None  # whether this makes a chord depends on whether the other has really been released
        if contact.due_ms is not None or not contact.down or button in self.stuck:
            return contact.due_ms
        return contact.since_ms + (self._next_hold_ms(button) or STUCK_MS)

    def _is_leaving(self, button: int) -> bool:
        return self.contacts[button].down and not self.contacts[button].closed

    def _next_hold_ms(self, button: int) -> int | None:
        tap = self.tap
        if tap is None or tap.button != button or self.tap_ended_ms is not None:
            return None
        return next(iter(tap.holds_ms[tap.holds_done :]), None)

    def _go_down(self, button: int, asleep: bool) -> tuple[Pacing, Gesture | None]:
        contact = self.contacts[button]
        pacing = self._with(button, contact.settled())
        if asleep or contact.never_left:
            return replace(pacing, spent=self.spent | {button}), Touch() if asleep else None
        if button in DIE_BUTTONS:
            return pacing, Press(button, contact.edge_ms)
        partner = ROLL + BANK - button
        if not self.contacts[partner].down or partner in self.stuck:
            return pacing, Touch()
        pacing = replace(pacing, spent=self.spent | {ROLL, BANK}, tap=None)
        return pacing, Touch() if partner in self.spent else Chord(button)

    def _release(self, button: int) -> tuple[Pacing, Gesture | None]:
        contact = self.contacts[button]
        pacing = replace(
            self._with(button, contact.settled()), spent=self.spent - {button}, stuck=self.stuck - {button}
        )
        if self.tap and self.tap.button == button and self.tap_ended_ms is None:
            pacing = replace(pacing, tap_ended_ms=contact.edge_ms)
        return pacing, None if button in DIE_BUTTONS or button in self.spent else Press(button, contact.since_ms)

    def _with(self, button: int, contact: Contact) -> Pacing:
        return replace(self, contacts=(*self.contacts[:button], contact, *self.contacts[button + 1 :]))
