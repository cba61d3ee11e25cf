from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.leagues import organising, rounds, store
from games.leagues.models import League
from games.players.visitors import COOKIE
from games.standings import circles
from games.tree.models import MISSES_ALLOWED, Presence
from harness.factories import client_for, make_player
from harness.leagues import make_league, play_out, play_round, players_of
from harness.people import shared_token
from harness.tree_games import told, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


@pytest.fixture
def circle():
    circle = circles.create(make_player("Nan", time_zone="Asia/Taipei"), "Family")
    circle.members.add(make_player("Bob"))
    return circle


def post(client, league, action, **data):
    return words(client.post(f"{league.get_absolute_url()}{action}/", data, follow=True))


def test_the_owner_opens_a_league_and_a_member_signs_up_from_the_home_page(circle):
    owner, new = client_for(circle.owner), f"/c/{circle.slug}/league/new/"
    assert f"/c/{circle.slug}/league/" in owner.get(f"/c/{circle.slug}/").text
    assert 'value="2026-12-24"' in owner.get(new).text
    for _twice in range(2):
        owner.post(new, {"first_day": "2026-12-03", "last_day": "2026-12-24"})
    league, bob = League.objects.get(), circle.members.get(name="Bob")
    assert league.ends_at == datetime(2026, 12, 24, 12, tzinfo=UTC)
    assert told(bob) == [("league", "Sign up for the league of Family")]

    member = client_for(bob)
    for path in ("/", f"/c/{circle.slug}/"):
        assert f"{league.get_absolute_url()}sign-up/" in member.get(path).text
    for _twice in range(2):
        assert "Bob is signed up" in post(member, league, "sign-up")
    assert players_of(league) == [bob]
    assert "You are signed up." in words(member.get("/"))
    assert "at least three players" in post(owner, league, "start")
    post(member, league, "withdraw")
    assert players_of(league) == []


@pytest.mark.parametrize(
    ("first", "last", "message"),
    [
        ("2026-12-03", "2026-12-08", "the last day can be December 9 or later"),
        ("2026-12-20", "2026-12-10", "the last day can be December 26 or later"),
        ("2026-12-01", "2026-12-24", "between tomorrow and a year from now"),
        ("2026-12-03", "9999-12-31", "between tomorrow and a year from now"),
        ("0001-01-01", "soon", "Enter a valid date"),
    ],
)
def test_days_that_cannot_work_get_a_clear_message(circle, first, last, message):
    chosen = {"first_day": first, "last_day": last}
    response = client_for(circle.owner).post(f"/c/{circle.slug}/league/new/", chosen)
    assert (response.status_code, League.objects.exists()) == (400, False)
    assert message in response.text
    assert f'value="{last}"' in response.text


def test_days_can_change_until_the_start():
    league = make_league(3, start=False)
    owner = client_for(league.circle.owner)
    post(owner, league, "days", first_day="2026-12-05", last_day="2027-01-06")
    assert "Round 1 of 4" in post(owner, league, "start")
    page = post(owner, league, "days", first_day="2026-12-05", last_day="2026-12-12")
    assert "nothing was changed" in page
    assert League.objects.get().last_day == date(2027, 1, 6)


def test_members_are_told_once_of_new_days():
    league = make_league(2, start=False)
    (owner, member), undecided = players_of(league), make_player("Eve")
    circles.join(league.circle, undecided)
    for _twice in range(2):
        post(client_for(owner), league, "days", first_day="2026-12-05", last_day="2027-01-06")
    assert told(undecided) == [("league", "Sign up for the league of The Frost family")]
    assert told(member)[-1] == ("league", "The league of The Frost family")
    assert "ends by January 6" in member.notices.latest("pk").body


def test_a_childs_turns_show_on_the_phone_of_a_parent_who_is_not_playing(client):
    league, parent = make_league(7), make_player("Dad")
    circles.join(league.circle, parent)
    seat = store.games_in_play(league).last().seats.get(to_play=True)
    client.cookies[COOKIE] = shared_token(parent, seat.player)
    assert f"{seat.name} to play" not in words(client_for(parent).get("/"))
    home = client.get("/")
    assert f"{seat.name} to play The league · 1 day left" in words(home)
    assert seat.game.get_absolute_url() in home.text
    assert f"Pass to {seat.name}" in words(client.get(seat.game.get_absolute_url(), follow=True))
    page = client.get(league.get_absolute_url())
    assert f"{seat.name} to play 1 day left" in words(page)
    assert "began without you" not in page.text
    listed = [match.game for match in page.context["overview"].matches_here]
    assert (len(listed), listed[0]) == (2, seat.game)


