import re
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client

from games.calendar import days, doors, tasks
from games.calendar.models import Door, Try
from games.calendar.progress import progress_of, streak_of
from games.jobs.worker import run_due
from games.players.locale import ZONE_COOKIE
from games.players.models import Device, Player
from games.players.visitors import COOKIE
from games.rules.tree import Take
from games.standings import circles
from harness.doors import FREE_ROWS, best_way, make_door, play_try, send_take
from harness.factories import client_for, make_player

HTMX = {"headers": {"HX-Request": "true"}}
BROWSER = {"Accept": "text/html"}
PATH = "/door/2026-12-01/"


def cards_on(response):
    return re.findall(r'data-card="(\w+)"', response.text)


def test_a_stranger_is_one_tap_from_the_board_and_becomes_a_guest_by_playing(door):
    client = Client()
    assert 'href="/door/"' in client.get("/").text
    assert "Take 1 of 4" in client.get("/door/", follow=True).text
    send_take(client, door, 1, 0, Take(0, 5, ("bell",) * 4))
    send_take(client, door, 2, 0, Take(0, 1))
    assert not Player.objects.exists()
    assert "Take 2 of 4" in send_take(client, door, 1, 0, Take(0, 1), **HTMX).text
    assert Player.objects.get().tries.get().takes == [Take(0, 1).as_record()]


def test_a_strangers_double_tap_without_javascript_makes_one_guest(door):
    form = {"try": 1, "seen": 0, "row": 1, "csrfmiddlewaretoken": "x" * 32}
    for client in (Client(), Client()):  # the browser drops the first answer, with its cookie
        client.cookies["csrftoken"] = "x" * 32
        assert "Take 2 of 4" in client.post(f"{PATH}take/", form, follow=True).text
    assert Player.objects.count() == 1


def test_a_site_by_invitation_shows_a_stranger_no_door(door, settings):
    settings.XMAS_INVITE_ONLY = True
    assert "/door/" not in Client().get("/").text
    assert "login" in Client().get(PATH).url
    send_take(Client(), door, 1, 0, Take(0, 1))
    assert not Player.objects.exists()


def test_a_second_device_continues_the_try_and_gives_no_take_back(door):
    nan = make_player()
    phone, tablet = client_for(nan), client_for(nan)
    for _double_tap in range(2):
        assert "Take 2 of 4" in send_take(phone, door, 1, 0, Take(0, 1), nan, **HTMX).text
    assert "Take 2 of 4" in tablet.get(PATH).text
    stale = send_take(tablet, door, 1, 0, best_way(door)[0], nan, follow=True)
    assert "had moved on" in stale.text
    send_take(tablet, door, 2, 0, Take(0, 1), nan)
    assert [each.takes for each in nan.tries.all()] == [[Take(0, 1).as_record()]]


@pytest.mark.parametrize(
    "form",
    [{}, {"row": "9"}, {"row": "2", "pay": ""}, {"row": "x"}, {"set": "bell.3.0"}, {"try": "-1"}],
)
def test_a_bad_take_is_refused_with_a_note(door, form):
    nan = make_player()
    sent = {"try": 1, "seen": 0, **form}
    assert "not played" in client_for(nan).post(f"{PATH}take/", sent, follow=True).text
    assert not Try.objects.exists()


def test_there_are_three_tries_in_any_time_zone(door):
    nan = make_player()
    for _try in range(3):
        play_try(nan, door)
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        Player.objects.update(time_zone=zone)
        send_take(client_for(nan), door, 4, 0, Take(0, 1), nan)
        assert client_for(nan).get(f"{PATH}play/").url == PATH
    assert nan.tries.count() == 3


def test_the_best_ends_the_door(door):
    nan = make_player()
    assert play_try(nan, door, best_way(door)).stars == 3
    send_take(client_for(nan), door, 2, 0, Take(0, 1), nan)
    assert nan.tries.count() == 1


def test_a_door_opens_at_the_players_own_midnight(door, clock):
    second, nan = make_door(date(2026, 12, 2)), make_player(time_zone="Asia/Taipei")
    client = client_for(nan)
    clock.move_to(datetime(2026, 12, 1, 15, 59, tzinfo=UTC))
    for page in ("", "play/", "best/"):
        early = client.get(f"/door/2026-12-02/{page}")
        assert "No peeking" in early.text
        assert cards_on(early) == []
    send_take(client, second, 1, 0, Take(0, 1), nan)
    assert not Try.objects.exists()
    clock.shift(timedelta(minutes=1))
    assert client.get("/door/").url == "/door/2026-12-02/"
    assert cards_on(client.get("/door/2026-12-02/"))


@pytest.mark.parametrize(
    ("hour", "zone", "is_open"),
    [(20, "Asia/Taipei", True), (26, "America/Los_Angeles", False), (26, None, True)],
)
def test_a_shared_link_opens_by_the_zone_of_a_browser_that_is_new(door, clock, hour, zone, is_open):
    path, browser = make_door(date(2026, 12, 2)).get_absolute_url(), Client(headers=BROWSER)
    clock.shift(timedelta(hours=hour - 12))
    assert browser.get("/door/")["Refresh"] == "0; url=/door/?zone="
    first = browser.get(path)
    assert (cards_on(first), "zone.js" in first.text) == ([], True)
    if zone:
        browser.cookies[ZONE_COOKIE] = zone
    second = browser.get(first["Refresh"].removeprefix("0; url="))
    assert bool(cards_on(second)) == is_open
    assert "Refresh" not in second


