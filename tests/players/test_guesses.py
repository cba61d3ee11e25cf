from datetime import timedelta

import pytest

from games.limits.rates import WRONG_SIGN_INS, WRONG_SIGN_INS_FROM, TooOftenError
from games.players.guesses import guess

pytestmark = pytest.mark.django_db


def test_guesses_that_are_still_being_checked_count_too(rf):
    begun = []

    def wrong_and_slow():
        begun.append(1)
        if len(begun) < 30:  # the next arrives before this one has its answer
            guess(rf.get("/"), "wendy", wrong_and_slow)

    with pytest.raises(TooOftenError):
        guess(rf.get("/"), "wendy", wrong_and_slow)
    assert len(begun) == WRONG_SIGN_INS.times


def test_right_guesses_are_not_counted_and_forgive_no_wrong_ones(rf):
    for _time in range(WRONG_SIGN_INS.times - 1):
        guess(rf.get("/"), "wendy", bool)
    for _time in range(WRONG_SIGN_INS_FROM.times):
        assert guess(rf.get("/"), "wendy", lambda: True)
    guess(rf.get("/"), "wendy", bool)
    with pytest.raises(TooOftenError):
        guess(rf.get("/"), "wendy", lambda: True)


def test_the_wait_runs_from_the_first_wrong_guess(clock):
    guess(None, "wendy", lambda: True)
    clock.shift(timedelta(minutes=9))
    for _time in range(WRONG_SIGN_INS.times):
        guess(None, "wendy", bool)
    with pytest.raises(TooOftenError) as refusal:
        guess(None, "wendy", bool)
    assert refusal.value.wait == WRONG_SIGN_INS.window
