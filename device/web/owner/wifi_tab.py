"""The Wi-Fi tab."""

from typing import Any

from device.ui.actions import wifi
from device.ui.model import Model
from device.web.owner.forms import Sent, Tab
from farkle.words import _


def view(model: Model, sent: Sent) -> dict[str, Any]:
    return {"network": wifi.network(model.wifi)}


TAB = Tab(_("Wi-Fi"), view, {"look": lambda model, sent: wifi.look(model)}, {})
