"""The cards' translated display names."""

from django.utils.translation import gettext_lazy as _

TREE_CARDS = {
    "bell": _("Bell"),
    "candy": _("Candy cane"),
    "gift": _("Gift"),
    "reindeer": _("Reindeer"),
    "snowman": _("Snowman"),
    "stocking": _("Stocking"),
    "tree": _("Tree"),
    "santa": _("Santa"),
}
RUSH_SPECIALS = {
    "snowman": _("Snowman"),
    "scrooge": _("Scrooge"),
    "santa": _("Santa"),
    "champagne": _("Champagne"),
    "party": _("Party hat"),
    "sing": _("Song"),
}
