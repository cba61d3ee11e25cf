import csv
import io
import json
import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.core.downloads import with_lists
from games.people.deleting import delete
from games.standings import history, people
from games.standings.charts import Series, line_chart, round_levels
from games.standings.spreadsheet import as_text
from games.tables import store
from harness.factories import client_for, make_player
from harness.reading import markup_for, rows_for, words
from harness.results import played, seated

pytestmark = pytest.mark.django_db


def slugs(player, path):
    return re.findall(r'href="/g/(\w+)/"', markup_for(player, path))


def test_filters(four, family):
    ann, bob, cy, _di = four
    won, lost = played(ann, bob), played(cy, ann, kind="rush", circle=family)
    closed = seated(ann, bob)
    store.end(closed, None)
    played(bob, cy), seated(ann, cy)
    for query, games in {
        "": [lost, won],
        "game=rush": [lost],
        f"opponent={bob.pk}": [won],
        f"circle={family.slug}": [lost],
        "result=won": [won],
        "result=lost": [lost],
        "result=closed": [closed],
        f"result=closed&game=tree&opponent={bob.pk}": [closed],
        "result=won&game=rush": [],
    }.items():
        assert slugs(ann, f"/history/?{query}") == [game.slug for game in games], query


def test_a_circles_history_has_all_its_games_and_no_others(four, family):
    ann, bob, cy, _di = four
    theirs, rush = played(bob, cy, circle=family), played(ann, cy, kind="rush", circle=family)
    played(ann, bob), seated(ann, bob, circle=family)
    path = f"/c/{family.slug}/games/"
    assert slugs(ann, path) == [rush.slug, theirs.slug]
    assert slugs(ann, f"{path}?game=rush") == [rush.slug]
    assert slugs(ann, f"{path}?opponent={bob.pk}") == [theirs.slug]


