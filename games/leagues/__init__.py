"""A circle's league of Christmas Tree, which draws and starts its own games."""
