"""Between turns: how the last one ended, and who is next."""

from dataclasses import replace
from typing import ClassVar

from device.state.buttons import BANK, ONE, ROLL, SIX
from device.ui.actions import moves
from device.ui.content import MENU, Banner, Content, Header, Offer, Spotlight, Words, wordings
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from device.ui.screens.standings import Glance
from device.ui.screens.turn import seat_header
from device.ui.screens.undo import undo_by_bank, undo_hint
from device.ui.show import occasions
from device.ui.table import coach, status_words, this_turn
from device.ui.table.status import Phase, Stage, Status, status
from farkle import Banked, Farkled, Game, Piggyback, PlayerKind
from farkle.words import _


def farkle_banner(now: Status, farkled: Farkled, detail: Words) -> Banner:
    # Translators: the first is for a throw in which every pick would pass a target that must be hit exactly.
    plain = _("TOO MANY!") if farkled.overshot else _("FARKLE!")
    title: Words = plain
    if farkled.penalty:  # only this comes off the score
        title = _("3 FARKLES -{points}", points=farkled.penalty)
    elif farkled.lost and not farkled.overshot:
        # Translators: what was at stake. It must not read as coming off the score.
        title = _("FARKLE {points} lost", points=farkled.lost), plain
    name = now.game.seats[farkled.seat].last_thrower.name
    if not (phase := status_words.phase(now)):
        return Banner(seat_header(now.game, farkled.seat)._replace(title=name), title, detail, now.dice)
    named = (_("{first}: {second}", first=name, second=one) for one in wordings(title))
    return Banner(Header(phase, is_vital=True), (*named, *wordings(title)), detail, now.dice)


class HandOff(Screen):
    name = "handoff"
    hint: ClassVar[Words] = (_("Roll=throw"), _("Roll=go"))
    spare_hint: ClassVar[Words] = ""
    """For while there is nothing to undo."""

    def named(self, model: Model) -> str:
        return "farkle" if this_turn.lingering_farkle(model) else self.name

    def die(self, model: Model, index: int) -> Model:
        return model.open(Glance(until_ms=model.now_ms + Glance.FOR_MS))

    def roll(self, model: Model) -> Model:
        return moves.throw(model)

    def bank(self, model: Model) -> Model:
        return undo_by_bank(model)

    def lights(self, model: Model) -> Lights:
        return lit([ROLL])

    def content(self, model: Model) -> Content:
        now, game = status(model), model.game
        if now.farkled and now.stage is Stage.FARKLE:
            return farkle_banner(now, now.farkled, _who_is_next(now))
        if now.farkled and now.farkled.turn.throw:
            goal = status_words.phase_and_goal(now)
            detail = _reminders(model, self.leader(now), wordings(self.hint) if goal else ())
            return Banner(seat_header(game, game.up), goal or self.hint, detail, now.dice)
        line, hints = status_words.goal(now) or _position(game), (self.hint, undo_hint(model) or self.spare_hint)
        caption = _moment(model, now) or _caption(now) or self.leader(now)
        return Spotlight(header(now), game.seat.player.name, line, hints, caption, menu=True)

    def leader(self, now: Status) -> tuple[str, ...]:
        return ()


def _reminders(model: Model, leader: tuple[str, ...], hint: tuple[str, ...]) -> Words:
    """Two things share a line, the most useful first."""
    if undo := undo_hint(model):
        return *(_("{first} {second}", first=one, second=undo) for one in (*leader, *hint, MENU[-1])), undo
    return *leader, *(_("{first} {second}", first=one, second=MENU[-1]) for one in hint), *hint, *MENU


def _moment(model: Model, now: Status) -> Words:
    """In last turns the header must stay, so a Bank counts up under it."""
    frame = occasions.flourish(model)
    if frame is None or now.phase is Phase.ORDINARY:
        return ""
    return (_("{name} {score}", name=frame.words, score=frame.number), frame.number) if frame.number else frame.words


