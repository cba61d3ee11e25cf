from datetime import timedelta

import pytest
from django.template.loader import render_to_string

from games.standings import circles, leaderboards
from harness.factories import client_for, make_player
from harness.reading import markup_for, rows_for, words
from harness.results import played

pytestmark = pytest.mark.django_db
SITE = "/leaderboards/?board=site"


def leading(rows, count=2):
    return [" ".join(row.split()[:count]) for row in rows]


def test_a_family_of_guests_finds_its_first_game_on_a_board():
    nan, kid = make_player("Nan"), make_player("Kid")
    played(kid, nan, kind="rush", seats={nan: {"reactions_ms": [412]}})
    first, second = rows_for(nan, "/leaderboards/")
    assert first.startswith("1 Kid 1 win")
    assert second.startswith("2 Nan You 0 wins")
    assert "Median reaction 412 ms" in second
    assert rows_for(nan, SITE + "&game=rush") == []


def test_someone_who_only_beat_bots_sees_their_row_and_why_it_is_unrated():
    nan = make_player("Nan")
    played(nan, "bot")
    assert rows_for(nan, "/leaderboards/") == ["1 Nan You 0 wins With bots: won 1 of 1"]
    assert "Games with a bot are unrated" in markup_for(nan, "/leaderboards/")


def test_your_own_board_counts_only_the_games_that_you_shared(four):
    played(four[1], four[0])
    played(four[1], four[2])
    rows = rows_for(four[0], "/leaderboards/?board=own")
    assert leading(rows, 4) == ["1 Bob 1 win", "2 Ann You 0"]


def test_the_site_lists_account_holders_by_rating(four, client):
    played(*four)
    rows = rows_for(four[3], "/leaderboards/")
    assert leading(rows) == ["1 Ann", "2 Bob", "3 Cy", "4 Di"]
    assert all("provisional" in row for row in rows)
    assert "Ann" in client.get("/leaderboards/").text


def test_a_site_by_invitation_shows_strangers_no_names(four, client, settings):
    settings.XMAS_INVITE_ONLY = True
    played(*four)
    assert client.get("/leaderboards/").status_code == 302
    assert client.get(f"/players/{four[0].pk}/").status_code == 302


@pytest.mark.parametrize(
    "change", [{"on_leaderboards": False}, {"deleted": True}, {"banned": True}]
)
def test_those_who_opt_out_or_are_gone_are_not_listed(four, change, client):
    played(*four[:3])
    assert len(rows_for(four[1], SITE)) == 3
    type(four[0]).objects.filter(pk=four[0].pk).update(**change)
    assert leading(rows_for(four[1], SITE)) == ["1 Bob", "2 Cy"]
    assert client.get(f"/players/{four[0].pk}/").status_code == 404


def test_opting_out_keeps_your_own_row_for_you(four):
    played(*four[:2])
    four[0].on_leaderboards = False
    four[0].save()
    assert leading(rows_for(four[0], SITE)) == ["1 Bob", "– Ann"]


def test_your_own_row_is_on_every_page(four, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 2)
    played(*four)
    assert leading(rows_for(four[3], SITE)) == ["1 Ann", "2 Bob", "4 Di"]
    assert leading(rows_for(four[0], SITE + "&page=2")) == ["1 Ann", "3 Cy", "4 Di"]
    by_wins = rows_for(four[2], SITE + "&by=wins&page=2")
    assert leading(by_wins) == ["2 Cy", "2 Di"]


def test_your_rank_leaves_out_those_who_are_not_listed(four, family, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 1)
    played(four[0], four[3], four[1], four[2], circle=family)
    four[3].on_leaderboards = False
    four[3].save()
    circles.remove(family, four[1])
    assert leading(rows_for(four[2], SITE)) == ["1 Ann", "3 Cy"]
    assert leading(rows_for(four[2], f"/c/{family.slug}/leaderboards/")) == ["1 Ann", "3 Cy"]


def test_seasons(four, clock):
    played(four[0], four[1])
    clock.shift(timedelta(days=365))
    played(four[2], four[1])
    assert leading(rows_for(four[1], SITE + "&season=2026")) == ["1 Ann", "2 Bob"]
    assert leading(rows_for(four[1], SITE + "&season=2027")) == ["1 Cy", "2 Bob"]
    assert "All time This season 2026" in words(markup_for(four[1], SITE))


def test_the_quickest_median_ranks_first(four):
    times = {four[0]: {"reactions_ms": [500]}, four[2]: {"reactions_ms": [300]}}
    played(*four[:3], kind="rush", seats=times)
    assert leading(rows_for(four[0], SITE + "&by=median_ms")) == ["1 Cy", "2 Ann", "– Bob"]


def test_namesakes_are_told_apart_and_names_stay_text():
    first, second, odd = make_player("Nan"), make_player("nan"), make_player("<i>Zoë & 小明")
    played(second, first, odd)
    assert leading(rows_for(odd, "/leaderboards/"), 3) == ["1 nan 2", "2 Nan 0", "2 <i>Zoë &"]


def test_a_new_name_shows_at_once(four):
    played(*four[:2])
    rows_for(four[1], SITE), rows_for(four[1], "/history/")
    four[0].name = "Annie"
    four[0].save()
    assert "Annie" in rows_for(four[1], SITE)[0]
    assert "Annie" in rows_for(four[1], "/history/")[0]


@pytest.mark.parametrize("path", ["/leaderboards/", "/history/", "/profile/"])
def test_nonsense_in_the_address_does_no_harm(four, path):
    played(*four)
    names = ("game", "board", "by", "season", "page", "opponent", "circle", "result", "rating")
    client = client_for(four[0])
    for value in ("", "-1", "0", "9999", "9" * 30, "²", "\0", "mu"):
        assert client.get(path, dict.fromkeys(names, value)).status_code == 200


def result_for(game, player=None):
    seat = game.seats.filter(player=player).first() if player else None
    context = {"game": game, "my_seat": seat, "me": player}
    return words(render_to_string("standings/_result.html", context))


def test_a_result_shows_places_and_rating_changes(four, family):
    game = played(*four[:2], circle=family, seats={four[0]: {"vp": 15}})
    shown = result_for(game, four[0])
    assert "You win!" in shown
    assert "1 Ann You Circle rating 1105 +105 provisional Site rating 1105 +105" in shown
    assert "Circle rating 895 −105" in shown
    outside = result_for(game, four[3])
    assert "Ann wins!" in outside
    assert "Circle" not in outside
    assert "Frosts" not in outside


def test_a_result_says_why_it_is_unrated(four):
    ann, bob, cy, _di = four
    assert "a bot had a seat" in result_for(played(ann, "bot"))
    assert "a guest played" in result_for(played(ann, make_player("Nan")))
    assert "head start" in result_for(played(ann, bob, seats={bob: {"head_start_ms": 100}}))
    out = {ann: {"unrated": True}, cy: {"unrated": True, "conduct": "scrooge"}}
    shown = result_for(played(ann, bob, cy, seats=out))
    assert all(why in shown for why in ("too few", "put out a Scrooge", "put out by the host"))
    away = {ann: {"turns": 2, "stand_in_turns": 1}}
    assert "Rated last" in result_for(played(ann, bob, seats=away))
