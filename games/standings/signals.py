from django.dispatch import Signal

# Receivers return the years in which they have something for this `circle`'s yearbook.
seasons_wanted = Signal()
# Sent by `xmas verify`. A receiver returns a sentence for each fault in what its app has stored.
verifying = Signal()
