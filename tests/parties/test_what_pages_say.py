"""A party keeps what was typed, and says why a result is as it is."""

import pytest
from django.test import Client

from games.parties import controls, rounds
from games.parties.board import Board, Onlooker
from games.parties.models import Party, Score
from games.players.models import AVATARS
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


def told_they_are_finalists(party):
    board = Board(party)
    phones = {g.pk: board.fragments(Onlooker(g.player_id, "en", False)) for g in party.guests.all()}
    told = {pk for pk, parts in phones.items() if "Finalist" in parts["mine"]}
    assert board.fragments(Onlooker(None, "en", True))["board"].count("Finalist") == len(told)
    return told


@pytest.mark.parametrize(("guests", "finalists"), [(8, 0), (9, 4), (12, 6)])
def test_the_break_before_the_final_names_those_who_will_play_it(guests, finalists):
    party = make_party(guests, hands=1, rounds=3)
    play_round(party)
    assert told_they_are_finalists(party) == set()
    play_round(party)
    leader = Board(party).standings.rows[0].guest
    party.guests.filter(pk=leader.pk).update(away=True)
    told = told_they_are_finalists(party)
    change(party, controls.start)
    assert told == set(Score.objects.filter(table__is_final=True).values_list("guest", flat=True))
    assert len(told) == finalists


@pytest.mark.parametrize(("finalists_points", "explained"), [(0, True), (100, False)])
def test_the_podium_explains_places_that_do_not_follow_the_points(finalists_points, explained):
    party = make_party(8, hands=1, rounds=2)
    play_round(party)
    play_round(party)
    Score.objects.update(points=50)
    Score.objects.filter(table__is_final=True).update(points=finalists_points)
    for page in (party.get_absolute_url(), f"{party.get_absolute_url()}screen/"):
        assert ("Finalists take the top places" in markup_for(party.host, page)) == explained


def test_new_guests_share_an_animal_only_when_none_is_left():
    party = make_party(0)
    for number in range(2 * len(AVATARS)):
        Client().post(f"{party.get_absolute_url()}join/", {"name": f"Guest {number}"})
    given = [guest.avatar for guest in party.guests.all()]
    assert sorted(given[: len(AVATARS)]) == sorted(given[len(AVATARS) :]) == sorted(AVATARS)
