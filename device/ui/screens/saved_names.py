"""Tidying the saved names: renaming, merging and forgetting."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from device.state.buttons import SIX
from device.state.people import is_person, look_alikes
from device.ui.actions import people
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screen import Item
from device.ui.screens.menu import Choice, Menu, ask, confirms, opens
from device.ui.screens.spelling import Spelling
from farkle import Player
from farkle.words import _


class SavedNames(Menu):
    name = "saved names"

    def title(self, model: Model) -> Words:
        return _("Saved names") if people.saved_players(model) else _("Nobody yet")

    def items(self, model: Model) -> Sequence[Item]:
        merges = [
            Item(_("Merge two {name}", name=new.name), partial(_ask_to_merge, old, new))
            for old, new in look_alikes(model.people)
        ]
        return [*merges, *(Item(player.name, opens(SavedName(player))) for player in people.saved_players(model))]


@dataclass(frozen=True)
class SavedName(Menu):
    name = "saved name"

    who: Player

    def is_gone(self, model: Model) -> bool:
        return not any(
            each.person == self.who.person and each.name == self.who.name for each in people.saved_players(model)
        )

    def title(self, model: Model) -> Words:
        return self.who.name

    def items(self, model: Model) -> Sequence[Item]:
        who = self.who

        def forget(model: Model) -> Model:
            return people.forget(model, _id(who)).tell(who.name, _("Is forgotten"))

        def delete(model: Model) -> Model:
            return people.forget(model, _id(who), with_records=True).tell(who.name, _("Records deleted"))

        return [
            Item(_("Rename"), opens(Spelling(partial(_respell, who), who.name))),
            # Translators: leads to a list of the other names, to say that two are one person.
            Item(_("Same person as"), self._offer_merges),
            Item(_("Forget"), confirms(_("Forget name?"), who.name, _("Yes, forget"), forget)),
            # Translators: a person's wins and other figures.
            Item(_("Delete records"), confirms(_("Delete records?"), who.name, _("Yes, delete"), delete)),
        ]

    def _offer_merges(self, model: Model) -> Model:
        def item(other: Player) -> Item:
            return Item(other.name, lambda model: _ask_to_merge(self.who, other, model.close()))

        others = (each for each in people.saved_players(model) if each.person != self.who.person)
        if items := tuple(item(other) for other in others if not people.clashes(model, _id(self.who), other)):
            return model.open(Choice((_("Same person as"), _("Same as")), items))
        return model.refuse(_("Nobody else"), _("Two who are playing are not one"))


def _respell(old: Player, model: Model, spelled: Player) -> Model:
    other = people.saved_as(model, spelled.name)
    if spelled.name == old.name:
        return model
    if not is_person(spelled) or people.clashes(model, _id(old), other or spelled):
        return model.refuse(_("Name taken"), spelled.name)
    if other and other.person != old.person:
        return _ask_to_merge(old, other, model)
    return people.corrected(people.rename(model, _id(old), spelled.name), old, spelled)


def _ask_to_merge(old: Player, new: Player, model: Model) -> Model:
    def merge(model: Model) -> Model:
        return people.corrected(people.merge(model, _id(old), _id(new)), old, new)

    detail = _("{old} becomes {new}", old=old.name, new=new.name), _("Keep {name}", name=new.name)
    return ask(model, _("One person?"), detail, {SIX: Item(_("Yes, merge"), merge)})


def _id(saved: Player) -> int:
    assert saved.person is not None
    return saved.person
