"""The players of a phone's draft. A row has a saved person's id or a typed name, and any options that were chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from device.state.options import LEVEL_WORDS, OPTIONS
from device.state.people import is_person, with_id
from device.ui.actions import people, seats
from device.ui.model import Model
from device.web.owner.forms import Refused, Sent, stamp, why
from farkle import Player, PlayerError
from farkle.players import MOST_TEAMS, check_players, likeness
from farkle.words import _

WORDS = {"name": _("Name"), "add": _("Add")}


class Row(NamedTuple):
    key: str
    player: Player | None
    """As much of one as can be made out."""
    error: str


def _id(model: Model, player: Player) -> str:
    return f"{stamp(model)}.{player.person}" if player.person and is_person(player) else ""


def saved_names(model: Model) -> list[dict[str, str]]:
    return [{"id": _id(model, player), "name": player.name} for player in people.saved_players(model)]


def as_row(model: Model, player: Player, earlier: Sequence[Player]) -> dict[str, Any]:
    """A computer that is named after its level has no name of its own, and so follows a change of level."""
    alone = replace(player, team=0)
    is_nameless = player.kind.is_computer and seats.computer(model, player.kind, earlier).name == player.name
    return {
        "key": f"seated {player.key}",
        "id": _id(model, player),
        "name": "" if is_nameless else str(player.name),
        "is_unnamed": player.is_unnamed,
        "team": player.team,
        "options": {name: getattr(player, each.field) for name, each in OPTIONS.items() if each.applies_to(alone)},
    }


def read(model: Model, rows: Sequence[Sent]) -> Iterator[Row]:
    earlier: list[Player] = []
    for row in rows:
        player, error = None, ""
        try:
            player = _player(model, row, earlier)
            for name, option in OPTIONS.items():
                if name in (chosen := row.part("options")).values:
                    player = replace(player, **{option.field: _option(chosen, name)})
            check_players([*earlier, player], str.casefold if player.person else likeness)
            earlier.append(player)
        except (PlayerError, Refused) as refusal:
            error = why(refusal)
        yield Row(row.text("key"), player, error)


def players(model: Model, rows: Sequence[Sent]) -> list[Player]:
    found = []
    for key, player, error in read(model, rows):
        if error or player is None:
            raise Refused(error, key)
        found.append(player)
    return found


def shown(model: Model, row: Row) -> dict[str, Any]:
    who = {"id": _id(model, row.player), "name": row.player.name} if row.player else {}
    return {**who, "error": row.error}


def _player(model: Model, row: Sent, earlier: Sequence[Player]) -> Player:
    name, chosen, (saves, _dot, number) = row.text("name"), row.part("options"), row.text("id").partition(".")
    if "level" in chosen.values:
        level = chosen.one_of("level", LEVEL_WORDS)
        player = Player(name, level) if name.strip() else seats.computer(model, level, earlier)
    elif saves == stamp(model):  # an id from other saves means nothing, which leaves the name that the phone showed
        person = with_id(model.people, next((each for each in model.people if str(each) == number), None))
        if not (person and person.is_listed):
            raise Refused(_("that name is no longer saved"))
        player = person.player
    else:
        player = seats.person(model, name, earlier)
    return replace(player, team=row.one_of("team", (None, *range(MOST_TEAMS + 1))) or 0)


def _option(chosen: Sent, name: str) -> Any:
    values = OPTIONS[name].values
    return chosen.number(name, values) if isinstance(values, range) else chosen.one_of(name, values)
