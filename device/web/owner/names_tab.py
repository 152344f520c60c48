"""The Names tab: renaming, merging and forgetting people."""

from typing import Any

from device.state.messages import Request
from device.state.people import look_alikes
from device.ui.actions import people
from device.ui.model import Model
from device.ui.table import book_words
from device.web.owner.forms import Refused, Sent, Tab, stamp, why
from farkle import NotAllowed, Player, PlayerError
from farkle.words import _

FOR_GOOD = _("This cannot be undone, so the console will ask too.")


def view(model: Model, sent: Sent) -> dict[str, Any]:
    games = {record.person: record.games for record in model.records.players}
    return {
        "people": [
            {"who": _who(model, each), "name": each.name, "games": book_words.games(games.get(each.person, 0))}
            for each in sorted(people.saved_players(model), key=lambda each: each.key)
        ],
        "look_alikes": [
            {"who": _who(model, old), "into": _who(model, new), "label": _("Merge two {name}", name=new.name)}
            for old, new in look_alikes(model.people)
        ],
    }


def _who(model: Model, player: Player) -> str:
    return stamp(model, player.person, player.name)


def _saved(model: Model, sent: Sent, key: str = "who") -> tuple[int, str]:
    """The id and the name of the person whom the phone showed."""
    for player in people.saved_players(model):
        if player.person and sent.text(key) == _who(model, player):
            return player.person, player.name
    raise Refused(_("That name has changed or gone, so nothing was done") if sent.text(key) else _("Which name?"), key)


def _rename(model: Model, sent: Sent) -> Model:
    person, name = _saved(model, sent)
    try:
        new = Player(sent.text("name"))
        return people.corrected(people.rename(model, person, new.name), Player(name), new)
    except (NotAllowed, PlayerError) as error:
        raise Refused(why(error), "name") from None


def _merge(model: Model, sent: Sent) -> Request:
    def merge(model: Model) -> Model:
        (person, old), (into, new) = _saved(model, sent), _saved(model, sent, "into")
        if people.clashes(model, person, model.people[into].player):
            raise Refused(_("Two who are playing are not one"), "into")
        return people.corrected(people.merge(model, person, into), Player(old), Player(new))

    merge(model)  # any refusal comes before the questions
    names = {"old": _saved(model, sent)[1], "new": _saved(model, sent, "into")[1]}
    sent.confirm(
        _("Are {old} and {new} one person?", **names),
        _("All the games of {old} will count for {new}, and the name {old} will go.", **names),
        FOR_GOOD,
        answer=_("Yes, merge"),
    )
    detail = _("{old} becomes {new}", **names), _("{old} → {new}", **names)
    return Request(None, _("One person?"), detail, _("Yes, merge"), merge)


def _forget(model: Model, sent: Sent) -> Model:
    person, name = _saved(model, sent)
    sent.confirm(
        _("Forget {name}?", name=name),
        _("The name leaves the list. The records stay, and return if {name} plays again.", name=name),
        answer=_("Yes, forget"),
    )
    return people.forget(model, person).tell(name, _("Is forgotten"))


def _delete(model: Model, sent: Sent) -> Request:
    def delete(model: Model) -> Model:
        return people.forget(model, _saved(model, sent)[0], with_records=True).tell(name, _("Records deleted"))

    _person, name = _saved(model, sent)
    sent.confirm(
        _("Delete the records of {name}?", name=name),
        _("The name {name} will go from the list, the tables and every past game.", name=name),
        FOR_GOOD,
        answer=_("Yes, delete"),
    )
    return Request(None, _("Delete records?"), name, _("Yes, delete"), delete)


TAB = Tab(
    _("Names"),
    view,
    {"rename": _rename, "merge": _merge, "forget": _forget, "delete": _delete},
    {
        "saved": _("Saved names"),
        "nobody": _("Nobody yet"),
        "new_name": _("New name"),
        "rename": _("Rename"),
        "same_as": _("Same person as"),
        "merge": _("Merge"),
        "forget": _("Forget"),
        "delete": _("Delete records"),
    },
)
