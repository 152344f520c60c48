"""Tidying the saved names: forgetting one, correcting one, and merging two spellings of one person."""

from collections.abc import Sequence
from functools import partial

from device.state.buttons import FOUR, ONE, SIX
from device.state.people import is_person
from device.ui.actions import people
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screens.menu import Choice, Item, Menu, ask, opens
from device.ui.screens.spelling import Spelling
from farkle import Player
from farkle.words import _


class Forget(Menu):
    name = "forget"

    def title(self, model: Model) -> str:
        return _("Forget")

    def items(self, model: Model) -> Sequence[Item]:
        return [Item(player.name, partial(_ask_to_forget, player)) for player in people.saved_players(model)]


def _ask_to_forget(player: Player, model: Model) -> Model:
    def forget(with_records: bool, model: Model) -> Model:
        return people.forget(model, _id(player), with_records).close()

    def ask_to_delete(model: Model) -> Model:
        # Translators: a person's wins and other figures.
        return ask(model, _("Delete records?"), player.name, {ONE: Item(_("Yes, delete"), partial(forget, True))})

    # Deleting takes 4 and then 1, so that no button does it by being pressed twice. In the list before, 5 is More.
    answers = {SIX: Item(_("Yes, forget"), partial(forget, False)), FOUR: Item(_("Delete records"), ask_to_delete)}
    return ask(model, _("Forget name?"), player.name, answers)


class Correct(Menu):
    name = "correct"

    def title(self, model: Model) -> Words:
        return _("Which name?"), _("Names")

    def items(self, model: Model) -> Sequence[Item]:
        return [Item(player.name, partial(_offer_corrections, player)) for player in people.saved_players(model)]


def _offer_corrections(player: Player, model: Model) -> Model:
    items = [Item(_("Change spelling"), opens(Spelling(partial(_respell, player), player.name)))]
    others = [
        other
        for other in people.saved_players(model)
        if other != player and not people.clashes(model, _id(player), other)
    ]
    if merges := tuple(Item(other.name, partial(_merge_from_list, player, other)) for other in others):
        # Translators: leads to a list of the other names, to say that two are one person.
        items.append(Item(_("Same person as"), opens(Choice((_("Same person as"), _("Same as")), merges))))
    return model.open(Choice(player.name, tuple(items)))


def _respell(old: Player, model: Model, spelled: Player) -> Model:
    other = people.saved_as(model, spelled.name)
    if spelled.name == old.name:
        return model.close()
    if not is_person(spelled) or people.clashes(model, _id(old), other or spelled):
        return model.refuse(_("Name taken"), spelled.name)
    if other and other.key != old.key:
        return _ask_to_merge(old, other, model)
    return corrected(people.rename(model, _id(old), spelled.name).close(), old, spelled)


def _merge_from_list(old: Player, new: Player, model: Model) -> Model:
    return _ask_to_merge(old, new, model.close())


def _ask_to_merge(old: Player, new: Player, model: Model) -> Model:
    def merge(model: Model) -> Model:
        return corrected(people.merge(model, _id(old), _id(new)).close(), old, new)

    detail = _("{old} becomes {new}", old=old.name, new=new.name), _("Keep {name}", name=new.name)
    return ask(model, _("One person?"), detail, {SIX: Item(_("Yes, merge"), merge)})


def corrected(model: Model, old: Player, new: Player) -> Model:
    return model.tell(new.name, _("Keeps the records of {name}", name=old.name))


def _id(saved: Player) -> int:
    assert saved.person is not None
    return saved.person
