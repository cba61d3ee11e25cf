from django.utils.translation import gettext_lazy as _

from games.bots.tree import LEVELS
from games.tables.kinds import GameKind
from games.tree import paces, pages, turns
from games.tree.forms import TreeOptions

BOT_NAMES = {
    "elf": _("Elf (gentle)"),
    "reindeer": _("Reindeer (steady)"),
    "santa": _("Santa (strong)"),
}


KIND = GameKind(
    options_form=TreeOptions,
    describe=paces.describe,
    bots={level: BOT_NAMES.get(level, level.title()) for level in LEVELS},
    solo_bots=(LEVELS[0],),
    solo_settings={"pace": paces.NO_LIMIT.key, "tracker": True},
    page=pages.page,
    begin=turns.begin,
    leave=turns.resign,
    close=turns.close,
)
