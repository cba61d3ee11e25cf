import re
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.rules.tree import Take, view
from games.rules.tree.cards import in_order
from games.tables.updates import announce
from games.tree import turns
from games.tree.positions import Played
from games.tree.tracking import known_cards
from harness.factories import client_for, make_player
from harness.tree_games import HTMX, Tab, new_game, play, play_until, position, seat, words
from tests.notices.helpers import HOUR

THREE = ("Wendy", "Bob", "Poki")


def unread(game, number):
    return seat(game, number).player.notices.filter(read_at=None).count()


def test_a_row_is_chosen_paid_for_changed_and_taken():
    game = new_game()
    first, second = dict.fromkeys(position(game).hands[0][::2])
    tab = Tab(game, 0)
    tab.tap("row-3")
    assert "Take row 3" in tab.text
    tab.tap(f"card-{second}", f"card-{first}")
    assert position(game).log == ()
    tab.post("move")
    assert position(game).log[0].move == Take(0, 3, (second, first))
    assert "Bob to play" in tab.text
    assert "Tell Bob" in tab.text


def test_a_move_sent_twice_is_stored_once_and_shows_no_error():
    game = new_game()
    tab = Tab(game, 0)
    tab.tap("row-1")
    sent = tab.fields
    for _tap in range(2):
        tab.post("move", **sent)
        assert 'id="note"' not in tab.html
    assert len(position(game).log) == 1


def test_a_move_from_a_stale_tab_gets_a_note_that_stays_beside_the_current_board():
    game = new_game()
    old = Tab(game, 0)
    old.tap("row-2", f"card-{position(game).hands[0][0]}")
    play(game, 2, how=lambda game: Take(position(game).turn, 1))
    old.post("move")
    assert len(position(game).log) == 2
    assert old.fields["seen"] == ["2"]
    turns.play(game, 2, Take(0, 1))
    old.refresh()
    assert "That move was not played" in old.text
    old.tap("row-1")
    assert "That move was not played" not in old.text


def test_without_javascript_a_stale_move_leads_to_the_board_and_its_note():
    game = new_game()
    tab = Tab(game, 0)
    play(game, 2)
    form = {**tab.fields, "row": 2, "pay": "bell"}
    page = tab.client.post(f"{tab.url}tree/move/", form, follow=True)
    assert "That move was not played" in words(page)
    assert "Your turn" in words(page)


@pytest.mark.parametrize(
    "form",
    [
        {},
        {"row": "5", "pay": ["santa"] * 4},
        {"row": "2", "pay": ""},
        {"row": "2", "pay": "<b>coal"},
        {"row": "9" * 5000},
        {"row": "²"},
        {"row": "77"},
        {"set": "bell.9.0"},
        {"set": ["bell.x.0", "santa.3.0"]},
        {"seen": "-1", "row": "1"},
    ],
)
def test_a_move_that_is_no_move_is_refused_in_words(form):
    game = new_game()
    tab = Tab(game, 0)
    tab.post("move", **form)
    assert "That move was not played" in tab.text
    assert position(game).log == ()
    assert tab.client.get(tab.url, {**tab.fields, **form, "tap": "slot-1"}).status_code == 200


def test_a_move_after_sign_out_never_looks_saved_and_signing_in_leads_back():
    game = new_game()
    tab = Tab(game, 0)
    tab.tap("row-1")
    tab.client = Client()
    sign_in = tab.post("move")["HX-Redirect"]
    assert position(game).log == ()
    page = tab.client.get(sign_in)
    assert "That was not saved" in words(page)
    assert "Which seat is yours?" in words(page)


def test_a_page_drawn_for_one_player_cannot_act_for_the_next_on_that_device():
    game = new_game()
    tab = Tab(game, 0)
    tab.client = client_for(seat(game, 1).player)
    assert tab.refresh()["HX-Redirect"] == game.get_absolute_url()
    tab.post("do/resign")
    assert position(game).log == ()


def test_chat_changes_nothing_and_a_resignation_keeps_a_half_made_choice():
    game = new_game(THREE)
    tab = Tab(game, 0)
    card = position(game).hands[0][0]
    tab.tap("row-2", f"card-{card}")
    announce(game)
    assert tab.refresh().status_code == 204
    turns.resign(game, seat(game, 2))
    tab.refresh()
    assert "Poki resigned." in tab.text
    assert (tab.fields["row"], tab.fields["pay"], tab.fields["seen"]) == (["2"], [card], ["1"])


