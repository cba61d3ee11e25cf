"""Each carrier has `send(route, message)`, which returns a State or raises UndeliveredError."""
