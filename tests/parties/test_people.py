"""What happens at a party when someone is banned, deleted, merged or renamed."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.parties import controls, door
from games.parties.standings import standings_of
from games.people.banning import ban
from games.people.deleting import delete
from games.people.merging import merge
from games.players.names import rename
from games.tables.models import Seat
from harness.factories import make_player
from harness.parties import change, make_party, play_round
from harness.people import make_account

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("go", [ban, delete])
def test_the_controls_pass_from_a_host_who_has_gone_to_a_guest_who_is_here(go):
    party = make_party(3)
    host, (away, here, _other) = party.host, party.guests.all()
    door.set_away(away, True)
    change(party, controls.start)
    change(party, controls.pause)
    go(host)
    party.refresh_from_db()
    assert party.host == here.player
    assert not party.is_run_by(host.pk)


@pytest.mark.parametrize(
    "go", [ban, delete, lambda p: merge(p, make_player()), lambda p: rename(p, "Joan")]
)
def test_a_party_is_locked_before_its_games(go):
    """A round takes them in this order, so the other order could deadlock on PostgreSQL."""
    nan = make_player("Nan")
    change(make_party([nan, "Bob"]), controls.start)
    with CaptureQueriesContext(connection) as queries:
        go(nan)
    reads = (re.match(r'SELECT "(parties_party|tables_game)"', each["sql"]) for each in queries)
    assert next(read[1] for read in reads if read) == "parties_party"


def test_a_guest_who_signs_in_plays_on_with_their_points():
    guest, account = make_player("Nan"), make_account("Nan")
    party = make_party([guest, "Bob", "Poki"], hands=1)
    play_round(party)
    had = standings_of(party).totals[door.guest_of(party, guest).pk]
    door.join(party, account)
    merge(guest, account)
    assert standings_of(party).totals[door.guest_of(party, account).pk] == had
    assert [each.name for each in party.guests.all()] == ["Bob", "Poki", "Nan"]


def test_a_round_that_both_played_counts_once():
    guest, account = make_player("Nan"), make_account("Nancy")
    party = make_party([guest, "Bob", "Poki"], hands=1)
    play_round(party)
    door.join(party, account)
    play_round(party)
    merge(guest, account)
    rounds = door.guest_of(party, account).scores.values_list("table__round", flat=True)
    assert sorted(rounds) == [1, 2]
    assert party.guests.get(superseded=True).scores.get().table.round == 2


def test_a_second_nans_number_follows_her_name_and_the_hosts_choice_stays():
    nan = make_player("Nan")
    party = make_party(["Nan", nan])
    change(party, controls.start)

    def after_becoming(name):
        rename(nan, name)
        return {party.guests.get(player=nan).name, Seat.objects.get(player=nan).name}

    assert after_becoming("NAN") == {"NAN 2"}
    assert after_becoming("Joan") == {"Joan"}
    assert after_becoming("Nan") == {"Nan 2"}
    change(party, controls.rename, party.guests.get(player=nan), "Granny")
    assert after_becoming("Nan") == after_becoming("Joan") == {"Granny"}
