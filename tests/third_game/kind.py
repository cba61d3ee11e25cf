from django import forms

from games.tables import store
from games.tables.kinds import GameKind, OptionsForm
from tests.third_game import rules, views


class PiesOptions(OptionsForm):
    rules_version = forms.TypedChoiceField(
        label="Appetite", choices=[(1, "Two pies a turn"), (2, "Three")], coerce=int, initial=1
    )


KIND = GameKind(
    versions=rules.VERSIONS,
    label="Mince Pies",
    blurb="Take pies from the stack, and hope for full ones.",
    icon="item-gift",
    has_vp=True,
    options_form=PiesOptions,
    describe=lambda game: [f"Up to {game.rules_version + 1} pies a turn"],
    bots={},
    solo_bots=(),
    solo_settings={},
    page=views.page,
    begin=lambda game: views.give_turn(game, 0),
    leave=lambda game, seat: store.end(game, None),
    close=lambda game: store.end(game, None),
    urlconfs=["tests.third_game.urls"],
    replay="tests.third_game.replay.PiesReplay",
)
