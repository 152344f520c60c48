"""The forms for tonight's table, the keypad, the saved people and the ranked tables."""

from collections.abc import Sequence
from dataclasses import replace

from device.state.rankings import Ranking
from device.ui.actions import games, moves, people
from device.ui.actions.moves import is_mid_game
from device.ui.actions.people import corrected
from device.ui.actions.seats import computer
from device.ui.model import Model
from device.web.owner.forms import Field, Form, Refused, Values
from device.web.standings import COLUMNS, place_row
from farkle import Player, PlayerError, PlayerKind, RealFarkle, RealTotal
from farkle.players import check_players, unnamed
from farkle.words import _

IN_PROGRESS = _("A game is in progress. Finish or end it on the console first")


def table(model: Model) -> list[Form]:
    if is_mid_game(model):
        return _keypad(model) or [Form("in-progress", text=IN_PROGRESS)]
    kinds = [(kind.value, _kind_label(kind)) for kind in KIND_WORDS]
    columns = (
        Field(
            "name", _("Name"), "text", options=[(player.name, player.name) for player in people.saved_players(model)]
        ),
        # Translators: a saved person's dice, or else the console's.
        Field("kind", _("Dice or level"), "choice", options=[("", _("As last time")), *kinds]),
    )
    seated = people.line_up(model, moves.seated(model)) if model.history else model.lineup
    rows = [{"name": "", "kind": ""} if _is_blank(p) else {"name": _name(p), "kind": p.kind.value} for p in seated]
    seats = Field("seats", _("Seats"), "list", rows, columns=columns, is_ordered=True)
    return [*_keypad(model), Form("start", _("Who plays?"), [seats], _("Start the game"), _start)]


def _kind_label(kind: PlayerKind) -> str:
    return _("{first}: {second}", first=_("Computer") if kind.is_computer else _("Dice"), second=KIND_WORDS[kind])


def _is_blank(player: Player) -> bool:
    return player.is_unnamed and player.kind is PlayerKind.CONSOLE


def _name(player: Player) -> str:
    return "" if player.is_unnamed else player.name


def _start(model: Model, values: Values) -> Model:
    players: list[Player] = []
    for index, row in enumerate(values["seats"]):
        try:
            players.append(_player(model, row["name"], row["kind"] and PlayerKind(row["kind"]), players))
            check_players(players)
        except PlayerError as error:
            raise Refused(error.reason, f"seats.{index}.name") from None
    return games.begin(model, players)


def _player(model: Model, name: str, kind: PlayerKind | None, earlier: Sequence[Player]) -> Player:
    if kind and kind.is_computer:
        return Player(name, kind) if name.strip() else computer(model, kind, earlier)
    typed = Player(name.strip() or unnamed(len(earlier) + 1))
    known = people.saved_as(model, typed.name) or typed
    return replace(known, kind=kind or known.kind)


def _keypad(model: Model) -> list[Form]:
    if not (model.playing and (seat := model.game.seat).player.kind is PlayerKind.TOTALS):
        return []
    turn, points = _turn_id(model), Field("points", _("Points this turn"), "keypad")
    return [
        Form(f"total-{turn}", _("{first}: {second}", first=seat.name, second=seat.score), [points], "Bank", _bank),
        Form(f"farkle-{turn}", button=_("Farkle!"), act=lambda model, _values: moves.play(model, RealFarkle())),
    ]


def _turn_id(model: Model) -> str:
    """Each turn has forms of its own, so that a second tap, or a second phone, cannot score for the next player."""
    return f"{model.game_number}-{len(model.game_history.steps)}"


def _bank(model: Model, values: Values) -> Model:
    return moves.play(model, RealTotal(values["points"]))


def saved_people(model: Model) -> list[Form]:
    saved = {player.person or 0: player for player in people.saved_players(model)}
    if not saved:
        return [Form("nobody", text=_("Nobody yet"))]
    options = [(0, "…"), *sorted(((key, player.name) for key, player in saved.items()), key=lambda o: o[1].casefold())]
    who, into = Field("who", _("Name"), "choice", 0, options), Field("into", _("Same person as"), "choice", 0, options)
    records = Field("records", _("Delete records"), "choice", False, [(False, _("no")), (True, _("yes"))])

    def chosen(values: Values, field: str = "who") -> int:
        if not values[field]:
            raise Refused(_("Which name?"), field)
        return int(values[field])

    def rename(model: Model, values: Values) -> Model:
        person = chosen(values)
        return corrected(people.rename(model, person, values["name"]), saved[person], Player(values["name"]))

    def merge(model: Model, values: Values) -> Model:
        person, other = chosen(values), chosen(values, "into")
        return corrected(people.merge(model, person, other), saved[person], saved[other])

    def forget(model: Model, values: Values) -> Model:
        person = chosen(values)
        return people.forget(model, person, values["records"]).tell(saved[person].name, _("Is forgotten"))

    return [
        Form("rename", _("Correct a name"), [who, Field("name", _("New name"), "text")], _("Rename"), rename),
        Form("merge", _("Merge two names"), [who, into], _("Merge"), merge, confirm=_("One person?")),
        Form("forget", _("Forget a name"), [who, records], _("Forget"), forget, confirm=_("Forget name?")),
    ]


def sheet(model: Model) -> list[Form]:
    tonight, season = model.rankings.evening, model.rankings.season
    return [
        _ranked("evening", _("Tonight"), tonight),
        _ranked("season", _("Season {number}", number=season.number), season),
        Form("print", button=_("Print"), job="print"),
    ]


def _ranked(form_id: str, title: str, ranking: Ranking) -> Form:
    if not ranking.places:
        return Form(form_id, title, text=_("No games yet"))
    places = map(place_row, ranking.places)
    rows = [(_("{rank} {name}", rank=place["rank"], name=place["label"]), *place["cells"]) for place in places]
    return Form(form_id, title, table=[(_("Name"), *COLUMNS), *rows])
