"""The tab of past games: the tables, each evening and game, putting them right, and games that were scored on paper."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from device.config.values import as_number
from device.state.book import EVENINGS_AT_ONCE, NEXT_GAME, Lookup, PastEvening, PastGame, SetAside
from device.state.messages import Request
from device.state.rankings import Ranking, When
from device.ui.actions import book
from device.ui.model import Model
from device.ui.table import book_words
from device.ui.table.book_words import Offer
from device.web.owner import files_tab, seating
from device.web.owner.forms import OUT_OF_DATE, Refused, Sent, Tab, between_games, labelled, stamp
from device.web.standings import COLUMNS, place_row
from device.web.wording import number
from farkle import History
from farkle.keys import POINTS
from farkle.words import _, pgettext

Part = dict[str, Any]
"""A card with a title, and any of a text, a table, links and offers."""


def view(model: Model, sent: Sent) -> dict[str, Any]:
    """The page's address says what to show, as in `#past/evening/3`."""
    what = sent.text("what")
    if what == "paper":
        return {"paper": _paper(model, sent)}
    parts = {"evening": _evening, "game": _game, "season": _season, "before": _earlier, "aside": _aside}
    game = sent.look_up(model, Lookup("game", _number(sent))) if what == "game" else None
    return {"parts": parts.get(what, _front)(model, sent), "up": f"/evening/{game.when.evening}" if game else ""}


def _front(model: Model, sent: Sent) -> list[Part]:
    seasons = [_link(book_words.season(each), f"season/{each}") for each in range(model.settings.season, 0, -1)]
    return [
        _tonight(model),
        {"title": _("Past games"), "links": [_link(_("Enter a game"), "paper"), *_evenings(model, sent, NEXT_GAME)]},
        {"title": _("Seasons"), "links": [*seasons, _link(_("Set aside"), "aside")]},
    ]


def _tonight(model: Model) -> Part:
    """After a power cut, the console may not know which evening it is."""
    table = _table(book_words.tonight(model.evening.is_guess), model.rankings.evening)
    if not model.evening.is_guess:
        return table
    answers = {True: _("Same evening"), False: _("New evening")}
    return table | {
        "text": _("The power was off. Is this the same evening as before?"),
        "offers": [{"label": label, "action": "settle", "offer": is_same} for is_same, label in answers.items()],
    }


def _settle(model: Model, sent: Sent) -> Model:
    if not model.evening.is_guess:
        raise Refused(OUT_OF_DATE)
    is_same = sent.flag("offer")
    news = _("Evening goes on") if is_same else _("New evening")
    return book.say_whether_same_evening(model, is_same).home().tell(news, "")


def _earlier(model: Model, sent: Sent) -> list[Part]:
    return [{"title": _("Past games"), "links": _evenings(model, sent, _number(sent))}]


def _evenings(model: Model, sent: Sent, before: int) -> list[Part]:
    found = sent.look_up(model, Lookup("evenings", before))
    links = [
        _link(book_words.evening(each.when), f"evening/{each.when.evening}", each.date, book_words.games(each.games))
        for each in found[:EVENINGS_AT_ONCE]
    ]
    if found[EVENINGS_AT_ONCE:]:
        links.append(_link(_("Earlier"), f"before/{found[EVENINGS_AT_ONCE - 1].when.evening}"))
    return links


def _season(model: Model, sent: Sent) -> list[Part]:
    return [_table(book_words.season(_number(sent)), sent.look_up(model, Lookup("season", _number(sent))))]


def _evening(model: Model, sent: Sent) -> list[Part]:
    found: PastEvening = sent.look_up(model, Lookup("evening", _number(sent)))
    links = [
        _link(book_words.winner(game), f"game/{game.number}", book_words.mark(game), *_scores(game))
        for game in found.games
    ]
    return [
        _table(_title(found), found.ranking),
        {"title": book_words.games(len(links)), "links": links, "offers": _buttons(model, sent)},
    ]


def _title(evening: PastEvening) -> str:
    return book_words.evening(When(evening.ranking.number, is_guess=evening.ranking.is_guess))


def _scores(game: PastGame) -> list[str]:
    return [labelled(name, number(score)) for _rank, name, score, _members in game.results]


def _game(model: Model, sent: Sent) -> list[Part]:
    game: PastGame | None = sent.look_up(model, Lookup("game", _number(sent)))
    if game is None:
        return [{"title": _("Past games"), "text": _("That game is no longer there")}]
    rows = [(name, "" if score is None else number(score)) for name, score in book_words.result_rows(game)]
    result = {
        "title": _heading(game),
        "text": book_words.mark(game),
        "table": [(_("Name"), _("Points")), *rows],
        "offers": _buttons(model, sent),
    }
    return [result, *([_sheet(model, game.history)] if game.history else ())]


def _heading(game: PastGame) -> str:
    return labelled(book_words.evening(game.when), book_words.winner(game))


def _sheet(model: Model, history: History) -> Part:
    rows: list[Sequence[str]] = []
    for round_number, lines in groupby(book_words.sheet(history, model.people), key=lambda line: line.round):
        rows += [
            [_("Round {round}", round=round_number)],
            *((each.name, each.sign, number(each.score)) for each in lines),
        ]
    if not rows:
        return {"title": _("Turn by turn"), "text": _("No turns")}
    return {"title": _("Turn by turn"), "table": [(_("Name"), _("Points"), pgettext("sheet", "Total")), *rows]}


