import re
from datetime import UTC, datetime, timedelta
from itertools import combinations

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from games.people.circles import hand_on
from games.people.merging import merge
from games.players.models import Circle, Player
from games.standings import circles, naughty_list, ornaments
from games.standings.awards import FEATS, RECORDS
from games.standings.yearbook import yearbook_of
from harness.factories import client_for, make_game, make_player
from harness.reading import markup_for, rows_for, words
from harness.results import played, seated

pytestmark = pytest.mark.django_db


def link(circle):
    circle.refresh_from_db()
    return f"/circles/join/{circle.invitation}/"


def post(player, circle, action):
    return client_for(player).post(f"/c/{circle.slug}/{action}/")


def test_a_stranger_founds_a_circle_with_two_names(client):
    assert client.post("/circles/", {"circle_name": " \u2800", "name": "Nan"}).status_code == 400
    assert not Player.objects.exists()
    page = client.post("/circles/", {"circle_name": "<b>Us</b>", "name": "Nan"}, follow=True)
    circle = Circle.objects.get()
    assert (circle.owner.name, list(circle.members.all())) == ("Nan", [circle.owner])
    assert link(circle) in page.text
    assert "<b>Us" not in page.text


@pytest.mark.parametrize("founds", [True, False])
def test_a_guest_who_never_gave_a_name_is_asked_for_one(family, founds):
    fox = make_player("Fox", named=False)
    phone, path = client_for(fox), "/circles/" if founds else link(family)
    assert 'name="name"' in phone.get(path).text
    assert phone.post(path, {"circle_name": "Us", "name": " "}).status_code == 400
    phone.post(path, {"circle_name": "Us", "name": "Dad"})
    assert fox.circles.get().members.get(pk=fox.pk).name == "Dad"
    assert 'name="name"' not in phone.get("/circles/").text


def test_a_guest_with_no_name_can_still_post_a_form_that_asked_for_none(family):
    fox = make_player("Fox", named=False)
    client_for(fox).post(link(family))
    assert family.members.get(pk=fox.pk).name == "Fox"


def test_a_site_by_invitation_lets_strangers_join_but_not_found(client, family, settings):
    settings.XMAS_INVITE_ONLY = True
    assert client.post("/circles/", {"circle_name": "Us", "name": "Nan"}).status_code == 400
    assert client.post(link(family), {"name": "Nan"}).status_code == 302


def test_opening_the_link_changes_nothing_and_a_name_joins(client, family, four):
    assert family.slug not in client.get(link(family)).text
    client_for(four[3]).get(link(family))
    assert client.post(link(family), {"name": " "}).status_code == 400
    assert (family.members.count(), Player.objects.count()) == (3, 4)
    for _tap in range(2):
        assert client.post(link(family), {"name": "Nan"}).url == f"/c/{family.slug}/"
    assert family.members.filter(name="Nan", user=None).count() == 1


@pytest.mark.parametrize("page", ["", "leaderboards/", "games/", "yearbook/", "people/"])
def test_a_circle_is_private(family, four, client, page):
    path = f"/c/{family.slug}/{page}"
    assert client_for(four[1]).get(path).status_code == 200
    assert client_for(four[3]).get(path).status_code == 404
    assert client.get(path).status_code == 302


def test_only_the_owner_has_the_controls_and_only_by_post(family, four):
    cy = four[2].pk
    for action in ("renew", *(f"people/{cy}/{verb}" for verb in ("remove", "hand-over", "pardon"))):
        assert post(four[1], family, action).status_code == 403
        assert client_for(four[0]).get(f"/c/{family.slug}/{action}/").status_code == 405
    assert post(four[1], family, "edit").status_code == 403


def test_a_removed_member_needs_a_new_link(family, four):
    ann, bob = four[:2]
    game = played(bob, ann, circle=family)
    old = link(family)
    post(ann, family, f"people/{bob.pk}/remove")
    assert len(rows_for(ann, f"/c/{family.slug}/leaderboards/")) == 1
    assert game.slug in markup_for(bob, "/history/")
    assert "You were removed" in client_for(bob).post(old).text
    post(ann, family, "renew")
    assert client_for(bob).post(old).status_code == 404
    assert client_for(bob).post(link(family)).status_code == 302
    assert len(rows_for(ann, f"/c/{family.slug}/leaderboards/")) == 2


