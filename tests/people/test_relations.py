"""A new model that points to a player fails here until merging and deleting deal with it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.calendar.notices import subscribe
from games.notices.models import Carrier, Preferences
from games.parties.door import join, open_party
from games.people.deleting import delete
from games.people.merging import merge
from games.players import codes, sign_in_cards
from games.players.models import Circle, Player
from games.standings.results import finish_game
from games.tables.models import Remark
from harness.doors import make_door, play_try
from harness.factories import make_game, make_lobby, make_player, token_for
from harness.people import make_account

pytestmark = pytest.mark.django_db

WAYS_IN = {"Device.player", "Device_players.player", "SignInCard.player", "MailCode.player"}
OTHERS_HISTORY = {
    "Seat.player", "Game.host", "Remark.by", "Result.player", "Standing.player",
    "Party.host", "Guest.player",
    "Crowning_champions.player", "Entry.player",
}  # fmt: skip


def rows_of(player):
    """For every column in the site that points to a player, whether one points to this one."""
    return {
        f"{each.related_model.__name__}.{each.field.name}": each.related_model._base_manager.filter(
            **{each.field.name: player}
        ).exists()
        for each in Player._meta.get_fields(include_hidden=True)
        if each.auto_created and (each.one_to_many or each.one_to_one)
    }


def used_by(player):
    return {column for column, used in rows_of(player).items() if used}


@pytest.fixture
def nan():
    nan, bob = make_player("Nan", email="nan@example.org"), make_player("Bob")
    token_for(nan)
    sign_in_cards.issue(nan)
    codes.new_code("new@example.org", nan)
    make_player("Nanny", merged_into=nan)
    circle = Circle.objects.create(name="Family", owner=nan)
    circle.members.add(nan, bob)
    nan.removals.create(circle=Circle.objects.create(name="Office", owner=bob))
    game = make_game(players=[nan, bob], circle=circle)
    game.remarks.create(what=Remark.What.KEY_GIVEN, seat=game.seats.first(), by=nan, after_move=0)
    finish_game(game, [1, 2])
    make_lobby(players=[bob]).invitations.create(player=nan)
    nan.holidays.create(began_at=timezone.now(), ends_at=timezone.now() + timedelta(days=1))
    nan.notices.create(event="turn", key="key", title="Your turn", path="/")
    nan.routes.get_or_create(carrier=Carrier.EMAIL, address=nan.email)
    Preferences.objects.get_or_create(player=nan)
    join(open_party(nan, playing=False, minutes=20), nan)
    door = make_door(timezone.localdate())
    play_try(nan, door)
    subscribe(nan)
    nan.crownings.create(circle=circle, year=2020, closed_at=timezone.now(), stars=3)
    today = timezone.localdate()
    league = circle.leagues.create(time_zone="UTC", first_day=today, last_day=today, round=1)
    league.entries.create(player=nan)
    return nan


def test_the_fixture_has_a_row_for_every_relation(nan):
    assert [column for column, used in rows_of(nan).items() if not used] == []


def test_merging_moves_everything_but_the_ways_in(nan):
    wendy, had = make_account(), used_by(nan)
    merge(nan, wendy)
    assert used_by(wendy) == had - WAYS_IN


def test_deleting_leaves_only_what_the_others_games_need(nan):
    delete(nan)
    assert used_by(nan) <= OTHERS_HISTORY
