"""Remembering, renaming, merging and forgetting people."""

from collections.abc import Iterable
from dataclasses import replace

from device.state.messages import SavePeople
from device.state.people import (
    Person,
    PersonStatus,
    Rename,
    alias,
    games_by_id,
    is_person,
    listed,
    named,
    today,
    with_id,
)
from device.ui.actions import moves
from device.ui.model import Model
from farkle import NotAllowed, Player, SetPlayer
from farkle.game import Seated
from farkle.players import unnamed
from farkle.words import _


def numbered(count: int) -> tuple[Player, ...]:
    return tuple(Player(unnamed(number)) for number in range(1, count + 1))


def saved_players(model: Model) -> list[Player]:
    return [person.player for person in listed(model.people)]


def saved_as(model: Model, name: str) -> Player | None:
    person = named(model.people, name)
    return person.player if person and person.is_listed else None


def remember(model: Model, players: Iterable[Player], games: int = 0) -> tuple[Model, tuple[Player, ...]]:
    """Lists these players with their options, and gives them back with their ids. A forgotten name comes back."""
    known = []
    for player in players:
        if is_person(player):
            model, person = _on_the_list(model, player)
            model = _saved(model, replace(person, games=person.games + games, seen=_next_seen(model)))
            player = replace(person.player, team=player.team)
        known.append(player)
    return model, tuple(known)


def with_configured(model: Model, players: Iterable[Player]) -> Model:
    """The config's players are the line-up. Those who are on the list already keep their places in it."""
    lineup = []
    for player in players:
        if is_person(player):
            model, person = _on_the_list(model, player)
            player = person.player
        lineup.append(player)
    return replace(model, lineup=tuple(lineup) or numbered(2))


def line_up(model: Model, players: Iterable[Player]) -> tuple[Player, ...]:
    """An earlier game's players for the next: under their names of today, and without those who are forgotten."""
    followed = {}
    for player in players:
        if person := with_id(model.people, player.person):
            if not person.is_listed:
                continue
            is_merged = person.id != player.person
            player = replace(person.player, team=player.team) if is_merged else today(model.people, player)
        followed[player.key] = player
    return tuple(followed.values()) or numbered(2)


def keep_options(model: Model, player: Player) -> Model:
    """A seat's options are its person's from now on."""
    person = with_id(model.people, player.person)
    if person is None:
        return model
    return _saved(model, replace(person, player=replace(player, name=person.player.name, person=person.id, team=0)))


def rename(model: Model, person_id: int, name: str) -> Model:
    """The records follow, and so does a seat in the running game. A forgotten namesake stays another person."""
    person = _person(model, person_id)
    renamed = replace(person.player, name=name)
    other = saved_as(model, renamed.name)
    if not is_person(renamed) or (other and other.person != person.id):
        raise NotAllowed(_("the name {name} is taken", name=renamed.name))
    if at := _seat_of(model, person):
        model = moves.play(model, Rename(at.seat, replace(at.player, name=renamed.name), at.member))
    return _with_lineup_followed(_saved(model, replace(person, player=renamed, status=PersonStatus.LISTED)))


def merge(model: Model, person_id: int, into_id: int) -> Model:
    """The second person's spelling and options stay, with the records of both."""
    person, into = _person(model, person_id), _person(model, into_id)
    if person.id == into.id or not into.is_listed or clashes(model, person.id, into.player):
        raise NotAllowed(_("the name {name} is taken", name=into.player.name))
    if at := _seat_of(model, person):
        seated = replace(at.player, name=into.player.name, person=into.id)
        model = moves.play(model, SetPlayer(at.seat, seated, at.member))
    # With more games than either had, they go last among their new equals. Otherwise they keep the higher place.
    games = games_by_id(model.people)
    higher = min(person, into, key=lambda each: (-games[each.id], each.seen))
    seen = _next_seen(model) if games[person.id] and games[into.id] else higher.seen
    return _with_lineup_followed(_saved(model, replace(person, same_as=into.id), replace(into, seen=seen)))


def forget(model: Model, person_id: int, with_records: bool = False) -> Model:
    """Someone who is in the running game plays it out."""
    person = _person(model, person_id)
    if not with_records:
        return _with_lineup_followed(_saved(model, replace(person, status=PersonStatus.FORGOTTEN)))
    spellings = [each for each in model.people.values() if with_id(model.people, each.id) is person]
    nameless = (replace(each, player=Player(alias(each.id), person=each.id)) for each in spellings)
    return _with_lineup_followed(_saved(model, *(replace(each, status=PersonStatus.DELETED) for each in nameless)))


def corrected(model: Model, old: Player, new: Player) -> Model:
    return model.tell(new.name, _("Keeps the records of {name}", name=old.name))


