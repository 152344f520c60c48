"""`@frozen` against the standard library's frozen dataclass."""

import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, replace

import pytest

from farkle import Finish, HotDice, Piggyback, RealBank, RealRoll, Roll, Won
from farkle.frozen import frozen


@pytest.mark.parametrize("decorate", [frozen, dataclass(frozen=True)])
def test_both_behave_alike(decorate):
    @decorate
    class Pair:
        left: int
        right: str = "x"

    class Twin(Pair):
        pass

    assert len({Pair(1), Pair(1, "x"), Pair(2), Pair(1, "y"), Twin(1)}) == 4
    assert (Pair(1) == Pair(1), Pair(1) == Twin(1), Pair(1) == (1, "x")) == (True, False, False)
    assert repr(Twin(1)) == f"{Twin.__qualname__}(left=1, right='x')"
    assert asdict(replace(Pair(1), right="y")) == {"left": 1, "right": "y"}
    with pytest.raises(FrozenInstanceError):
        Pair(1).left = 2


def test_actions_and_events_of_one_shape_stay_apart():
    values = [RealRoll((1,)), RealBank((1,)), Roll((1,)), Piggyback(), Finish(), HotDice(0), Won(0)]
    assert len(set(values)) == len(values)
    assert pickle.loads(pickle.dumps(values)) == values
    assert repr(values[3:6]) == "[Piggyback(), Finish(), HotDice(seat=0)]"
