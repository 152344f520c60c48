"""The Files tab: what there is to download, and what is said before a restore."""

from typing import Any

from device.state.messages import Request
from device.ui.actions import book, moves, people, rules
from device.ui.model import Model
from device.ui.table import book_words
from device.web.owner.copying import Holds
from device.web.owner.forms import IN_PROGRESS, Sent, Tab, labelled
from device.web.owner.transfers import BACKUP, CARD, GAMES, HEALTH, Upload, damage
from farkle.card import rules_name
from farkle.words import _, ngettext


def view(model: Model, sent: Sent) -> dict[str, Any]:
    game = _("For the game in progress") if model.playing else _("For the next game")
    downloads = [
        (BACKUP, _("Download a backup"), _("The games, the names and the choices, to restore later")),
        (GAMES, _("Download the games as CSV"), _("A row for each player of each game, for a spreadsheet")),
        (CARD, _("Download the players' card"), labelled(game, rules_name(rules.in_force(model)))),
        (HEALTH, _("Download a health report"), _("For whoever built the console")),
    ]
    return {"downloads": downloads, "hindrance": IN_PROGRESS if moves.is_mid_game(model) else ""}


def before_restoring(model: Model, holds: Holds) -> dict[str, Any]:
    contents = _("The file holds {games} and {names}.", games=book_words.games(holds.games), names=_names(holds.names))
    question = [_heading(holds), contents, *damage(holds), *what_it_replaces(model)]
    return {"question": question, "answer": _("Restore")}


def what_it_replaces(model: Model) -> list[str]:
    games, names = book_words.games(model.records.games), _names(len(people.saved_players(model)))
    return [
        _("It replaces the console's {games} and {names}, and its choices.", games=games, names=names),
        _("Those are set aside, and can be put back. The console will ask too."),
    ]


def restoring(games_now: int, upload: Upload) -> Request:
    # Translators: The number of games before and after a restore.
    detail = _("Games: {old} → {new}", old=games_now, new=upload.holds.games)
    heading = _heading(upload.holds), _("Damaged file") if upload.holds.is_damaged else _("Restore")
    return Request(None, heading, detail, _("Yes, restore"), lambda model: book.put_back(model, upload.path))


def _heading(holds: Holds) -> str:
    return _("Use damaged backup?") if holds.is_damaged else _("Restore a backup?")


def _names(count: int) -> str:
    return ngettext("{count} name", "{count} names", count)


TAB = Tab(
    _("Files"),
    view,
    {},
    {"downloads": _("Downloads"), "restore": _("Restore a backup"), "choose": _("Choose a backup")},
)
