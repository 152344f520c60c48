"""The Setup menu."""

from collections.abc import Sequence
from functools import partial

from device.locale import ENGLISH
from device.state.messages import StartAfresh
from device.ui.actions import people
from device.ui.model import Model
from device.ui.preferences import PREFERENCES, on_or_off
from device.ui.screens.about import open_about
from device.ui.screens.address import show_scoreboard
from device.ui.screens.menu import Act, Item, Menu, confirms, opens
from device.ui.screens.phones import Phones
from device.ui.screens.saved_names import Correct, Forget
from device.ui.screens.self_test import start_self_test
from device.ui.screens.wifi import open_wifi
from device.ui.show.moments import SHORT_BANK
from farkle.words import _

_LANGUAGE = PREFERENCES["language"]


class Setup(Menu):
    name = "setup"

    def title(self, model: Model) -> str:
        return _("Setup")

    def items(self, model: Model) -> Sequence[Item]:
        settings, has_names = model.settings, bool(people.saved_players(model))

        def item(name: str, act: Act | None = None) -> Item:
            preference, value = PREFERENCES[name], getattr(settings, name)
            return Item(preference.label, act or (lambda model: model.choose(name, not value)), preference.shown(value))

        return [
            Item(_("Self-test"), start_self_test),
            item("scoreboard", None if settings.scoreboard else show_scoreboard),
            *([item("sound", _toggle_sound)] if model.wiring.buzzer else []),
            *([Item(_("Forget a name"), opens(Forget()))] if has_names else []),
            item("brightness", _step_brightness),
            item("sleep_minutes", _step_sleep),
            item("large_print", _toggle_large_print),
            Item(_LANGUAGE.label, opens(Languages()), _for_a_stranger(settings.language), to_languages=True),
            item("quick_computers"),
            *([Item(_("Correct a name"), opens(Correct()))] if has_names else []),
            Item(_("Wi-Fi"), open_wifi),
            Item(_("Phones"), opens(Phones())),
            *map(item, ("numerals", "effects", "child_lock", "flipped")),
            Item(_("About"), open_about),
            Item(_("Start afresh"), _ask_to_start_afresh),
        ]

    def extra(self, model: Model) -> Item | None:
        # Translators: the scoreboard's web address.
        return Item(_("Address"), show_scoreboard) if model.settings.scoreboard else None


class Languages(Menu):
    name = "language"

    def title(self, model: Model) -> str:
        return _("Language")

    def items(self, model: Model) -> Sequence[Item]:
        return [
            Item(
                _LANGUAGE.shown(code),
                partial(self._choose, code),
                _("in use") if code == model.settings.language else "",
            )
            for code in _LANGUAGE.values()
        ]

    def _choose(self, code: str, model: Model) -> Model:
        return model.choose("language", code).close()


def _for_a_stranger(language: str) -> str:
    """Beside the label stays one word of English, for someone who cannot read the rest."""
    return _LANGUAGE.shown(language) if language == ENGLISH else "Language"


def _step_brightness(model: Model) -> Model:
    dimmer = (percent for percent in PREFERENCES["brightness"].values() if percent < model.settings.brightness)
    return model.choose("brightness", next(dimmer, 100))


def _step_sleep(model: Model) -> Model:
    """Each longer wait, then never, and round again."""
    longer = (minutes for minutes in PREFERENCES["sleep_minutes"].values() if minutes > model.settings.sleep_minutes)
    return model.choose("sleep_minutes", next(longer, 0))


def _toggle_large_print(model: Model) -> Model:
    """It leaves Setup, whose items change their numbers: a second press there would change something else."""
    large = not model.settings.large_print
    return model.choose("large_print", large).close().tell(_("Large print"), on_or_off(large))


def _ask_to_start_afresh(model: Model) -> Model:
    detail = _("Games, names and choices go aside"), _("All is set aside")
    return confirms(_("Start afresh?"), detail, _("Yes, do it"), lambda model: model.emit(StartAfresh()))(model)


def _toggle_sound(model: Model) -> Model:
    return model.choose("sound", not model.settings.sound).cue(SHORT_BANK)
