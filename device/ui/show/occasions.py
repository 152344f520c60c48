"""Which moments a pick or a move deserves, and how far the one on show has come."""

from collections import Counter

from device.ui.content import Flourish
from device.ui.model import Model
from device.ui.show import moments
from device.ui.show.moments import FRAME_MS, Moment
from device.ui.table import this_turn, verdicts
from farkle import Banked, Farkled, Game, HotDice, Roll, Won, split
from farkle.combinations import NO_SCORE_NAME, alike_name
from farkle.dice import Faces
from farkle.history import Step
from farkle.players import HINTS
from farkle.solo import is_challenge
from farkle.words import _

BIG_LOSS_POINTS = 500
_COUNT_MS, _WINK_MS = 400, 280
_LANDING_GAP_MS = FRAME_MS
_ALIKE = {4: moments.FOUR_ALIKE, 5: moments.FIVE_ALIKE, 6: moments.SIX_ALIKE}
_BY_SHAPE = {(2, 2, 2): moments.THREE_PAIRS, (2, 4): moments.FOUR_ALIKE, (1,) * 6: moments.STRAIGHT}


def picked(model: Model, before: Faces, after: Faces) -> Model:
    """A die that makes a new combination has it named."""
    made = _combination(after, model.game) if len(after) > len(before) else None
    return model.cue(*made) if made and made != _combination(before, model.game) else model.cue(moments.PICK)


def _combination(faces: Faces, game: Game) -> tuple[Moment, str] | None:
    if added := tuple(face for face in faces if face in game.turn.kept.alike):
        faces = game.turn.kept.alike + added
    parts = split(faces, game.rules) if len(faces) > 2 else ()
    largest = max(parts, key=lambda part: len(part.faces), default=None)
    if largest is None or len(largest.faces) < 3 or largest.name == NO_SCORE_NAME:
        return None
    counts = Counter(faces)
    shape, (face, most) = tuple(sorted(counts.values())), counts.most_common(1)[0]
    if shape in _BY_SHAPE and len(parts) == 1:
        return _BY_SHAPE[shape], largest.name
    if shape == (3, 3):  # whether or not they pay as one
        return moments.TWO_TRIPLES, _("two triples")
    return (_ALIKE[most], alike_name(face, most)) if most in _ALIKE else (moments.COMBINATION, largest.name)


def played(model: Model, step: Step, best_turn: int) -> Model:
    """`best_turn` is the mover's record before this step, or 0."""
    lands_ms, is_throw = max(model.now_ms, model.lands_ms), isinstance(step.action, Roll)
    if is_throw and lands_ms > model.now_ms:
        model = model.cue(moments.THROW)
    for event in step.events:
        match event:
            case HotDice():  # a throw has a banner of its own
                model = model.cue(moments.HOT_DICE, "" if is_throw else _("HOT DICE!"))
            case Banked():
                model = _banked(model, step, event, best_turn)
            case Farkled():
                model = model.cue(moments.BIG_LOSS if event.lost >= BIG_LOSS_POINTS else moments.FARKLE, at_ms=lands_ms)
            case Won() if verdicts.is_new_best(model):
                model = model.cue(moments.WIN, _("New best!"), at_ms=model.settled_ms)
            case Won(seat) if not is_challenge(step.after):
                model = model.cue(moments.WIN, step.after.seats[seat].name, at_ms=model.settled_ms)
    has_ended = any(isinstance(event, Banked | Farkled) for event in step.events)
    if has_ended and step.after.in_final_round and not step.after.is_over:
        model = _then(model, moments.LAST_TURN, _("Last turn!"))
    return model


def _banked(model: Model, step: Step, banked: Banked, best_turn: int) -> Model:
    before, after, seat = step.before, step.after, banked.seat
    name, was, now = after.seats[seat].name, before.seats[seat].score, after.seats[seat].score
    model = model.cue(moments.BANK, name, counts=(was, now))
    if 0 < best_turn < banked.points:
        model = _then(model, moments.RECORD, _("Best turn ever!"))
    to_beat = max((before.seats[other].score for other in before.present if other != seat), default=0)
    is_ahead = all(after.seats[other].score < now for other in after.present if other != seat)  # after any knock-back
    if to_beat > 0 and was <= to_beat and is_ahead:
        return _then(model, moments.LEAD, (_("{name} leads!", name=name), _("In the lead!")))
    if not before.has_opened(seat) and after.has_opened(seat) and after.rules.opening:
        # Translators: this player has banked enough to open.
        return _then(model, moments.OPENED, (_("{name} is in!", name=name), _("Opened!")))
    return model


def _then(model: Model, moment: Moment, words: str | tuple[str, ...]) -> Model:
    return model.cue(moment, words, at_ms=model.cues[-1].end_ms if model.cues else None)


def landing_ms(model: Model) -> dict[int, int]:
    """When each die of the last throw comes to rest."""
    thrown = [position for position, die in enumerate(this_turn.dice(model)) if die.state != "banked"]
    gap_ms = _LANDING_GAP_MS if model.settings.effects else 0
    return {position: model.lands_ms - later * gap_ms for later, position in enumerate(reversed(thrown))}


def winks(model: Model) -> dict[int, range]:
    """For a player with hints, when the button of each scoring die is lit as it lands. A pick ends them."""
    if not model.playing or model.now_ms >= model.lands_ms + _WINK_MS or model.pick or model.screens:
        return {}
    game = model.game
    if game.seat.player.coach != HINTS or not game.picks:
        return {}
    scoring = {face for pick in game.picks for face in pick.faces}
    return {at: range(ms, ms + _WINK_MS) for at, ms in landing_ms(model).items() if game.turn.dice[at] in scoring}


def flourish(model: Model) -> Flourish | None:
    """What a moment adds to the picture now. It never covers a menu."""
    cue = model.current_cue
    if cue is None or model.screens or model.now_ms - cue.start_ms not in cue.moment.shown_ms:
        return None
    moment, frame, number = cue.moment, (model.now_ms - cue.start_ms) // FRAME_MS, ""
    if cue.counts:
        first, last = cue.counts
        so_far = (last - first) * frame * FRAME_MS // _COUNT_MS
        number = str(min(last, first + so_far - so_far % 10))
    return Flourish(moment.band if cue.words else None, cue.words, number, frame, moment.bursts, moment.shakes)


def next_frame_ms(model: Model) -> int | None:
    for cue in model.cues:
        shown_ms, elapsed_ms = cue.moment.shown_ms, model.now_ms - cue.start_ms
        if shown_ms and elapsed_ms < shown_ms.stop:
            return cue.start_ms + max(shown_ms.start, elapsed_ms - elapsed_ms % FRAME_MS + FRAME_MS)
    return None