def _table(title: str, ranking: Ranking) -> Part:
    if not ranking.places:
        return {"title": title, "text": _("No games yet")}
    places = map(place_row, ranking.places)
    rows = [(_("{rank} {name}", rank=place["rank"], name=place["label"]), *place["cells"]) for place in places]
    doubt = _("The power was off before these games. They may belong to the evening before.")
    return {"title": title, "text": doubt if ranking.is_guess else "", "table": [(_("Name"), *COLUMNS), *rows]}


def _link(label: str, to: str, *notes: str) -> Part:
    return {"label": label, "to": to, "notes": notes}


def _number(sent: Sent) -> int:
    return sent.number("number", range(10**9))


def _offers(model: Model, sent: Sent) -> dict[str, tuple[str, Offer]]:
    """With what each is about, by a stamp of its games: a join or a split gives later evenings other numbers."""
    if sent.text("what") == "evening":
        evening: PastEvening = sent.look_up(model, Lookup("evening", _number(sent)))
        title, games, offers = _title(evening), evening.games, book_words.for_an_evening(evening)
    elif game := sent.look_up(model, Lookup("game", _number(sent))):
        others = sent.look_up(model, Lookup("evening", game.when.evening)).games
        title, games = _heading(game), (game,)
        offers = book_words.for_a_game(game, any(other.number < game.number for other in others))
    else:
        return {}
    seen = [(each.number, each.results) for each in games]
    return {stamp(model, seen, offer.amendment): (title, offer) for offer in offers}


def _buttons(model: Model, sent: Sent) -> list[Part]:
    """After a change to an evening its number may be another's, so the page goes back to the list."""
    then = "#past" if sent.text("what") == "evening" else ""
    offers = _offers(model, sent).items()
    return [{"label": offer.label, "action": "amend", "offer": key, "then": then} for key, (_about, offer) in offers]


def _amend(model: Model, sent: Sent) -> Model:
    offers = _offers(model, sent)
    about, offer = offers[sent.one_of("offer", offers)]
    sent.confirm(about, labelled(offer.label, offer.outcome), answer=_("Yes, do it"))
    return book.amend(model, offer.amendment).home().tell(_("Done"), offer.outcome)


def _set_aside(model: Model, sent: Sent) -> dict[str, SetAside]:
    return {stamp(model, saves): saves for saves in sent.look_up(model, Lookup("set aside"))}


def _aside(model: Model, sent: Sent) -> list[Part]:
    parts = [
        {
            "title": _("Saves {number}", number=saves.number),
            "text": book_words.games(saves.games),
            "offers": [{"label": _("Put back"), "action": "put_back", "offer": key}],
        }
        for key, saves in _set_aside(model, sent).items()
    ]
    return parts or [{"title": _("Set aside"), "text": _("Nothing set aside")}]


def _put_back(model: Model, sent: Sent) -> Request:
    offers = _set_aside(between_games(model), sent)
    saves = offers[sent.one_of("offer", offers)]
    games = book_words.games(saves.games)
    heading = labelled(_("Saves {number}", number=saves.number), games)
    sent.confirm(heading, *files_tab.what_it_replaces(model), answer=_("Put back"))
    return Request(None, _("Put back?"), games, _("Yes, do it"), lambda model: book.put_back(model, saves.path))


def _paper(model: Model, sent: Sent) -> Part:
    rows = sent.rows("seats")
    scores = {row.text("key"): as_number(row.values.get("score")) or 0 for row in rows}
    best = max(scores.values(), default=0)
    return {
        "saved": seating.saved_names(model),
        "seats": {row.key: seating.shown(model, row) for row in seating.read(model, rows)},
        "leaders": [key for key, score in scores.items() if score == best > 0],
        "after": stamp(model, model.last_paper_game),
    }


def _enter(model: Model, sent: Sent) -> Model:
    if sent.text("after") != stamp(model, model.last_paper_game):
        raise Refused(_("A game has just been entered. Check that it was not this one, and try again"))
    rows = sent.rows("seats")
    players, scores = seating.players(model, rows), []
    for row in rows:
        try:
            scores.append(row.number("score", POINTS))
        except Refused as refusal:
            raise Refused(refusal.reason, row.text("key")) from None
    leaders = {row.text("key"): at for at, row in enumerate(rows) if scores[at] == max(scores)}
    if len(leaders) > 1 and sent.text("winner") not in leaders:
        raise Refused(_("Who won?"), "winner")
    winner = leaders.get(sent.text("winner"), min(leaders.values(), default=0))
    return book.enter_paper_game(model, list(zip(players, scores, strict=True)), winner)


TAB = Tab(
    # Translators: The tab of past games. About 9 letters.
    pgettext("tab", "Results"),
    view,
    {"settle": _settle, "amend": _amend, "put_back": _put_back, "enter": _enter},
    {
        **seating.WORDS,
        "back": pgettext("page", "Back"),
        "print": _("Print"),
        "who_played": _("Who played?"),
        "who_won": _("Who won?"),
        "enter": _("Enter this game"),
        "points": _("Points"),
    },
)
