"""Turns the game's errors into a refusal on the panel."""

from device.ui.content import drawn
from device.ui.model import Model
from device.ui.table.this_turn import has_real_dice, is_on_its_way, needs_every_die
from farkle import (
    BelowMinimum,
    DieIsBanked,
    DoesNotScore,
    MustBank,
    MustKeepAll,
    MustRollHotDice,
    NotAllowed,
    NothingPicked,
    PastTarget,
    PlayerError,
    RulesError,
    TooManyDice,
    Unconfirmed,
)
from farkle.dice import MOST_DICE
from farkle.words import _, ngettext


def refused(model: Model, error: Exception) -> Model:
    """A title has 18 letters. So has a detail, if the dice are to stay in sight."""
    match error:
        case NothingPicked():
            turn = model.game.turn
            scoring = {face for pick, _points in model.game.picks for face in pick}
            positions = tuple(position for position in turn.in_play if turn.dice[position] in scoring)
            if needs_every_die(model):
                title = _("Pick all six") if model.game.rules.dice == MOST_DICE else _("Pick all five")
                return model.refuse(title, (_("They score together"), _("They score as one")), positions)
            return model.refuse(_("Pick first"), (_("Choose a scoring die"), _("A die that scores")), positions)
        case DoesNotScore(faces=faces):
            return _does_not_score(model, faces)
        case DieIsBanked(position=position):
            face = model.game.turn.dice[position]
            return model.refuse(
                _("Already banked"), (_("That {face} stays banked", face=drawn([face])), _("It stays banked"))
            )
        case TooManyDice(left=left):
            title = ngettext("Only {count} die left", "Only {count} dice left", left)
            return model.refuse(title, (_("Hold one to remove it"), _("Hold=remove")))
        case BelowMinimum(short=short, minimum=least, opening=opening):
            detail = _("{points} to open", points=least) if opening else _("{points} to bank", points=least)
            return model.refuse(_("Need {points} more", points=short), detail)
        case MustRollHotDice():
            return model.refuse(_("Hot dice!"), _("You must roll them"))
        case PastTarget(room=room, over=over):
            # Translators: the pick would pass a target that must be hit exactly.
            title = _("{points} too many", points=over)
            return model.refuse(title, (_("Pick {points} or less", points=room), _("At most {points}", points=room)))
        case MustKeepAll(faces=faces):
            turn = model.game.turn
            others = turn.positions(faces, among=(position for position in turn.in_play if position not in model.pick))
            # Translators: the rules say that every die that scores must be kept. The buttons of the others flicker.
            return model.refuse(_("More dice score"), _("Pick these too"), others)
        case Unconfirmed():
            # Translators: three alike cannot be banked until a single 1 or 5 is kept.
            return model.refuse(_("Confirm it first"), _("Keep {one} or {five}", one=drawn([1]), five=drawn([5])))
        case MustBank():
            return model.refuse(_("Right on target"), _("Bank to win"))
        case NotAllowed(reason=reason) | PlayerError(reason=reason) | RulesError(reason=reason):
            return model.refuse(_("Can't do that"), reason)
    return model.refuse(_("Can't do that"), "")


def _does_not_score(model: Model, faces: tuple[int, ...]) -> Model:
    turn, count = model.game.turn, len(faces)
    dice = drawn(faces)
    if has_real_dice(model):
        positions = tuple(at for at, face in zip(turn.in_play, model.entry, strict=False) if face in faces)
        title = _("No score: {dice}", dice=dice), _("No score")
        return model.refuse(title, (_("Hold {face} to remove it", face=faces[0]), _("Hold=remove")), positions)
    # Translators: The dice are drawn, two letters wide each. In the second, their buttons flicker.
    title = _("Put back {dice}", dice=dice), _("Put these back")
    detail = ngettext("It scores nothing", "They score nothing", count)
    if needs_every_die(model):
        detail = _("Or pick all six") if model.game.rules.dice == MOST_DICE else _("Or pick all five")
    elif is_on_its_way(model):
        detail = _("Or pick more")
    return model.refuse(title, detail, turn.positions(faces, among=reversed(model.pick)))
