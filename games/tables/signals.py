from django.dispatch import Signal

# Sent with `seat`, inside a transaction, when a device has used a seat link.
seat_link_used = Signal()

# Sent with `players` just before all of their unfinished games are locked, in that transaction.
locking_games = Signal()
