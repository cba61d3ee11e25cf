"""A party keeps what was typed, and says why a result is as it is."""

import pytest

from games.parties import controls, rounds
from games.parties.models import Party, Score
from harness.parties import change, make_party, play_round
from harness.reading import markup_for, words

pytestmark = pytest.mark.django_db


def test_a_name_that_was_typed_before_choosing_the_big_screen_is_kept(client):
    client.post("/parties/new/", {"party-minutes": 20, "screen": "", "name": "Jo"})
    party = Party.objects.get()
    assert (party.host.name, party.guests.count()) == ("Jo", 0)


@pytest.mark.parametrize(("points", "teams"), [(50, "1 A 50.0 = B 50.0"), (0, "1 A 50.0 2 B 0.0")])
def test_equal_guests_are_told_the_rule_and_equal_teams_share_a_place(points, teams):
    party = make_party(["Nan", "Bob"], ["A", "B"], hands=1)
    play_round(party)
    bob = party.guests.last()
    Score.objects.update(points=50)
    bob.scores.update(points=points)
    change(party, rounds.finish)
    podium = words(markup_for(bob.player, party.get_absolute_url()))
    assert ("Equal points go to" in podium) == (points == 50)
    assert teams in podium
    assert "Equal points go to" in markup_for(bob.player, f"{party.get_absolute_url()}results/")


def test_the_podium_tells_a_removed_guest_why_they_have_no_place():
    party = make_party(3, hands=1)
    play_round(party)
    removed, other, _third = party.guests.all()
    change(party, controls.remove, removed)
    change(party, rounds.finish)
    assert "has removed you" in markup_for(removed.player, party.get_absolute_url())
    assert "has removed you" not in markup_for(other.player, party.get_absolute_url())
