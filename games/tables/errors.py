class TableError(Exception):
    """An action was refused. The message is shown to the player."""
