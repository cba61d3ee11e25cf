"""The two games and everything around them."""

from games.compat.importer import install

install()
