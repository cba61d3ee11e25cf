"""Getting better at Christmas Tree: the guided game, hints and the coach's review."""
