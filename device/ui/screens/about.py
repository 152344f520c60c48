"""What a builder would ask over the telephone: the version, the address, and what is wrong."""

from collections.abc import Sequence

from device.state.messages import Examine
from device.ui.content import Row
from device.ui.model import Model
from device.ui.screens.menu import Reading, Section
from farkle import __version__
from farkle.words import _

# Translators: the doctor's findings, to be read out over the telephone. Each has a line of 18 letters.
_LOW_POWER, _NOT_SAVING = _("Weak power supply"), _("Games not saved")
_FAILED = {"config": _("Config error"), "saved games": _("Saves need repair"), "disk": _("Saves won't last")}
_WARNED = {
    "saved games": _("Some saves damaged"),
    "crashes": _("It has crashed"),
    "power": _LOW_POWER,
    "i2c speed": _("Panel is slow"),
    "service": _("No automatic start"),
}


def open_about(model: Model) -> Model:
    return model.with_machine(checkup=None).open(About()).emit(Examine())


class About(Reading):
    name = "about"

    def sections(self, model: Model) -> Sequence[Section]:
        rows: list[Row] = [(_("Version"), __version__)]
        if model.machine.checkup is None:
            return [Section(_("About"), [*rows, (_("Checking…"), "")])]
        lines = [model.machine.checkup.address or _("No network"), *(troubles(model) or [_("All is well")])]
        return [Section(_("About"), [*rows, *((line, "") for line in lines)])]


def troubles(model: Model) -> list[str]:
    """The console adds what it has seen for itself since it was switched on."""
    assert model.machine.checkup
    found = [words for check, words in _FAILED.items() if check in model.machine.checkup.failed]
    found += [words for check, words in _WARNED.items() if check in model.machine.checkup.warned]
    found += [_LOW_POWER] if model.machine.low_power_until_ms else []
    found += [] if model.machine.saving else [_NOT_SAVING]
    found += [_("A button is stuck")] if model.pacing.stuck else []
    return list(dict.fromkeys(found))
