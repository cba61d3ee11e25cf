"""What Christmas Tree supplies to the rest of the site."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.rules.tree import VERSIONS
from games.tables.kinds import GameKind
from games.tree import paces, pages, turns
from games.tree.figures import best_scores
from games.tree.forms import TreeOptions
from games.tree.ladder.levels import BOTTOM, LEVELS
from games.tree.ladder.starting import start_suited
from games.tree.seat_states import states_of

# Games and forms from before the ladder have these.
BOT_NAMES = {
    "elf": _("Elf (gentle)"),
    "reindeer": _("Reindeer (steady)"),
    "santa": _("Santa (strong)"),
}
LEVEL_NAMES = {
    level.bot: format_lazy(_("Level {number}"), number=number) for number, level in LEVELS.items()
}

KIND = GameKind(
    options_form=TreeOptions,
    describe=paces.describe,
    bots={**LEVEL_NAMES, **BOT_NAMES},
    unlisted_bots=tuple(BOT_NAMES),
    characters={level.bot: level.character for level in LEVELS.values()},
    start_solo=start_suited,
    levels_route="ladder:ladder",
    first_seat_moves_round=True,
    solo_bots=(LEVELS[BOTTOM].bot,),
    solo_settings={"pace": paces.NO_LIMIT.key, "tracker": True},
    together_settings={"pace": paces.NO_LIMIT.key, "tracker": True},
    page=pages.page,
    begin=turns.begin,
    leave=turns.resign,
    close=turns.close,
    screen_route="tree:screen",
    rules_route="tree:rules",
    guided_route="learning:guided",
    settings_template="tree/_settings.html",
    versions=VERSIONS,
    label=_("Christmas Tree"),
    blurb=_("Take cards from the tree and collect sets. Play in one sitting, or a turn a day."),
    who_plays=_("2 to 5 players, by turn"),
    rules_label=_("How to play Christmas Tree"),
    left_label=_("Resigned"),
    tie_rule=_("With equal VP, whoever comes later in the order of play ranks higher."),
    seat_states=states_of,
    icon="item-tree",
    scene="site/scene-tree.svg",
    has_vp=True,
    best_scores=best_scores,
    urlconfs=("games.tree.urls", "games.tree.learning.urls", "games.tree.ladder.urls"),
    replay="games.tree.replay.TreeReplay",
    player_data="games.tree.people",
    demo="games.tree.demo.SAMPLE",
)