def test_a_removed_member_is_told_why_and_a_stranger_learns_nothing(family, four):
    ann, bob, cy, di = four
    post(ann, family, f"people/{bob.pk}/remove")
    post(cy, family, "leave")
    home = f"/c/{family.slug}/"
    for path in (home, link(family)):
        page = client_for(bob).get(path).text
        assert "You were removed" in page
        assert "You will join" not in page
    assert "You may have left it" in client_for(cy).get(home).text
    real, unreal = (client_for(di).get(path) for path in (home, "/c/nosuchcircle/"))
    assert (real.status_code, words(real.text)) == (404, words(unreal.text))


def test_only_the_owner_adds_back_someone_who_was_removed(family, four):
    ann, bob, cy, _di = four
    circles.remove(family, bob)
    with pytest.raises(circles.CircleError, match="Bob was removed"):
        circles.add(family, bob, by=cy)
    assert not bob.circles.exists()
    circles.add(family, bob, by=ann)
    assert (bob.circles.get(), family.removals.count()) == (family, 0)


def test_a_shared_device_offers_to_add_a_removed_player_only_to_the_owner(family, four):
    client, people = client_for(four[1]), f"/c/{family.slug}/people/"
    client.post(reverse("players:add"), {"name": "Kid"})
    kid = Player.objects.get(name="Kid")
    circles.join(family, kid)
    circles.remove(family, four[1])
    shown = words(client.get(people).text)
    assert "Bob was removed" in shown
    assert "Add Bob" not in shown
    circles.hand_over(family, kid)
    assert "Add Bob" in words(client.get(people).text)
    client.post(reverse("standings:add_member", args=[family.slug, four[1].pk]))
    assert four[1].circles.exists()


def test_a_new_owner_is_told_why(family, four):
    ann, bob = four[:2]
    for giver in (ann, bob):  # handing it to oneself is no news
        post(giver, family, f"people/{bob.pk}/hand-over")
    title = f"You now own the circle {family.name}"
    assert bob.notices.values_list("title", "body").get() == (title, "Ann handed it over to you.")
    hand_on(bob)
    told = ann.notices.values_list("title", "body").get()
    assert told == (title, "Its last owner is no longer on this site.")


def test_the_owner_hands_over_before_leaving(family, four):
    ann, bob, _cy, di = four
    for action in ("leave", f"people/{ann.pk}/remove", f"people/{di.pk}/hand-over"):
        post(ann, family, action)
    assert Circle.objects.get(members=ann).owner == ann
    post(ann, family, f"people/{bob.pk}/hand-over")
    post(ann, family, "leave")
    assert Circle.objects.get().owner == bob
    assert not ann.circles.exists()


def test_the_last_to_leave_deletes_the_circle_but_not_its_games(family, four):
    game = played(*four[:2], circle=family)
    for member in four[2::-1]:
        post(member, family, "leave")
    assert not Circle.objects.exists()
    assert game.slug in markup_for(four[1], "/history/")


def test_the_owner_sets_the_zone(family, four):
    client, path = client_for(four[0]), f"/c/{family.slug}/edit/"
    assert client.post(path, {"circle_name": "Us", "time_zone": "North/Pole"}).status_code == 400
    client.post(path, {"circle_name": "Us", "time_zone": "Asia/Taipei"})
    assert Circle.objects.values_list("name", "time_zone").get() == ("Us", "Asia/Taipei")


def test_each_game_of_the_season_hangs_an_ornament_in_the_winners_colour(family, four, clock):
    fox, twin = make_player("Nan", avatar="fox"), make_player("Nan", avatar="fox")
    old = played(fox, four[0], circle=family)
    clock.shift(timedelta(days=60))
    games = [played(winner, four[0], circle=family) for winner in (fox, twin, "bot")]
    played(fox, four[0]), seated(fox, four[0], circle=family)

    def hung(query=""):
        markup = markup_for(four[1], f"/c/{family.slug}/{query}")
        return re.findall(r'<a class="colour-(\w+)" href="/g/(\w+)/"', markup)

    assert hung() == list(zip(("fox", "squirrel", "bot"), (g.slug for g in games), strict=True))
    assert hung("?season=2026") == [("fox", old.slug)]


