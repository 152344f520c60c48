"""The tunes suit the buzzer, and the library that drives it."""

from itertools import pairwise
from statistics import median

import pytest

from device.ui.show import moments

EVERY_MOMENT = [value for value in vars(moments).values() if isinstance(value, moments.Moment)]
EVERY_MOMENT += [calm for calm in moments.CALM.values() if calm not in EVERY_MOMENT]


def pitches(moment):
    return [hertz for hertz, _ms in moment.notes if hertz]


@pytest.mark.parametrize("moment", EVERY_MOMENT, ids=lambda moment: moment.name)
def test_a_tune_is_high_enough_for_a_piezo_and_within_what_lgpio_can_time(moment):
    assert median(pitches(moment)) >= 1000
    assert max(pitches(moment)) <= 10_000
    assert min(ms for _hertz, ms in moment.notes) >= 40  # two of lgpio's steps


def test_the_self_test_plays_from_the_lowest_note_to_the_highest():
    played = [hertz for moment in EVERY_MOMENT if moment is not moments.TEST_TUNE for hertz in pitches(moment)]
    tested = pitches(moments.TEST_TUNE)
    assert (tested[0], tested[-1]) == (min(played), max(played))
    assert all(1 < higher / lower < 1.5 for lower, higher in pairwise(tested))
