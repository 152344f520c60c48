"""The saved names: who is on the list, and what a change of name does to it and to the records."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from device.settings import NameChange, Person, Rename, name_after
from device.ui.model import Model
from farkle import Player, SetPlayer
from farkle.players import unnamed

_MOST_PEOPLE = 60


def numbered(count: int) -> tuple[Player, ...]:
    return tuple(Player(unnamed(number)) for number in range(1, count + 1))


def is_person(player: Player) -> bool:
    """Someone whose name is worth saving."""
    return not (player.kind.is_computer or player.is_unnamed)


def saved_players(model: Model) -> list[Player]:
    return [person.player for person in model.settings.people]


def saved_as(model: Model, name: str) -> Player | None:
    return next((player for player in saved_players(model) if player.key == name.casefold()), None)


def remember(model: Model, players: Sequence[Player], games: int = 0) -> Model:
    """Keeps people's names and options, the most frequent first."""
    people = {person.player.key: person for person in model.settings.people}
    for player in filter(is_person, players):
        earlier = people.pop(player.key, Person(player))
        people[player.key] = Person(player, earlier.games + games)
    return _with_people(model, list(people.values())[-_MOST_PEOPLE:])


def keep_options(model: Model, player: Player) -> Model:
    """Only for someone on the list: a forgotten name stays forgotten."""
    return _replaced(model, player, player) if is_person(player) else model


def rename(model: Model, old: Player, new: Player, at_table: bool) -> Model:
    """The records go with the name. If the new one is on the list too, the two become one person."""
    if is_person(old):
        model = _note(model, NameChange(old.name, new.name, at_table=at_table))
    if not (is_person(old) and saved_as(model, old.name)):
        return remember(model, [new])
    return _with_lineup_followed(_replaced(model, old, new))


def undo(model: Model, action: SetPlayer, old: Player) -> Model:
    """Reverses what came with giving `old`'s seat to the action's player."""
    new = action.player
    if not isinstance(action, Rename):
        return keep_options(model, old) if old.key == new.key else model
    if not is_person(old):
        return _without(model, new)
    change, changes = NameChange(old.name, new.name, at_table=True), list(model.settings.name_changes)
    if places := [index for index, other in enumerate(changes) if other == change]:
        del changes[places[-1]]
    return _replaced(model.choose("name_changes", tuple(changes)), new, old)


def forget(model: Model, player: Player, with_records: bool) -> Model:
    return _with_lineup_followed(_note(_without(model, player), NameChange(player.name, None, with_records)))


def line_up(model: Model, players: Iterable[Player]) -> tuple[Player, ...]:
    """An earlier game's players for the next: under their names of today, and without those who are forgotten."""
    followed = (_followed(model, player) if is_person(player) else player for player in players)
    return tuple({player.key: player for player in followed if player}.values()) or numbered(2)


def _followed(model: Model, player: Player) -> Player | None:
    if saved := saved_as(model, player.name):
        return replace(player, name=saved.name)
    changes = model.settings.name_changes
    places = [index for index, change in enumerate(changes) if change.old.casefold() == player.key]
    if not places:
        return player
    name = name_after(changes[places[-1] :], player.name)
    return saved_as(model, name) if name else None


def _with_lineup_followed(model: Model) -> Model:
    return replace(model, lineup=line_up(model, model.lineup))


def _note(model: Model, change: NameChange) -> Model:
    return model.choose("name_changes", (*model.settings.name_changes, change))


def _replaced(model: Model, old: Player, new: Player) -> Model:
    people: dict[str, Person] = {}
    for person in model.settings.people:
        player = new if person.player.key == old.key else person.player
        people[player.key] = Person(player, person.games + people.get(player.key, Person(player)).games)
    return _with_people(model, people.values())


def _without(model: Model, player: Player) -> Model:
    return _with_people(model, (person for person in model.settings.people if person.player.key != player.key))


def _with_people(model: Model, people: Iterable[Person]) -> Model:
    ranked = tuple(sorted(people, key=lambda person: -person.games))
    return model if ranked == model.settings.people else model.choose("people", ranked)
