"""Setting a number of points with the die buttons."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from device.state.buttons import BUTTONS, DIE_BUTTONS
from device.ui.content import BACK, Content, Editor, Header
from device.ui.model import Model
from device.ui.screen import Lights, Screen, lit
from farkle.words import _


@dataclass(frozen=True)
class Amount(Screen):
    """The left three buttons take away and the right three add, in the amounts written above them."""

    name = "points"
    repeats = DIE_BUTTONS
    heading: str
    value: int
    least: int
    most: int
    save: Callable[[Model, int], Model]
    sizes: tuple[int, int, int] = (50, 250, 1000)
    zero: str = "0"
    """What 0 is called."""

    @property
    def steps(self) -> tuple[int, ...]:
        return *(-size for size in reversed(self.sizes)), *self.sizes

    def die(self, model: Model, index: int) -> Model:
        return model.swap(replace(self, value=min(max(self.value + self.steps[index], self.least), self.most)))

    def roll(self, model: Model) -> Model:
        return self.save(model.close(), self.value)

    def lights(self, model: Model) -> Lights:
        return lit(BUTTONS)

    def content(self, model: Model) -> Content:
        value = str(self.value) if self.value else self.zero
        return Editor(Header(self.heading), value, (_("Roll=save"), BACK), self.steps)
