"""Tidying the saved names: forgetting one, correcting one, and merging two spellings of one person."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from device.buttons import FIVE, SIX
from device.settings import Rename
from device.ui import moves, people
from device.ui.content import Words
from device.ui.model import Model
from device.ui.screens.menu import Choice, Item, Menu, ask, opens
from device.ui.screens.spelling import Spelling
from farkle import Player, SetPlayer
from farkle.words import _


class Forget(Menu):
    name = "forget"

    def title(self, model: Model) -> str:
        return _("Forget")

    def items(self, model: Model) -> Sequence[Item]:
        return [Item(player.name, partial(_ask_to_forget, player)) for player in people.saved_players(model)]


def _ask_to_forget(player: Player, model: Model) -> Model:
    def forget(with_records: bool, model: Model) -> Model:
        return people.forget(model, player, with_records).close()

    # Translators: the second answer forgets the name, and also deletes that person's wins and other figures.
    answers = {SIX: Item(_("Yes, forget"), partial(forget, False)), FIVE: Item(_("Records too"), partial(forget, True))}
    return ask(model, _("Forget name?"), player.name, answers)


class Correct(Menu):
    name = "correct"

    def title(self, model: Model) -> Words:
        return _("Which name?"), _("Names")

    def items(self, model: Model) -> Sequence[Item]:
        return [Item(player.name, partial(_offer_corrections, player)) for player in people.saved_players(model)]


def _offer_corrections(player: Player, model: Model) -> Model:
    items = [Item(_("Change spelling"), opens(Spelling(partial(_respell, player), player.name)))]
    others = [other for other in people.saved_players(model) if other != player and not _clashes(model, player, other)]
    if merges := tuple(Item(other.name, partial(_merge_from_list, player, other)) for other in others):
        # Translators: leads to a list of the other names, to say that two are one person.
        items.append(Item(_("Same person as"), opens(Choice((_("Same person as"), _("Same as")), merges))))
    return model.open(Choice(player.name, tuple(items)))


def _respell(old: Player, model: Model, spelled: Player) -> Model:
    other = people.saved_as(model, spelled.name)
    if spelled.name == old.name:
        return model.close()
    if not people.is_person(spelled) or _clashes(model, old, spelled):
        return model.refuse(_("Name taken"), spelled.name)
    if other and other.key != old.key:
        return _ask_to_merge(old, other, model)
    return _corrected(old, replace(old, name=spelled.name), model)


def _merge_from_list(old: Player, new: Player, model: Model) -> Model:
    return _ask_to_merge(old, new, model.close())


def _ask_to_merge(old: Player, new: Player, model: Model) -> Model:
    detail = _("{old} = {new}", old=old.name, new=new.name)
    return ask(model, _("One person?"), detail, {SIX: Item(_("Yes, merge"), partial(_corrected, old, new))})


def _corrected(old: Player, new: Player, model: Model) -> Model:
    """Someone who is in the running game gets the name there too."""
    index = _seat_of(model, old)
    if index is not None:
        is_merge = old.key != new.key and people.saved_as(model, new.name)
        seated = replace(model.game.seats[index].player, name=new.name)
        model = moves.play(model, SetPlayer(index, seated) if is_merge else Rename(index, seated))
    model = people.rename(model, old, new, at_table=index is not None)
    return model.close().tell(new.name, _("Keeps the records of {name}", name=old.name))


def _clashes(model: Model, old: Player, new: Player) -> bool:
    """Whether the running game would have one name in two seats."""
    if new.key == old.key or _seat_of(model, old) is None:
        return False
    return any(seat.player.key == new.key for seat in model.game.seats)


def _seat_of(model: Model, person: Player) -> int | None:
    for index in model.game.present if model.playing else ():
        seated = model.game.seats[index].player
        if seated.key == person.key and people.is_person(seated):
            return index
    return None