def _caption(now: Status) -> Words:
    """What the last Bank did to the others, or that Bank itself when the header has no room for it."""
    game = now.game
    if news := status_words.news(now):
        return news
    if not ((now.phase is not Phase.ORDINARY or game.rules.rounds) and isinstance(game.last, Banked)):
        return ""
    name, points = game.seats[game.last.seat].last_thrower.name, game.last.points
    return (
        _("{name} banked {points}", name=name, points=points),
        _("{name} +{points}", name=name, points=points),
        f"+{points}",
    )


def header(now: Status) -> Header:
    game = now.game
    if phase := status_words.phase(now):
        return Header(phase, is_vital=True)
    if rounds := game.rules.rounds:
        # Translators: followed by the round and the number of rounds, as in "Round 3/10".
        return Header(_("Round"), f"{game.round}/{rounds}")
    if isinstance(game.last, Banked):
        return Header(game.seats[game.last.seat].last_thrower.name, f"+{game.last.points}")
    if now.farkled:
        return Header(game.seats[now.farkled.seat].last_thrower.name, _("Farkle"))
    # Translators: the target follows, as in "First to 10000" and "Exactly 10000".
    return Header(_("Exactly") if game.rules.exact_finish else _("First to"), str(game.rules.target))


def _who_is_next(now: Status) -> Words:
    game, name = now.game, now.game.seat.player.name
    if game.seat.player.kind is PlayerKind.TOTALS:
        fuller: Words = _("{name} is next", name=name)
    elif game.seat.player.kind is PlayerKind.REAL:  # told to roll, they would press Roll, which asks about a farkle
        fuller = _("{name}: enter dice", name=name), _("{name}: enter", name=name)
    elif game.rules.rounds and now.phase is Phase.ORDINARY:
        fuller = _("Round {round}: {name}", round=game.round, name=name)
    else:
        fuller = _("{name} rolls next", name=name), _("{name} is next", name=name)
    return *status_words.next_players_goal(now), *wordings(fuller), _("Next: {name}", name=name), name


def _position(game: Game) -> Words:
    score, points = game.seat.score, game.needs(game.up)
    others = [game.seats[index].score for index in game.present if index != game.up]
    if not others:
        return (_("{score}, {points} to go", score=score, points=points), str(score)) if points else str(score)
    lead = score - max(others)
    if lead > 0:
        return _("{score}, {points} ahead", score=score, points=lead), f"{score} ({lead:+})"
    if lead < 0:
        return _("{score}, {points} behind", score=score, points=-lead), f"{score} ({lead:+})"
    return _("{score}, level", score=score)


class PiggybackOffer(Screen):
    name = "piggyback"
    is_read_first = True

    def die(self, model: Model, index: int) -> Model:
        if index == ONE:
            model = moves.play(model, Piggyback())
            return model if this_turn.has_real_dice(model) else moves.throw(model)
        return self.roll(model) if index == SIX else model

    def roll(self, model: Model) -> Model:
        return replace(model, declined=True) if this_turn.has_real_dice(model) else moves.throw(model)

    def bank(self, model: Model) -> Model:
        return undo_by_bank(model)

    def lights(self, model: Model) -> Lights:
        return lit([ONE, SIX, ROLL, BANK] if undo_hint(model) else [ONE, SIX, ROLL], blink=_advised(model))

    def content(self, model: Model) -> Content:
        now = status(model)
        # Translators: taking over the points and the leftover dice of the player before.
        title = status_words.news(now) or status_words.phase_and_goal(now) or _("Piggyback?")
        # Translators: the button that the coach advises.
        advice = tuple(_("Coach: {button}", button=button + 1) for button in _advised(model))
        hints = advice or MENU[-1], (undo_hint(model), "")
        answers = {ONE: status_words.offer(now), SIX: _("Start afresh")}
        return Offer(seat_header(now.game, now.game.up)._replace(is_vital=True), title, answers, hints)


def _advised(model: Model) -> list[int]:
    takes = coach.takes_piggyback(model)
    return [] if takes is None else [ONE if takes else SIX]
