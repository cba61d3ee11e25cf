"""Background jobs: database rows with a due time, written in the transaction that causes them."""
