"""Rules that can be played, and the presets. `farkle.sheet` defines each rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from farkle.playable import check_playable
from farkle.sheet import Alike, RuleSheet


@dataclass(frozen=True, kw_only=True)
class Rules(RuleSheet):
    """A complete rule set. The defaults are `classic`; 0 turns a combination off."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_playable(self)

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules equal, if there is one."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "simple": Rules(
            final_round=False, opening=0, three_ones=1000, kinds=Alike.NONE,
            straight=0, three_pairs=0, four_and_pair=0, two_triples=0,
        ),
        "ten-thousand": Rules(
            opening=1000, piggyback=True, three_ones=1000, kinds=Alike.DOUBLE,
            three_pairs=750, four_and_pair=0, two_triples=0,
        ),
        "zilch": Rules(
            opening=0, turn_minimum=300, three_farkles=500, three_ones=1000, kinds=Alike.DOUBLE,
            two_triples=0, no_score=500,
        ),
        "facebook": Rules(
            final_round=False, opening=0, turn_minimum=300, three_farkles=500, three_ones=1000, kinds=Alike.ADD,
            three_pairs=750, four_and_pair=0, two_triples=0,
        ),
        "tavern": Rules(
            target=4000, final_round=False, opening=0, three_ones=1000, kinds=Alike.DOUBLE,
            low_straight=500, high_straight=750, three_pairs=0, four_and_pair=0, two_triples=0,
        ),
    }
)  # fmt: skip
CLASSIC = PRESETS["classic"]
