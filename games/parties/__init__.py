"""A party: many tables of Christmas Rush, played in rounds, with one champion."""
