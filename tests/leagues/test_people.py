"""Nobody holds a league up by going, in whatever way they go."""

import pytest

from games.leagues import entries, people, rounds, store, verify
from games.leagues.table import table_of
from games.notices.models import Notice
from games.people.banning import ban
from games.people.deleting import delete
from games.people.merging import merge
from games.standings import circles
from games.tables.models import Seat
from harness.factories import client_for, make_player
from harness.leagues import make_league, play_round, players_of
from harness.tree_games import words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]

GOING = {
    "drops out": entries.leave,
    "leaves the circle": lambda league, player: circles.leave(league.circle, player),
    "is removed": lambda league, player: circles.remove(league.circle, player),
    "is banned": lambda league, player: ban(player),
    "is deleted": lambda league, player: delete(player),
    "is merged with a rival": lambda league, player: merge(player, league.circle.owner),
}


def seats_in_play(player):
    return Seat.objects.filter(player=player, conduct="", game__ended_at=None).count()


@pytest.mark.parametrize("how", GOING)
def test_going_before_the_start_leaves_no_trace(how):
    league = make_league(4, start=False)
    *staying, going = players_of(league)
    GOING[how](league, going)
    rounds.start_now(league)
    assert players_of(league) == staying


@pytest.mark.parametrize("how", GOING)
def test_the_others_play_on(how):
    league = make_league(6)
    *staying, going = players_of(league)
    entry = league.entries.last()
    GOING[how](league, going)
    assert rounds.needs_advancing(league) == (
        how in ("leaves the circle", "is removed", "is banned")
    )
    rounds.advance(league.pk)
    assert [seat.conduct for seat in entry.seats.all()] == ["left", "left"]
    assert [seats_in_play(player) for player in staying] == [2] * 5
    play_round(league)
    assert [game.seats.count() for game in store.games_in_play(league)] == [5, 5]
    last = table_of(league).rows[-1]
    assert (last.entry, last.rank, last.points) == (entry, None, 0)
    assert "dropped out" in words(client_for(staying[0]).get(league.get_absolute_url()))
    assert verify.faults() == []


@pytest.mark.parametrize("how", GOING)
def test_whoever_is_out_of_the_circle_is_told_once_why_their_games_were_resigned(how):
    league = make_league(4)
    going = players_of(league)[-1]
    GOING[how](league, going)
    rounds.advance(league.pk)
    rounds.advance(league.pk)
    told = Notice.objects.filter(body__contains="no longer in the circle", read_at=None)
    expected = [going] if how in ("leaves the circle", "is removed") else []
    assert [notice.player for notice in told] == expected


def test_the_page_for_leaving_the_circle_warns_of_the_league_while_it_is_on():
    league = make_league(3, start=False)
    owner, member, _other = players_of(league)

    def is_warned(player):
        page = client_for(player).get(f"/c/{league.circle.slug}/people/")
        return "resigns their league games" in words(page)

    assert not is_warned(member)
    rounds.start_now(league)
    assert is_warned(member)
    for player in (owner, member):
        entries.leave(league, player)
    assert (is_warned(owner), is_warned(member)) == (True, False)  # an owner can remove others
    rounds.advance(league.pk)
    assert not is_warned(owner)


def test_the_last_one_left_is_champion():
    league = make_league(3)
    owner, *others = players_of(league)
    for player in others:
        entries.leave(league, player)
    rounds.advance(league.pk)
    assert league.entries.get(is_champion=True).player == owner
    page = words(client_for(owner).get(league.get_absolute_url()))
    assert ("the table decided" in page, "A place in the final" in page) == (True, False)
    assert verify.faults() == []


def test_a_guest_who_signs_in_keeps_their_place():
    league, account = make_league(3), make_player("Nan", account=True)
    merge(players_of(league)[2], account)
    play_round(league)
    assert players_of(league)[2] == account
    assert seats_in_play(account) == 2


def test_a_guest_plays_on_for_an_account_that_had_dropped_out():
    league = make_league(4)
    account, guest = players_of(league)[2:]
    entries.leave(league, account)
    merge(guest, account)
    play_round(league)
    assert seats_in_play(account) == 2
    assert verify.faults() == []


@pytest.mark.parametrize(
    ("how", "shown"), [("leaves the circle", True), ("is removed", False), ("is banned", False)]
)
def test_the_yearbook_has_a_champion_only_while_the_leaderboards_do(how, shown):
    league = make_league(3)
    owner, champion, other = players_of(league)
    for player in (owner, other):
        entries.leave(league, player)
    rounds.advance(league.pk)
    GOING[how](league, champion)
    for page in ("leaderboards", "yearbook"):
        said = words(client_for(owner).get(f"/c/{league.circle.slug}/{page}/"))
        assert (champion.name in said) == shown
    assert ("Champion of the league" in said) == shown


def test_a_title_is_exported_and_outlasts_a_merge_and_a_deletion():
    league = make_league(3, days=7)
    play_round(league)
    play_round(league)
    champion = league.entries.get(is_champion=True).player
    (exported,) = people.lazy_export(champion)
    assert (exported["champion"], len(exported["games"])) == (True, 3)
    rival, reader = (player for player in players_of(league) if player != champion)
    yearbook, client = f"/c/{league.circle.slug}/yearbook/", client_for(reader)
    assert "the table decided" not in client.get(league.get_absolute_url()).text
    merge(champion, rival)
    assert f"{rival.name} Champion of the league" in words(client.get(yearbook))
    delete(rival)
    assert "Former player Champion of the league" in words(client.get(yearbook))
    assert rival.name not in client.get(league.get_absolute_url()).text
    assert not reader.notices.filter(title__contains=champion.name).exists()
    assert verify.faults() == []