def test_two_devices_both_hold_the_seat_and_stay_current():
    game = new_game()
    phone, tablet = Tab(game, 0), Tab(game, 0)
    phone.tap("row-1")
    phone.post("move")
    tablet.refresh()
    assert "You took row 1" in tablet.text
    assert 'data-start="row-1" data-end="hand"' in tablet.html


def test_only_a_real_look_settles_the_turn_notice():
    game = new_game()
    forgotten = Tab(game, 1)
    play(game)
    forgotten.refresh()
    for headers in (
        {"Cache-Control": "max-age=0"},  # the lobby reloading itself
        {"Referer": f"http://testserver{forgotten.url}"},
        {"Sec-Purpose": "prefetch"},
    ):
        forgotten.client.get(forgotten.url, headers=headers)
    forgotten.post("seen", seen="0")
    assert unread(game, 1) == 1
    forgotten.post("seen")
    assert unread(game, 1) == 0
    play(game)
    assert unread(game, 0) == 1
    Tab(game, 0)
    assert unread(game, 0) == 0


def test_whatever_may_hold_a_hand_is_never_stored():
    tab = Tab(new_game(), 0)
    answers = [tab.response, tab.refresh(), tab.post("move", row=1)]
    assert all("no-store" in answer["Cache-Control"] for answer in answers)


def with_other_secrets(now, viewer):
    """The same game as far as `viewer` can know, with every hidden card changed for another."""

    def other(cards):
        return tuple("santa" if card == "bell" else "bell" for card in cards)

    known = known_cards(view(now, None))
    hands = tuple(
        hand if number == viewer else in_order(known[number] + ("santa",) * hidden)
        for number, hand in enumerate(now.hands)
        for hidden in [len(hand) - len(known[number])]
    )
    rewards = tuple(
        cards if event.move.seat == viewer else other(cards)
        for event, cards in zip(now.log, now.rewards, strict=True)
    )
    return replace(now, hands=hands, rewards=rewards, draw=other(now.draw), seed="another")


def all_that_is_sent(game, client, now):
    with patch("games.tree.board.played", return_value=Played(now, frozenset())):
        tab = Tab(game, client=client)
        pages = [tab.html]
        tab.fields.update(seen=[str(game.move_count - 2)], stamp=[""])
        pages.append(tab.refresh().text)
        for tap in ("best", "row-3"):
            tab.tap(tap)
            pages.append(tab.html)
    return [re.sub(r'(csrfmiddlewaretoken" value=|CSRFToken": )"\w+"', "", page) for page in pages]


@pytest.mark.parametrize("viewer", [0, 1, 2, "stranger", "second account"])
def test_no_page_holds_a_card_that_its_viewer_may_not_see(viewer):
    game = play_until(new_game(THREE), lambda now: now.rewards and now.rewards[-1])
    now = position(game)
    number = viewer if isinstance(viewer, int) else None
    if viewer == "stranger":
        client = Client()
    else:
        client = client_for(make_player("Wendy") if number is None else seat(game, number).player)
    client.get(game.get_absolute_url())  # settles any notice
    real = all_that_is_sent(game, client, now)
    assert real == all_that_is_sent(game, client, with_other_secrets(now, number))
    assert game.seed not in "".join(real)
    if number is not None:  # and the comparison does notice a hand that differs
        hands = tuple(("santa",) * len(hand) for hand in now.hands)
        assert real != all_that_is_sent(game, client, replace(now, hands=hands))


def test_a_finished_game_shows_its_result_above_the_last_board():
    game = play_until(new_game(option=3), lambda now: now.over)
    text = Tab(game, client=Client()).text
    assert text.index("The game is over.") < text.index("wins!") < text.index("Row 1")
    assert game.seed in text