@pytest.mark.parametrize("count", [0, 1, 21, 22, 120, ornaments.PER_TREE])
def test_ornaments_never_overlap(count):
    size, spots = ornaments.hang(count)
    assert len(spots) == count
    assert all(size / 2 <= spot.x <= ornaments.WIDTH - size / 2 for spot in spots)
    for one, other in combinations(spots, 2):
        assert (one.x - other.x) ** 2 + (one.y - other.y) ** 2 >= (0.95 * size) ** 2


def names(circle):
    return [[each.person.name for each in people] for people in naughty_list.lists(circle)]


def test_naughty_until_pardoned_and_again_for_a_new_offence(family, four):
    ann, bob, cy, di = four
    conduct = {bob: {"conduct": "cheat"}, cy: {"conduct": "left"}}
    played(ann, cy, bob, kind="rush", circle=family, seats=conduct)
    played(di, ann, kind="rush", seats={ann: {"conduct": "cheat"}})
    assert names(family) == [["Bob"], ["Ann", "Cy"]]
    for _tap in range(2):
        post(ann, family, f"people/{bob.pk}/pardon")
    assert names(family) == [[], ["Ann", "Bob", "Cy"]]
    seated(ann, cy, bob, kind="rush", circle=family, seats={bob: {"conduct": "scrooge"}})
    assert names(family)[0] == ["Bob"]
    assert "A Scrooge on" in markup_for(cy, f"/c/{family.slug}/")


def test_the_lists_clear_at_the_circles_new_year(family, four, clock):
    family.time_zone = "America/Denver"
    played(*four[:2], kind="rush", circle=family, seats={four[1]: {"conduct": "cheat"}})
    clock.move_to(datetime(2027, 1, 1, 6, 59, tzinfo=UTC))
    assert names(family) == [["Bob"], ["Ann"]]
    clock.shift(timedelta(minutes=1))
    assert names(family) == [[], []]


def test_the_yearbook_has_champions_and_a_true_award_for_everyone(family, four, clock):
    ann, bob, cy, di = four
    lone = make_player("Lone")
    for _ in range(2):
        played(ann, bob, cy, circle=family)
    times = {cy: {"reactions_ms": [250]}, ann: {"reactions_ms": [400]}}
    played(cy, ann, di, kind="rush", circle=family, seats=times)
    played("bot", lone, circle=family)
    played(di, bob), played(di, bob), played(di, bob)
    book = yearbook_of(family, 2026)
    assert [(each.person.name, each.standing.kind) for each in book.champions] == [
        ("Ann", "tree"),
        ("Cy", "rush"),
    ]
    assert {each.person.name: tuple(each.award) for each in book.honours} == {
        "Ann": ("most_wins", 2),
        "Bob": ("most_seconds", 2),
        "Cy": ("quickest", 250),
        "Di": ("played", 1),
        "Lone": ("played", 1),
    }
    shown = words(markup_for(bob, f"/c/{family.slug}/yearbook/"))
    assert "Ann Star on top Won 2 games. Nobody won more." in shown


def test_a_circle_that_always_gives_a_head_start_still_has_a_champion(family, four, clock):
    played(four[1], four[0], kind="rush", circle=family, seats={four[1]: {"head_start_ms": 300}})
    assert [each.person.name for each in yearbook_of(family, 2026).champions] == ["Bob"]


def test_every_award_has_words_of_its_own():
    keys = [measure.key for measure in (*RECORDS, *FEATS)]
    said = {words(render_to_string("standings/_award.html", {"key": key, "n": 37})) for key in keys}
    assert len(said) == len(keys)
    assert all("37" in sentence for sentence in said)


def test_the_yearbook_has_one_entry_for_a_player_who_turned_out_to_sit_twice():
    wendy, guest = make_player(account=True), make_player("Guest")
    circle = Circle.objects.create(name="Family", owner=wendy)
    circle.members.add(wendy)
    make_game(players=[wendy, guest], circle=circle)
    merge(guest, wendy)
    book = yearbook_of(circle, wendy.results.get().circle_season)
    assert [honour.person.name for honour in book.honours] == ["Wendy"]
