"""A person: one identity, which seats and results refer to by id, whatever the name becomes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from farkle import Player, SetPlayer
from farkle.players import likeness


class PersonStatus(StrEnum):
    LISTED = "listed"
    FORGOTTEN = "forgotten"
    DELETED = "records deleted"


@dataclass(frozen=True)
class Person:
    player: Player
    """The id, the name and the options last used."""
    games: int = 0
    """How often seated since coming on to the list."""
    seen: int = 0
    """Higher for whoever was seated later. It orders people with equal games."""
    status: PersonStatus = PersonStatus.LISTED
    same_as: int | None = None
    """Who this person was merged into."""

    @property
    def id(self) -> int:
        assert self.player.person is not None
        return self.player.person

    @property
    def is_listed(self) -> bool:
        return self.status is PersonStatus.LISTED and self.same_as is None


People = Mapping[int, Person]
"""By id. Nobody is ever taken out."""


class Rename(SetPlayer):
    """The same person under a name that is new to the list. A plain SetPlayer may give the seat to someone else."""


def is_person(player: Player) -> bool:
    """Someone whose name is worth saving."""
    return not (player.kind.is_computer or player.is_unnamed)


def with_id(people: People, person_id: int | None) -> Person | None:
    """Follows merges. Damage may have left an id with no row, or a circle."""
    for _ in people:
        person = None if person_id is None else people.get(person_id)
        if person is None or person.same_as not in people:
            return person
        person_id = person.same_as
    return None


def named(people: People, name: str) -> Person | None:
    """Whoever is listed under a name, or else the last to be seen of those who were forgotten under it.

    An earlier version may have stored two people whose names only look alike. Each is found by their own spelling.
    """
    namesakes = [
        person
        for person in people.values()
        if likeness(person.player.name) == likeness(name)
        and person.same_as is None
        and person.status is not PersonStatus.DELETED
    ]
    return max(namesakes, key=lambda one: (one.is_listed, one.player.key == name.casefold(), one.seen), default=None)


def look_alikes(people: People) -> list[tuple[Player, Player]]:
    """Pairs of listed people whom a reader would take for one. The more frequent of each comes second."""
    first: dict[str, Player] = {}
    pairs = ((each.player, first.setdefault(likeness(each.player.name), each.player)) for each in listed(people))
    return [(player, other) for player, other in pairs if player is not other]


def alias(person_id: int) -> str:
    """What stands in the games for someone whose records are deleted."""
    return f"({person_id % 10**9})"


def today(people: People, player: Player) -> Player:
    """Under the name that the person goes by now."""
    person = with_id(people, player.person)
    return replace(player, name=person.player.name) if person else player


def games_by_id(people: People) -> dict[int, int]:
    """Each person's games, with those of everyone who was merged into them."""
    games = dict.fromkeys(people, 0)
    for person in people.values():
        games[(with_id(people, person.id) or person).id] += person.games
    return games


def listed(people: People) -> list[Person]:
    """The most frequent first."""
    games = games_by_id(people)
    return sorted((each for each in people.values() if each.is_listed), key=lambda each: (-games[each.id], each.seen))
