"""What Christmas Tree supplies to the rest of the site."""

from django.utils.translation import gettext_lazy as _

from games.bots.tree import LEVELS
from games.rules.tree import VERSIONS
from games.tables.kinds import GameKind
from games.tree import paces, pages, turns
from games.tree.figures import best_scores
from games.tree.forms import TreeOptions
from games.tree.seat_states import states_of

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
    urlconfs=("games.tree.urls", "games.tree.learning.urls"),
    replay="games.tree.replay.TreeReplay",
    player_data="games.tree.people",
    demo="games.tree.demo.SAMPLE",
)