def test_a_later_try_shows_the_pile_in_order_as_far_as_it_was_dealt(door):
    nan = make_player("Nan")
    play_try(nan, door)  # the free row takes one card from the pile each time
    page = client_for(nan).get(f"{PATH}play/").text
    strip = re.search(r"pile-seen.*?</ol>", page, re.DOTALL)[0]
    assert tuple(re.findall(r'data-card="(\w+)"', strip)) == door.after([]).draw[:4]


def test_the_board_is_the_same_whatever_the_draw_pile_holds(door, monkeypatch):
    client = client_for(make_player())

    def board():
        return re.sub(r"\w{64}", "", client.get(PATH).text)  # without the masked CSRF tokens

    real, first = Door.after, board()
    assert door.seed not in re.findall(r"\w+", first)
    monkeypatch.setattr(
        Door, "after", lambda *args: replace(real(*args), draw=real(*args).draw[::-1], seed="x")
    )
    assert board() == first


def test_without_javascript_taps_choose_a_take_and_never_a_set(door):
    client, turn = client_for(make_player()), {"try": 1, "seen": 0}
    assert "Take row 3" in client.get(f"{PATH}play/", {**turn, "tap": "row-3"}).text
    tapped = client.get(f"{PATH}play/", {**turn, "tap": "card-gift"}).text
    assert '<p id="preview">To pay with a card' in tapped
    assert "Best sets" not in tapped


def test_moves_are_shown_only_to_circle_mates_whose_tries_are_over(door):
    nan, bob, stranger = make_player("Nan"), make_player("Bob"), make_player("Eve")
    circle = circles.create(nan, "Family")
    circles.join(circle, bob)
    watch = f"{PATH}tries/{play_try(bob, door, best_way(door)).pk}/?take=4"
    play_try(stranger, door, best_way(door))
    play_try(nan, door)
    client = client_for(nan)
    assert [client.get(path).url for path in (watch, f"{PATH}best/")] == [PATH, PATH]
    for page in (PATH, f"/c/{circle.slug}/"):
        text = client.get(page).text
        assert "Bob" in text
        assert 'aria-label="3 stars"' in text
        assert "/tries/" not in text
    play_try(nan, door)
    play_try(nan, door)
    for path in (watch, f"{PATH}best/?take=4"):
        assert f"worth {door.best} VP" in client.get(path).text
    assert client_for(stranger).get(watch).status_code == 404


def test_the_shared_text_holds_only_scores_and_a_link(door, clock):
    nan = make_player()
    play_try(nan, door)
    clock.shift(days.DAY)
    second = make_door(date(2026, 12, 2))
    play_try(nan, second)
    play_try(nan, second, best_way(second))
    page = client_for(nan).get("/door/2026-12-02/")
    assert page.context["share_text"].splitlines() == [
        "Xmas · Door 2 ⭐⭐⭐ 🔥2",
        "🎄⚪⚪⚪⚪⚪ 1/6",
        "🎄🎄🎄🎄🎄🎄 6/6",
    ]
    assert re.search(r'data-share="http://[^"]+/door/2026-12-02/"', page.text)


def test_a_late_door_earns_its_stars_and_its_part_of_the_picture_but_no_streak(door, clock):
    nan = make_player()
    clock.shift(days.DAY)
    play_try(nan, make_door(date(2026, 12, 2)))
    play_try(nan, door, best_way(door))
    assert progress_of(nan, door).late
    assert [streak_of(nan, date(2026, 12, day)) for day in (2, 3, 4)] == [1, 1, 0]
    page = client_for(nan).get("/calendar/").text
    assert "2 of its 24 parts" in page
    assert "4 stars" in page
    assert "/door/2026-12-03/" not in page


def test_a_child_on_a_parents_phone_plays_their_own_door(door, clock):
    nan = make_player("Nan")
    phone = client_for(nan)
    play_try(nan, door, best_way(door))
    assert "Take 1 of 4" in phone.post("/who/add/", {"name": "Kit", "next": PATH}, follow=True).text
    kit = Player.objects.get(name="Kit")
    send_take(phone, door, 1, 0, FREE_ROWS[0], nan)  # from a tab that was drawn for Nan
    assert not kit.tries.exists()
    send_take(phone, door, 1, 0, FREE_ROWS[0], kit)
    assert kit.tries.count() == 1
    clock.shift(timedelta(hours=1))
    assert "Who is playing?" in phone.get(PATH, follow=True).text


def test_a_take_after_signing_out_makes_no_new_guest(door):
    nan = make_player()
    client = client_for(nan)
    Device.objects.all().delete()
    assert client.cookies[COOKIE]
    assert "login" in send_take(client, door, 1, 0, Take(0, 1), nan).url
    assert Player.objects.count() == 1


def test_a_request_never_makes_a_door(db, clock):
    waiting = Client().get("/door/", follow=True)
    assert "still dealing" in waiting.text
    assert waiting["Refresh"]
    for day in ("2020-01-01", "2026-13-01", "0000-01-01"):
        assert Client().get(f"/door/{day}/").status_code == 404
    assert not Door.objects.exists()


def test_a_site_that_is_new_on_the_tenth_makes_today_first_and_all_of_advent(db, clock):
    clock.move_to(datetime(2026, 12, 10, tzinfo=UTC))
    assert doors.missing()[:3] == [date(2026, 12, day) for day in (10, 9, 11)]
    assert set(doors.missing()) == set(days.advent(2026)[:13])


@pytest.mark.slow
def test_the_job_makes_every_missing_door_and_replaces_none(door):
    """The two that are left missing are today's somewhere, so there is no pause between them."""
    for day in doors.missing()[2:]:
        make_door(day)
    tasks.make_doors.schedule(tasks.make_doors.name)
    run_due()
    assert doors.missing() == []
    assert len({each.seed for each in Door.objects.all()}) == 3
    assert make_door(door.day, "another").seed == door.seed
