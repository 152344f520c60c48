"""Whether the console's dice are fair, for people and for computers."""

from collections.abc import Iterator, Sequence

from device.state.book import Lookup
from device.ui.content import Row, Words, drawn
from device.ui.model import Model
from device.ui.screens.menu import Reading, Section
from device.ui.table.this_turn import percent
from farkle.fairness import Thrown
from farkle.words import _, pgettext


class FairDice(Reading):
    name = "fair dice"
    is_of_the_game = True

    def lookup(self) -> Lookup:
        return Lookup("dice")

    def sections(self, model: Model) -> Sequence[Section]:
        people, computers = self.found(model) or (Thrown(), Thrown())
        theirs: Words = _("Computers' dice"), _("Computers")
        return [
            Section((_("People's dice"), _("People")), list(_rows(people))),
            Section(theirs, list(_rows(computers))),
        ]


def _rows(thrown: Thrown) -> Iterator[Row]:
    yield thrown.verdict.value, ""
    yield _("Dice thrown"), str(sum(thrown.faces))
    if thrown.throws:
        # Translators: The share of throws that were farkles, and under it the share that fair dice would give.
        yield pgettext("fair dice", "Farkles"), percent(thrown.farkles / thrown.throws)
        yield pgettext("fair dice", "Expected"), percent(thrown.expected_farkles / thrown.throws)
    if any(thrown.faces):
        counts = [f"{drawn([face])} {count}" for face, count in enumerate(thrown.faces, 1)]
        yield from zip(counts[:3], counts[3:], strict=True)
