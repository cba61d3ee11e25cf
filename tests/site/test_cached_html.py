"""A cached fragment is never shown once it is out of date, or to someone whom it does not suit."""

import re

import pytest
from django.core.cache import caches
from django.utils import translation

from games.players.models import Player
from games.standings.models import Standing
from harness.factories import client_for, make_game, make_player
from harness.results import played
from harness.tree_games import play

pytestmark = pytest.mark.django_db
CSRF_TOKEN = r'"\w{64}"'
CHANGES = {
    "viewer": lambda ann, bob, game: bob,
    "language": lambda ann, bob, game: change(ann, language="de", language_chosen=True),
    "zone": lambda ann, bob, game: change(ann, time_zone="Asia/Taipei", time_zone_chosen=True),
    "name": lambda ann, bob, game: change(bob, name="Robert"),
    "avatar": lambda ann, bob, game: change(bob, avatar="seal"),
    "deleted": lambda ann, bob, game: change(bob, deleted=True),
    "result": lambda ann, bob, game: played(bob, ann),
    "totals": lambda ann, bob, game: Standing.objects.update(total_vp=77),
    "move": lambda ann, bob, game: play(game),
}


def change(player, **fields):
    Player.objects.filter(pk=player.pk).update(**fields)


@pytest.mark.parametrize("name", CHANGES)
def test_pages_are_the_same_with_and_without_the_cache(name, time_machine):
    time_machine.move_to("2026-12-06 12:00Z", tick=False)
    ann, bob = (make_player(each, account=True, avatar="owl") for each in ("Ann", "Bob"))
    played(ann, bob)
    game = make_game("tree", [ann, bob])
    paths = ["/history/", "/leaderboards/", "/leaderboards/?by=wins", game.get_absolute_url()]

    def pages(player, cached):
        client, found = client_for(player), []
        for path in paths:
            if not cached:
                caches["template_fragments"].clear()
            found.append(re.sub(CSRF_TOKEN, "", client.get(path).text))
        translation.deactivate()
        return found

    pages(ann, cached=True)  # this marks her notices as read
    before = pages(ann, cached=True)
    viewer = bob if CHANGES[name](ann, bob, game) is bob else ann
    pages(viewer, cached=True)
    after = pages(viewer, cached=True)
    assert after != before
    assert after == pages(viewer, cached=False)
