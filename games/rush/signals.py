from django.dispatch import Signal

# Both are sent inside the transaction that stores the change, which has locked the game.

# Sent with `game` and `hand`, a FinishedHand, however the hand ended.
hand_stored = Signal()

# Sent with `game` and `race`, as in the hand's last move, when the loser's time has been added.
late_grab_stored = Signal()