def test_the_board_needs_no_more_queries_for_more_players_or_moves():
    def queries(game):
        tab = Tab(game, position(game).turn)
        with CaptureQueriesContext(connection) as page:
            tab.client.get(tab.url)
        counts = [len(page)]
        with CaptureQueriesContext(connection) as tapped:
            tab.tap("row-1")
        return [*counts, len(tapped)]

    short, long = new_game(), new_game([*THREE, "Nan", "Zoë"], option=20)
    play(short, 2)
    play(long, 30)
    page, tap = queries(short)
    assert queries(long) == [page, tap]
    assert page <= 18
    assert tap <= 9


def test_coming_back_shows_what_you_lost_before_the_moves():
    def lost_twice_removed(now):
        return len(now.log) > 3 and any(loss.seat == now.turn for loss in now.log[-2].losses)

    game = play_until(new_game(THREE), lost_twice_removed)
    now = position(game)
    since = Tab(game, now.turn).text.split("Since your last turn")[1].split("All moves")[0]
    assert since.startswith(" You lost ")
    movers = re.findall(r"(\w+) (?:took row|scored)", since)
    assert movers == [THREE[event.move.seat] for event in now.log[-2:]]


@pytest.mark.parametrize("tracker", [True, False])
def test_the_host_can_switch_off_the_tracker(tracker):
    game = new_game(settings={"tracker": tracker})
    play(game)
    assert ("what the moves so far prove" in Tab(game, 1).text) == tracker


def test_after_a_move_a_button_leads_to_the_game_that_is_due_soonest(clock):
    wendy = make_player()
    new_game([wendy, "Bob"], pace="none")
    new_game(["Bob", wendy], pace="2m")
    game, urgent = new_game([wendy, "Bob"]), new_game([wendy, "Poki"], pace="12h")
    tab = Tab(game, 0)
    tab.post("move", row=1)
    assert f'id="next-game" href="{urgent.get_absolute_url()}"' in tab.html


def test_names_are_shown_as_typed_and_two_nans_are_told_apart():
    game = new_game(["Nan", "Nan", "<i>O'Brien 100%", "שלום 🎄", "小明"])
    play(game, 5)
    tab = Tab(game, client=Client())
    for name in ("Nan", "Nan 2", "&lt;i&gt;O&#x27;Brien 100%", "שלום 🎄", "小明"):
        assert f"<bdi>{name}</bdi> took row" in tab.html
    assert "<i>O" not in tab.html


def test_a_deadline_is_shown_in_the_viewers_time_zone(clock):
    clock.shift(11.5 * HOUR)
    game = new_game(["Wendy", make_player("Poki", time_zone="Asia/Taipei")])
    assert "Due Wed at 11:30 pm UTC" in Tab(game, 0).text
    assert "Due Thursday at 7:30 am" in Tab(game, 1).text


def test_remarks_stand_in_the_log_where_they_happened():
    game = new_game(THREE)
    turns.resign(game, seat(game, 0))
    play(game)
    tab = Tab(game, 2)
    assert "Bob is now the host." not in tab.text
    tab.show(tab.client.get(tab.url, {"more": ""}))  # as the link does, without JavaScript
    assert re.search('<details class="sheet" id="moves"[^>]* open>', tab.html)
    log = tab.text.split("All moves")[1]
    assert log.index("Bob took") < log.index("Bob is now the host.") < log.index("Wendy resigned")


def test_only_a_post_changes_anything():
    tab = Tab(new_game(), 0)
    for path in ("move/", "seen/", "do/resign/"):
        assert tab.client.get(f"{tab.url}tree/{path}", tab.fields, headers=HTMX).status_code == 405


def test_the_rules_credit_the_designer_and_mark_what_is_ours(client):
    text = words(client.get("/rules/tree/"))
    assert all(phrase in text for phrase in ("Zong-Ger", "Our rule", "unofficial"))


def test_the_whole_log_is_sent_only_to_a_page_that_shows_it():
    game = new_game()
    tab = Tab(game, 1)
    drawn_at = tab.fields["stamp"]
    play(game)
    tab.refresh()
    assert "Your turn" in tab.text
    assert "Wendy took row" not in tab.text.split("All moves")[1]
    assert tab.refresh().status_code == 204

    tab.fields["more"] = drawn_at
    tab.refresh()
    assert "Wendy took row" in tab.text.split("All moves")[1]
    tab.fields["more"] = tab.fields["stamp"]
    assert tab.refresh().status_code == 204
