"""All of a circle's pages agree on who is in it, and on what each person is called."""

import re

import pytest
from django.test import Client

from games.lobby import rematch, starting
from games.people.banning import ban
from games.people.deleting import delete
from games.players.models import Player
from games.players.visitors import COOKIE
from games.standings import circles
from games.standings.roster import roster_of
from harness.factories import client_for, make_lobby, make_player
from harness.people import shared_token
from harness.reading import markup_for, words
from harness.results import played

pytestmark = pytest.mark.django_db

PAGES = ("", "leaderboards/", "yearbook/", "games/", "people/")


def pages_that_list(name, circle):
    """A game's ornament and its row in the history always name its players, so they are cut out."""
    found = set()
    for page in PAGES:
        markup = markup_for(circle.owner, f"/c/{circle.slug}/{page}")
        if name in words(re.sub(r'<a [^>]*href="/g/.*?</a>', "", markup, flags=re.S)).split():
            found.add(page)
    return found


def remove(circle, player):
    client_for(circle.owner).post(f"/c/{circle.slug}/people/{player.pk}/remove/")


@pytest.mark.parametrize("go", [remove, lambda _, bob: ban(bob), lambda _, bob: delete(bob)])
def test_a_leader_who_is_taken_out_is_on_no_page(family, four, go):
    ann, bob = four[:2]
    game = played(bob, ann, circle=family)
    assert pages_that_list("Bob", family) == set(PAGES)
    go(family, bob)
    assert pages_that_list("Bob", family) == pages_that_list("Former", family) == set()
    assert "Champions so far Ann" in words(markup_for(ann, f"/c/{family.slug}/yearbook/"))
    assert game.slug in markup_for(ann, f"/c/{family.slug}/")


def test_the_owner_can_take_off_an_outsider_and_someone_who_left(family, four):
    ann, bob, cy, di = four
    played(di, bob, ann, circle=family)
    played(bob, di, ann, circle=family)
    circles.leave(family, bob)
    assert "/remove/" in markup_for(ann, f"/c/{family.slug}/people/")
    assert client_for(cy).post(f"/c/{family.slug}/people/{di.pk}/remove/").status_code == 403
    for player in (bob, di):
        assert pages_that_list(player.name, family) == set(PAGES)
        remove(family, player)
        assert pages_that_list(player.name, family) == set()


def test_a_second_nan_is_nan_2_on_every_page(family):
    first, second = make_player("Nan"), make_player("Nan")
    family.members.add(first, second)
    played(second, family.owner, circle=family)

    def nans(page):
        markup = markup_for(family.owner, f"/c/{family.slug}/{page}")
        return set(re.findall(r"Nan(?: 2\b)?", re.sub(r"<option.*", "", markup)))

    assert [nans(page) for page in PAGES[:-1]] == [{"Nan 2"}] * 4
    remove(family, first)
    assert [nans(page) for page in PAGES] == [{"Nan"}] * 5


def test_whether_a_game_counts_is_decided_when_it_starts(family, four):
    ann, bob, cy, _di = four
    old = played(bob, cy, ann, circle=family)
    remove(family, bob)
    circles.leave(family, cy)
    for player in (bob, cy):
        game = rematch.rematch(old, player)
    assert "only if one of its members" in markup_for(bob, game.get_absolute_url())
    starting.leave(game, ann)
    game.refresh_from_db()
    assert (game.status, game.circle) == ("playing", None)
    assert starting.start(make_lobby(players=[bob, ann], circle=family)).circle == family


def test_the_form_says_that_a_circles_game_can_be_public(family):
    assert "public leaderboards" in markup_for(family.owner, "/new/tree/")


def test_a_parent_adds_a_child_who_plays_on_their_phone(family, four, client):
    tim = make_player("Tim")
    client.cookies[COOKIE] = shared_token(four[1], tim)
    people = f"/c/{family.slug}/people/"
    assert "Add Tim to the circle" in words(client.get(people).text)
    for player in (tim, four[3]):
        client.post(f"{people}{player.pk}/add/")
    assert set(roster_of(family).members) == {tim.pk, *(each.pk for each in four[:3])}


def test_a_members_phone_is_not_refused_while_a_child_has_it(family, four, client):
    client.cookies[COOKIE] = shared_token(make_player("Tim"), four[1])
    page = client.get(f"/c/{family.slug}/", follow=True)
    assert "You will join as Tim" in words(page.text)


@pytest.mark.parametrize(
    ("fields", "way_in"),
    [
        ({"account": True}, "/accounts/login/?next=/circles/join/"),
        ({"email": "nan@example.org"}, "code/?next=/circles/join/"),
        ({}, "the app in which you first joined"),
    ],
)
def test_joining_under_a_members_name_asks_first(family, fields, way_in):
    family.members.add(make_player("Nan", **fields))
    phone, link = Client(), f"/circles/join/{family.invitation}/"
    page = phone.post(link, {"name": "nan"}).text
    assert "Is this you?" in page
    assert way_in in page
    assert not Player.objects.filter(name="nan").exists()
    phone.post(link, {"name": "nan", "another": ""})
    assert "nan 2" in [person.name for person in roster_of(family).members.values()]
