"""How long each part of a party may take."""

from datetime import timedelta

HANDS = 3  # in a round
ROUND = timedelta(minutes=3)
PRACTICE = timedelta(seconds=100)
BREAK = timedelta(seconds=20)  # a table shows its last result for the first five of these
QUIET = timedelta(minutes=3)  # with no arrival for this long, a party starts by itself
LONG_PAUSE = timedelta(minutes=5)  # after this, any guest may take the controls
FORGOTTEN = timedelta(days=1)  # a party that has been paused for this long is ended
MINUTES = (10, 20, 30, 45, 60)


def rounds_in(minutes: int, practice: bool) -> int:
    """How many rounds fit, even if each one runs to its time limit."""
    time = timedelta(minutes=minutes) + BREAK  # the last round has no break after it
    return (time - (PRACTICE + BREAK) * practice) // (ROUND + BREAK)
