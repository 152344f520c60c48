"""The Game tab: who plays, the standings, and a keypad for those who enter totals."""

from dataclasses import replace
from typing import Any

from device.state.messages import Request
from device.state.options import DICE_WORDS, OPTIONS
from device.ui.actions import games, moves, people, seats
from device.ui.content import wordings
from device.ui.model import Model
from device.ui.table.status import status
from device.ui.table.status_words import deed
from device.web import captions
from device.web.owner import seating
from device.web.owner.forms import OUT_OF_DATE, Refused, Sent, Tab, between_games, labelled, stamp
from device.web.wording import number
from farkle import Banked, Farkled, Game, History, Player, PlayerKind, RealFarkle, RealTotal
from farkle.card import rules_name
from farkle.players import MOST_TEAMS, team_name
from farkle.seating import possible_totals
from farkle.words import _, ngettext, pgettext

MOST_LIKELY_TOTAL = 3000
"""What six alike pay under the classic rules. More than this is more often a slip of the finger."""


def view(model: Model, sent: Sent) -> dict[str, Any]:
    return {
        "game": model.history and _game(model),
        "seating": None if moves.is_mid_game(model) else _seating(model, sent),
    }


def _game(model: Model) -> dict[str, Any]:
    now = status(replace(model, farkle_seen_ms=0))  # the keypad is the next player's at once, and so is its heading
    game = now.game
    has_keypad = not game.is_over and any(each.player.kind is PlayerKind.TOTALS for each in game.players)
    return {
        "is_over": game.is_over,
        "phase": captions.phase(now),
        "who": captions.headline(now) if game.is_over else game.seat.player.name,
        "goal": captions.goal(now),
        "title": captions.fixed_words(game.rules)["standings"],
        "standings": [_standing(game, index) for index in game.standings],
        "has_keypad": has_keypad,
        "turn": _turn(model, game) if has_keypad and game.seat.player.kind is PlayerKind.TOTALS else "",
        "last": _last_turn(now.history),
        "step": _step(model) if model.game_history.can_undo else "",
    }


def _standing(game: Game, index: int) -> dict[str, Any]:
    seat = game.seats[index]
    return {
        "rank": game.rank(index),
        "name": seat.name,
        "note": captions.note(game, index, None),
        "score": number(seat.score),
        "is_up": index == game.up and not game.is_over,
    }


def _last_turn(history: History) -> str:
    for step in reversed(history.steps):
        if step.after.turns_played > step.before.turns_played:
            name = step.before.seat.player.name
            banked = [event.points for event in step.events if isinstance(event, Banked)]
            if banked:
                return _("{name} banked {points}", name=name, points=number(banked[0]))
            if any(isinstance(event, Farkled) for event in step.events):
                return _("{name} farkled", name=name)
    return ""


def _turn(model: Model, game: Game) -> str:
    """It is the same after a rename or a restart, and another for any other turn or thrower."""
    player = game.seat.player
    return f"{model.replacements}.{model.game_number}.{game.turns_played}.{player.person or player.name}"


def _step(model: Model) -> str:
    steps = model.history.steps if model.history else ()
    return stamp(model, model.game_number, len(steps), steps and steps[-1].action)


def _seating(model: Model, sent: Sent) -> dict[str, Any]:
    lineup = games.next_players(model)
    lineup_rows = [seating.as_row(model, player, lineup[:at]) for at, player in enumerate(lineup)]
    rows = (sent if "seats" in sent.values else sent._replace(values={"seats": lineup_rows})).rows("seats")
    found = list(seating.read(model, rows))
    in_teams = iter(games.with_teams([row.player for row in found if row.player]))
    return {
        "lineup": lineup_rows,
        "saved": seating.saved_names(model),
        "rules": labelled(_("Rules"), rules_name(model.settings.rules)),
        "dice": list(DICE_WORDS.items()),
        "team_counts": [(0, _("No teams")), *((count, _teams(count)) for count in range(2, MOST_TEAMS + 1))],
        "team_names": [(team, team_name(team)) for team in range(1, MOST_TEAMS + 1)],
        "seats": {
            row.key: seating.shown(model, row) | (_options(next(in_teams)) if row.player else {}) for row in found
        },
    }


def _teams(count: int) -> str:
    return ngettext("{count} team", "{count} teams", count)


def _options(player: Player) -> dict[str, Any]:
    """The notes name those that are not as usual."""
    notes, options, plain = [team_name(player.team)] if player.team else [], [], Player(player.name)
    for name, (label, field, values, applies_to) in OPTIONS.items():
        if applies_to(player):
            value, words = getattr(player, field), {} if isinstance(values, range) else values
            options.append({"name": name, "label": label, "value": value, "choices": list(words.items())})
            if value != getattr(plain, field):
                notes.append(labelled(label, words.get(value, value)))
    return {"team": player.team, "notes": notes, "options": options}


def _start(model: Model, sent: Sent) -> Model:
    model = seats.start(between_games(model), seating.players(model, sent.rows("seats")))
    return model.tell(_("New game"), _("{name} starts", name=model.game.seat.player.name))


def _thrower(model: Model, sent: Sent) -> Player:
    if not (model.playing and sent.text("turn") == _turn(model, model.game)):
        raise Refused(_("That turn is over, so nothing was scored"))
    if (player := model.game.seat.player).kind is not PlayerKind.TOTALS:
        raise Refused(OUT_OF_DATE)
    return player


def _bank(model: Model, sent: Sent) -> Model:
    name, points = _thrower(model, sent).name, sent.number("points", possible_totals(model.game))
    after = moves.play(model, RealTotal(points))
    if points > MOST_LIKELY_TOTAL:
        question = _("Bank {points} for {name}?", points=number(points), name=name)
        sent.confirm(question, _("That is a lot for one turn."), answer=_("Yes, bank it"))
    return after


def _farkle(model: Model, sent: Sent) -> Model:
    _thrower(model, sent)
    return moves.play(model, RealFarkle())


def _undo(model: Model, sent: Sent) -> Model | Request:
    """Nothing brings an undone turn back, so by itself a phone goes no further back than its last undo did."""

    def reached(model: Model) -> tuple[int, ...]:
        return model.replacements, model.game_number, len(model.game_history.steps)

    def undo(model: Model) -> Model:
        sent.saw("step", _step(model))
        model = people.undo(model)
        return replace(model, phone_undid_to=reached(model)).tell(_("Undone"), what)

    sent.saw("step", _step(model))
    if not (model.history and model.history.can_undo):
        raise Refused(_("Nothing to undo"))
    what = deed(model.history.steps[-1])
    sent.confirm(_("Undo?"), wordings(what)[0], answer=_("Yes, undo"))
    if reached(model) <= model.phone_undid_to:
        return Request(None, _("Undo?"), what, _("Yes, undo"), undo)
    return undo(model)


TAB = Tab(
    pgettext("tab", "Game"),
    view,
    {"start": _start, "bank": _bank, "farkle": _farkle, "undo": _undo},
    {
        **seating.WORDS,
        "who_plays": _("Who plays?"),
        "computer": _("Computer"),
        "up": _("Move up"),
        "all_dice": _("All dice"),
        "teams": _("Teams"),
        "team": _("Team"),
        "start": _("Start the game"),
        "reseat": _("Change the players"),
        "points": _("Points this turn"),
        "erase": _("Erase a digit"),
        "bank": "Bank",
        "farkle": "Farkle",
        "undo": pgettext("page", "Undo"),
    },
)
