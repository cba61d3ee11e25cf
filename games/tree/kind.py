from django.shortcuts import render

from games.tables.kinds import GameKind, OptionsForm
from games.tables.store import end

KIND = GameKind(
    options_form=OptionsForm,
    describe=lambda game: [],
    bots={"elf": "Elf"},
    solo_bots=("elf",),
    solo_settings={},
    page=lambda request, game: render(request, "base.html"),
    begin=lambda game: None,
    leave=lambda game, seat: None,
    close=lambda game: end(game, None),
)
