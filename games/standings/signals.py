from django.dispatch import Signal

# Sent by `xmas verify`. A receiver returns a sentence for each fault in what its app has stored.
verifying = Signal()
