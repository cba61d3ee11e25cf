"""The logic of a live table. It never waits or queries, and its clock is passed in."""