def test_your_games_say_how_long_you_have_and_when_a_stand_in_has_your_seat(clock):
    league = make_league(3)
    seat = store.games_in_play(league).first().seats.get(to_play=True)
    client = client_for(seat.player)
    clock.shift(timedelta(hours=20))
    assert "Your turn 6 hours left" in words(client.get(league.get_absolute_url()))
    Presence.objects.create(seat=seat, missed=MISSES_ALLOWED)
    page = words(client.get(league.get_absolute_url()))
    assert "A stand-in has your seat" in page
    assert "Your turn" not in page


def test_someone_who_left_has_no_empty_list_of_games():
    league = make_league(3)
    client = client_for(players_of(league)[1])
    assert "Your games" in post(client, league, "leave")
    play_round(league)
    assert "Your games" not in words(client.get(league.get_absolute_url()))


def test_a_parent_signs_up_a_child_on_their_phone_but_nobody_else(client):
    league, child, other = make_league(2, start=False), make_player("Kit"), make_player("Eve")
    client.cookies[COOKIE] = shared_token(league.circle.owner, child)
    assert "Sign up Player 0 Sign up Kit" in post(client, league, "withdraw")
    post(client, league, "sign-up")
    assert "Kit is signed up" in post(client, league, "sign-up", player=child.pk)
    assert child in league.circle.members.all()
    member = players_of(league)[0]
    for action, player in (("sign-up", other), ("withdraw", member)):
        assert "no longer signed in" in post(client, league, action, player=player.pk)
    assert players_of(league) == [member, league.circle.owner, child]


def test_only_the_owner_runs_it_and_only_members_see_it():
    league = make_league(3, start=False)
    url, member = league.get_absolute_url(), client_for(players_of(league)[1])
    for action in ("start", "cancel", "days"):
        assert member.post(f"{url}{action}/").status_code == 403
    assert member.get(f"/c/{league.circle.slug}/league/new/").status_code == 403
    stranger = client_for(make_player("Eve"))
    assert stranger.get(url).status_code == stranger.post(f"{url}sign-up/").status_code == 404
    owner = client_for(league.circle.owner)
    for action in ("start", "cancel", "sign-up", "withdraw", "leave"):
        assert owner.get(f"{url}{action}/").status_code == 405


def test_old_pages_change_nothing():
    league = make_league(3, start=False)
    member = client_for(players_of(league)[1])
    rounds.start_now(league)
    assert "nothing was changed" in post(member, league, "withdraw")
    assert "You have left this league" in post(member, league, "leave")
    assert "too late to sign up" in post(member, league, "sign-up")
    assert "The league is cancelled" in post(client_for(league.circle.owner), league, "cancel")
    organising.open_league(league.circle, date(2027, 1, 1), date(2027, 2, 1), "UTC")
    assert "That league was cancelled" in post(member, league, "sign-up")
    assert not League.objects.get().entries.exists()


def test_a_league_game_leads_members_to_the_league():
    league = make_league(3)
    game, member = store.games_in_play(league).first(), client_for(league.circle.owner)
    assert member.get(game.get_absolute_url()).text.count(league.get_absolute_url()) == 1
    play_out(game)
    assert member.get(game.get_absolute_url()).text.count(league.get_absolute_url()) == 2
    assert league.circle.slug not in client_for(make_player()).get(game.get_absolute_url()).text


def test_the_page_says_what_comes_next():
    league = make_league(3)
    client = client_for(league.circle.owner)
    for due in (
        "Round 1 of 2 The next round starts when these games are over, by December 9",
        "Round 2 of 2 The top 2 play the final",
        "The final is on. Its winner is the champion, by December 24 at 8 pm",
    ):
        assert due in words(client.get(league.get_absolute_url()))
        play_round(league)
    page = words(client.get(league.get_absolute_url()))
    assert f"{league.entries.get(is_champion=True).player} Champion of the league" in page
    assert "Open a new league" in page


def test_a_larger_league_costs_its_page_no_more_queries():
    def queries(league):
        client = client_for(league.circle.owner)
        with CaptureQueriesContext(connection) as made:
            client.get(league.get_absolute_url())
        return len(made)

    assert queries(make_league(9)) == queries(make_league(3))


def test_the_admin_cancels_a_league(client):
    league = make_league(3)
    client.force_login(User.objects.create_superuser("root"))
    assert "The league of The Frost family" in client.get("/admin/leagues/league/").text
    chosen = {"action": "cancel", "_selected_action": league.pk, "sure": "1"}
    client.post("/admin/leagues/league/", chosen)
    assert not League.objects.exists()


def test_a_member_reads_that_league_games_can_be_public_and_have_no_holiday():
    league = make_league(3, start=False)
    client = client_for(players_of(league)[1])
    assert "public leaderboards" in words(client.get(league.get_absolute_url()))
    assert "League games" in words(client.get("/holiday/"))