def test_paging_keeps_the_filters(four, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    games = [played(*four[:2]).slug for _ in range(3)]
    assert slugs(four[0], "/history/?game=tree") == games[:0:-1]
    assert "?game=tree&amp;page=2" in markup_for(four[0], "/history/?game=tree")
    assert slugs(four[0], "/history/?page=2") == games[:1]
    assert 'rel="next"' not in markup_for(four[0], "/history/?page=2")


def test_dates_follow_the_viewers_zone(clock):
    east, west = make_player("E", time_zone="Asia/Taipei"), make_player("W", time_zone="UTC")
    clock.move_to(datetime(2026, 12, 24, 23, 30, tzinfo=UTC))
    played(east, west)
    assert "Dec. 25, 2026, 7:30 a.m." in rows_for(east, "/history/")[0]
    assert "Dec. 24, 2026, 11:30 p.m." in rows_for(west, "/history/")[0]


def test_a_deleted_players_games_stay_for_the_others(four):
    played(*four[:2])
    delete(four[0])
    assert "Winner: Former player 0 VP Bob" in rows_for(four[1], "/history/")[0]
    assert "Ann" not in markup_for(four[1], "/history/")


def test_no_page_leads_a_stranger_to_a_game_or_a_circle(four, family):
    game = played(*four[:3], circle=family)
    ann, di = four[0].pk, four[3]
    played(di, four[0])
    for path in (
        "/leaderboards/?board=site",
        "/leaderboards/?board=own",
        f"/players/{ann}/?rating={family.slug}",
        f"/history/?opponent={ann}&circle={family.slug}",
    ):
        shown = markup_for(di, path)
        assert not any(secret in shown for secret in (game.slug, family.slug, family.name)), path


def test_a_guests_profile_is_for_those_who_have_met_them(four, client):
    nan = make_player("Nan")
    played(nan, four[0])
    path = f"/players/{nan.pk}/"
    assert "From their games with you. Games 1 Wins 1" in words(markup_for(four[0], path))
    assert client_for(four[1]).get(path).status_code == client.get(path).status_code == 404


def test_a_profile_has_a_chart_with_its_table_and_head_to_head_scores(four):
    ann, bob, cy, _di = four
    played(ann, bob), played(bob, cy, ann), played(ann, bob, "bot")
    markup = markup_for(ann, "/profile/")
    assert len(re.search(r'<polyline[^>]*points="([^"]+)"', markup)[1].split()) == 3
    assert re.search(r"Date Rating Start 1000 .*? 1105 ", words(markup))
    assert "Opponent You They Bob 2 1 Cy 0 1" in words(markup)


@pytest.mark.parametrize(("low", "high"), [(0, 0), (0, 1), (0, 17), (895, 1105), (-40, 2300)])
def test_a_charts_levels_enclose_its_values(low, high):
    levels = round_levels(low, high)
    assert levels[0] <= low <= high <= levels[-1]
    assert 2 <= len(levels) <= 6


def test_a_stepped_line_holds_its_value_until_the_next():
    chart = line_chart("VP", "Move", ["0", "1"], [Series("Ann", [0, 4])], stepped=True)
    assert chart.lines[0].points == "40.0,164.0 326.0,164.0 326.0,14.0"


def test_results_as_csv(four):
    odd = make_player('=SUM(1,"2")')
    played(odd, four[0], make_player("Zoë"), seats={four[0]: {"vp": 7}})
    played(*four[:2], kind="rush", seats={four[0]: {"reactions_ms": [300]}})
    running = seated(*four[:2])
    content = client_for(four[0]).get("/history/results.csv").content
    first, second = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert first["opponents"] == '\'=SUM(1,"2"), Zoë'
    assert (first["place"], first["vp"], first["unrated"]) == ("2", "7", "guests")
    assert (second["site_change"], second["median_reaction_ms"]) == ("105", "300")
    exported = json.dumps(with_lists(people.lazy_export(four[0])))
    assert json.loads(exported)["results"][1]["ratings"][0]["rating"] == 1105
    assert running.seed not in content.decode() + exported


@pytest.mark.parametrize("name", ["=1+1", "+44", "-x", "@me", "007", "1/2", "May 5", "true"])
def test_names_stay_text_in_a_spreadsheet(name):
    assert as_text(name) == f"'{name}"


def test_plain_names_are_left_alone_but_not_a_formula_after_a_semicolon():
    assert [as_text(name) for name in ("O'Brien", "小明", "a;=b")] == ["O'Brien", "小明", "a;'=b"]


def test_every_list_costs_a_fixed_number_of_queries(four, family):
    ann, home = four[0], f"/c/{family.slug}"
    paths = [
        "/history/", "/history/results.csv", "/leaderboards/", "/leaderboards/?board=own",
        "/profile/", f"/players/{four[1].pk}/", "/circles/", f"{home}/", f"{home}/games/",
        f"{home}/leaderboards/", f"{home}/yearbook/", f"{home}/people/",
    ]  # fmt: skip
    client = client_for(ann)

    def play_with(*others):
        family.members.add(*others)
        for kind in ("tree", "rush"):
            seats = {others[-1]: {"conduct": "cheat"}}
            played(others[0], ann, *others[1:], kind=kind, circle=family, seats=seats)

    def costs():
        found = {}
        for path in paths:
            client.get(path)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            found[path] = len(queries)
        return found

    play_with(four[1])
    few = costs()
    for number in range(5):
        play_with(*(make_player(f"New {number}{n}", account=True) for n in range(3)))
        ann.circles.create(name="More", owner=ann)
    assert costs() == few
    assert few.pop(f"{home}/") <= 22, few  # it also has the calendar and the league
    assert max(few.values()) <= 13, few


def test_the_download_holds_the_games_that_were_shown(four):
    ann, bob, cy, _di = four
    played(ann, bob), played(cy, ann), played(ann, cy, kind="rush")
    listing = markup_for(ann, f"/history/?result=won&opponent={cy.pk}").partition('id="listing"')[2]
    link = re.search(r'href="(/history/results.csv[^"]*)"', listing)[1].replace("&amp;", "&")
    _head, *rows = client_for(ann).get(link).getvalue().decode().splitlines()
    assert [row.split(",")[1] for row in rows] == ['"rush"']


def test_an_empty_filter_still_offers_all_results_as_csv(four):
    played(*four[:2])
    assert 'href="/history/results.csv"' in markup_for(four[0], "/history/?game=rush")
