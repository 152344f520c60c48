"""The scoreboard's feed. The values that programs read are plain English; the page's are translated."""

from itertools import chain, count
from typing import Any

from device.state.rankings import NO_FIGURE, Place
from device.ui.content import TableDie
from device.ui.model import Model
from device.ui.table import book_words, this_turn
from device.ui.table.status import Stage, Status, status
from device.ui.table.verdicts import in_sentences, verdicts
from device.web import captions
from device.web.speech import sentences
from device.web.wording import in_language, number, spoken
from farkle import Banked, Farkled, Game, History, PlayerKind, SetScore, rules_card
from farkle.score_sheet import Line, score_sheet
from farkle.seat import Presence
from farkle.words import _

_RECENT_TURNS = 6
_CHART_POINTS = 60
COLUMNS = _("Wins"), _("Games"), _("Average turn")


def standings(model: Model) -> dict[str, Any]:
    now = status(model) if model.history else None
    rules = now.game.rules if now else model.settings.rules
    card = rules_card(rules)
    page = {
        "rules": rules.preset or "house",
        "card": [[str(label), str(value)] for label, value in card],
        "target": rules.target,
        "goal": None if rules.rounds else rules.target,
        "words": captions.fixed_words(rules) | {"phase": captions.phase(now), "who": captions.headline(now)},
        "figures": [figure._asdict() for figure in captions.figures(now)],
        "rule_rows": card,
        "sentences": sentences(model),
        "verdicts": _verdicts(model) if now and now.stage is Stage.WON else [],
        "tables": [] if now and now.stage is not Stage.WON else _tables(model),
    }
    waiting = {"phase": "waiting", "players": [], "dice": [], "recent": [], "sheet": {"seats": [], "lines": []}}
    return in_language(page | (_game(now) if now else waiting), model.settings.language)


def _game(now: Status) -> dict[str, Any]:
    game, is_won = now.game, now.stage is Stage.WON
    races, colours = _races(now.history), _colours(now.history)
    lines, seat = list(score_sheet(now.history)), game.seats[now.seat]
    thrower = seat.last_thrower if now.stage is Stage.FARKLE else seat.player
    has_dice = thrower.kind is not PlayerKind.TOTALS or any(die.face for die in now.dice)
    return {
        "phase": "over" if is_won else "final round" if game.in_final_round or game.is_over else "playing",
        "player": None if game.is_over else game.seat.player.name,
        "winner": captions.headline(now) if is_won else None,
        "dice": [_die(die) for die in now.dice if has_dice],
        "turn": now.at_stake,
        "to_throw": now.to_throw,
        "risk": None if now.risk is None else str(this_turn.percent(now.risk)),
        "is_loss": now.stage is Stage.FARKLE,
        "farkle": now.farkled and _turn(next(line for line in reversed(lines) if line.thrower), game),
        "players": [_player(game, index) | {"seat": colours[index], "race": races[index]} for index in game.standings],
        "recent": [_turn(line, game) for line in reversed(lines[-_RECENT_TURNS:])],
        "sheet": {"seats": [seat.name for seat in game.seats], "lines": list(book_words.sheet(now.history, {}))},
    }


def _verdicts(model: Model) -> list[dict[str, Any]]:
    return [{"name": each.player.name, "said": said} for each in verdicts(model) or () if (said := in_sentences(each))]


def _tables(model: Model) -> list[dict[str, Any]]:
    """Between games. In its first evening a season would only say the same again."""
    tonight, season = model.rankings
    shown = [("evening", book_words.tonight(tonight.is_guess), tonight)]
    if season.places != tonight.places:
        shown.append(("season", book_words.season(season.number), season))
    return [
        {period: ranking.number, "title": title, "columns": COLUMNS, "places": list(map(place_row, ranking.places))}
        | {"is_guess": ranking.is_guess}
        for period, title, ranking in shown
        if ranking.games
    ]


def place_row(place: Place) -> dict[str, Any]:
    figures = place.wins, place.games, place.average_turn
    label = _("{name} (computer)", name=place.name) if place.computer else place.name
    return place._asdict() | {
        "label": label,
        "cells": [NO_FIGURE if each is None else number(each) for each in figures],
    }


def _die(die: TableDie) -> dict[str, Any]:
    is_tumbling = die.state == "tumbling"
    return {
        "face": die.face,
        "state": "unknown" if is_tumbling else die.state,
        "tumbling": is_tumbling,
        "caption": captions.under_die(die),
        "spoken": spoken(die),
    }


def _player(game: Game, index: int) -> dict[str, Any]:
    seat = game.seats[index]
    has_a_last_turn = game.in_final_round and index in (game.up, *game.waiting)
    needs = game.needs(index) if has_a_last_turn else None
    return {
        "name": seat.name,
        "score": seat.score,
        "up": index == game.up and not game.is_over,
        "members": [player.name for player, presence in seat.members if presence is not Presence.LEFT],
        "out": seat.presence is Presence.SITTING_OUT,
        "needs": needs,
        "total": number(seat.score),
        "note": captions.note(game, index, needs),
    }


def _turn(line: Line, game: Game) -> dict[str, Any]:
    change = line.change
    return {
        "name": (line.thrower or game.seats[change.seat]).name,
        "farkle": isinstance(change, Farkled),
        "correction": isinstance(change, SetScore),
        "points": change.lost if isinstance(change, Farkled) else change.points if isinstance(change, Banked) else 0,
        "outcome": captions.outcome(change),
    }


def _colours(history: History) -> dict[int, int]:
    """By seat. Each takes the first that is free on joining, and keeps it, even after leaving, unless it is taken."""
    colours = {index: index for index in range(len(history.start.seats))}
    for step in history.steps:
        for index in set(step.after.present) - set(step.before.present):
            taken = {colours[other] for other in step.before.present}
            colours[index] = next(colour for colour in chain([colours.get(index, 0)], count()) if colour not in taken)
    return colours


def _races(history: History) -> list[list[int | None]]:
    """Each seat's score as each turn began, thinned so that a long game makes no longer a message. None before joining.

    A correction therefore moves a point, and adds none.
    """
    games = [step.before for step in history.steps if step.after.turns_played > step.before.turns_played]
    games = [*(games or [history.game]), history.game]
    games = games[::-1][:: len(games) // _CHART_POINTS + 1][::-1]  # counted from the end, so the newest stays
    seats = range(len(history.game.seats))
    return [[game.seats[index].score if index < len(game.seats) else None for game in games] for index in seats]
