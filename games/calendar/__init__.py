"""The daily doors, the Advent calendar, and each circle's champion."""
