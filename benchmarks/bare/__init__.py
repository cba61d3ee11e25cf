"""The yardstick for `scripts/bench rush`: a bare consumer, added to the real server."""