def clashes(model: Model, person_id: int, new: Player) -> bool:
    """Whether the running game would have one name or one person in two seats, if this person became `new`."""
    if not (own := _seat_of(model, _person(model, person_id))):
        return False
    others = [member.player for seat in model.game.seats for member in seat.members if member.player is not own.player]
    return any(other.key == new.key or other.is_same_as(new) for other in others)


def would_take_records(model: Model, old: Player, new: Player) -> bool:
    """Whether giving a seat this name would put someone's finished games under quite another name."""
    has_games = any(each.games for each in model.records.players if old.person and each.person == old.person)
    return has_games and is_person(new) and new.key != old.key and not saved_as(model, new.name)


def name_seat(model: Model, at: Seated, name: str) -> Model:
    """A saved name gives the seat to that person. A new one is a new name for whoever sits there."""
    index, member, old, _presence = at
    person, renamed = with_id(model.people, old.person), replace(old, name=name, person=None)
    if renamed.name == old.name:
        return model
    if not is_person(renamed):
        return moves.play(model, SetPlayer(index, renamed, member))
    saved = saved_as(model, renamed.name)
    if saved and not (person and person.id == saved.person):
        return moves.play(model, SetPlayer(index, saved, member))
    if person and person.status is not PersonStatus.DELETED:
        return rename(model, person.id, name)
    model, (newcomer,) = remember(model, [renamed])
    return moves.play(model, Rename(index, newcomer, member))


def undo(model: Model) -> Model:
    """Takes back the game's last action, with whatever it did to a person."""
    action, model = model.game_history.steps[-1].action, moves.undo(model)
    if not isinstance(action, SetPlayer):
        return model
    old, new = model.game.seats[action.seat].members[action.member].player, action.player
    person = with_id(model.people, new.person)
    if person is None or person.status is PersonStatus.DELETED:
        return model
    if old.person == new.person and isinstance(action, Rename):
        # If someone else has taken the old name since, only the seat has it back.
        if person.id == new.person and not _is_anothers(model, person.id, old.name):
            model = _saved(model, replace(person, player=replace(person.player, name=old.name)))
    elif old.person == new.person:
        model = keep_options(model, old)
    elif isinstance(action, Rename):
        model = forget(model, person.id)
    elif old.person and (merged := model.people.get(old.person)) and merged.same_as == new.person:
        is_taken = person.is_listed and _is_anothers(model, merged.id, merged.player.name)
        status = PersonStatus.FORGOTTEN if is_taken else person.status
        model = _saved(model, replace(merged, same_as=None, status=status))
    return _with_lineup_followed(model)


def _person(model: Model, person_id: int) -> Person:
    person = with_id(model.people, person_id)
    if person is None or person.status is PersonStatus.DELETED:
        raise NotAllowed(_("that name is no longer saved"))
    return person


def _on_the_list(model: Model, player: Player) -> tuple[Model, Person]:
    """Finds a player by id or else by name, or makes a new person."""
    person = with_id(model.people, player.person)
    if person and person.is_listed:
        player = replace(player, name=person.player.name)
    else:
        person = named(model.people, player.name)
        if person and person.is_listed:  # a bare name, from a flag or the config, does not take a head start away
            player = replace(player, head_start=player.head_start or person.player.head_start)
    if person is None:
        person = Person(replace(player, person=model.free_person_id), seen=_next_seen(model))
        model = replace(model, free_person_id=person.id + 1)
    elif not person.is_listed:  # whoever comes back starts at the foot of the list
        merged = [each for each in model.people.values() if with_id(model.people, each.id) is person]
        model = _saved(model, *(replace(each, games=0) for each in merged))
        person = Person(person.player, seen=_next_seen(model))
    person = replace(person, player=replace(player, person=person.id, team=0))
    return _saved(model, person), person


def _seat_of(model: Model, person: Person) -> Seated | None:
    seated = model.game.players if model.playing else ()
    return next((each for each in seated if with_id(model.people, each.player.person) is person), None)


def _is_anothers(model: Model, person_id: int, name: str) -> bool:
    other = saved_as(model, name)
    return other is not None and other.person != person_id


def _next_seen(model: Model) -> int:
    return max((person.seen for person in model.people.values()), default=0) + 1


def _with_lineup_followed(model: Model) -> Model:
    return replace(model, lineup=line_up(model, model.lineup))


def _saved(model: Model, *people: Person) -> Model:
    changed = {person.id: person for person in people if person != model.people.get(person.id)}
    if not changed:
        return model
    return replace(model, people={**model.people, **changed}).emit(SavePeople(tuple(changed.values())))
