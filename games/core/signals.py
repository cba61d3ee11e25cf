from django.dispatch import Signal

# Sent with `asend` when the server is about to stop, while its sockets are still open.
server_stopping = Signal()
