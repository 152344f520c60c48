"""The tree of menus, found by choosing every item."""

from contextlib import suppress

from device.ui import outputs
from device.ui.content import wordings
from device.ui.screens.main_menu import MainMenu
from device.ui.screens.menu import Menu
from farkle import Refusal, RulesError


def walk(model, path=()):
    """Each path of labels with the model that it leads to, starting from the main menu."""
    model = model if path else model.open(MainMenu())
    yield path, model
    menu = outputs.screen(model)
    for item in menu.items(model) if isinstance(menu, Menu) and len(model.screens) > len(path) else ():
        after = model
        with suppress(Refusal, RulesError):
            after = item.act(model)
        yield from walk(after, (*path, wordings(item.label)[0]))
