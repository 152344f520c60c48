"""The game of Farkle, with no hardware, files, clock or randomness of its own.

The names in `__all__` are the public interface; see docs/development/library.md.
"""

from farkle.actions import (
    NO_SCORE,
    Action,
    Bank,
    Event,
    FinalRound,
    Finish,
    HotDice,
    Join,
    KnockedBack,
    Piggyback,
    PlayOff,
    RealBank,
    RealFarkle,
    RealRoll,
    RealTotal,
    Roll,
    SetPlayer,
    SetPresence,
    SetScore,
    SetTarget,
    Won,
)
from farkle.card import rules_card
from farkle.combinations import Combination
from farkle.dice import DiceError
from farkle.engine import apply, dice_to_throw
from farkle.game import Banked, Farkled, Game, Turn, new_game
from farkle.history import History
from farkle.keys import RulesError
from farkle.players import Player, PlayerError, PlayerKind
from farkle.refusals import (
    BelowMinimum,
    DieIsBanked,
    DoesNotScore,
    MustBank,
    MustKeepAll,
    MustRollHotDice,
    NotAllowed,
    NothingPicked,
    PastTarget,
    Refusal,
    TooManyDice,
    Unconfirmed,
)
from farkle.rules import PRESETS, Rules
from farkle.scoring import best_pick, farkle_risk, is_farkle, picks, score, split
from farkle.seat import Presence, Seat
from farkle.sheet import Alike, Ties

__version__ = "1.1.0"


__all__ = [
    "NO_SCORE", "PRESETS", "Action", "Alike", "Bank", "Banked", "BelowMinimum", "Combination", "DiceError",
    "DieIsBanked", "DoesNotScore", "Event", "Farkled", "FinalRound", "Finish", "Game", "History", "HotDice", "Join",
    "KnockedBack", "MustBank", "MustKeepAll", "MustRollHotDice", "NotAllowed", "NothingPicked",
    "PastTarget", "Piggyback", "PlayOff", "Player", "PlayerError", "PlayerKind", "Presence", "RealBank", "RealFarkle",
    "RealRoll", "RealTotal", "Refusal", "Roll", "Rules", "RulesError", "Seat", "SetPlayer", "SetPresence", "SetScore",
    "SetTarget", "Ties", "TooManyDice", "Turn", "Unconfirmed", "Won", "apply", "best_pick", "dice_to_throw",
    "farkle_risk", "is_farkle", "new_game", "picks", "rules_card", "score", "split",
]  # fmt: skip
