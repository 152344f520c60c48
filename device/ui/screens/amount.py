"""Setting a number of points with the die buttons."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from device.state.buttons import BUTTONS, DIE_BUTTONS
from device.ui.content import BACK, Content, Editor, Header
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from farkle.keys import POINT_STEPS
from farkle.words import _


def both_ways(sizes: tuple[int, int, int]) -> tuple[int, ...]:
    """The left three buttons take away, and the right three add."""
    return *(-size for size in reversed(sizes)), *sizes


@dataclass(frozen=True)
class Amount(Screen):
    """Each button changes it by the amount that is written above it."""

    name = "points"
    repeats = DIE_BUTTONS
    heading: str
    value: int
    allowed: range
    save: Callable[[Model, int], Model]
    steps: tuple[int, ...] = both_ways(POINT_STEPS)
    zero: str = "0"
    """What 0 is called."""

    def die(self, model: Model, index: int) -> Model:
        value = min(max(self.value + self.steps[index], self.allowed[0]), self.allowed[-1])
        return model.swap(replace(self, value=value))

    def roll(self, model: Model) -> Model:
        return self.save(model.close(), self.value)

    def lights(self, model: Model) -> Lights:
        return lit(BUTTONS)

    def content(self, model: Model) -> Content:
        value = str(self.value) if self.value else self.zero
        return Editor(Header(self.heading), value, (_("Roll=save"), BACK), self.steps)
