from django.dispatch import Signal

# Sent with `code` when someone enters a code that is longer than a table's. A receiver returns the
# model that has this code, to whose page the visitor is sent, or else None.
long_code_entered = Signal()
