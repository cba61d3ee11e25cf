"""Three browsers join, leave, switch, merge, remove, delete and rematch, in any order.

Everything goes through real requests. The test keeps its own account of who is signed in where.
"""

import os
import re
from collections import Counter
from unittest.mock import patch

import pytest
from django.db import transaction
from django.test import Client
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from games.lobby.rematch import rematch
from games.people.banning import ban
from games.people.deleting import delete
from games.people.merging import merge
from games.players.models import Circle, Player
from games.standings import circles
from games.tables.models import Game, Status
from games.tree import turns
from harness.factories import make_player
from harness.people import PASSWORD, make_account, playing, sign_in
from harness.reading import markup_for, words
from harness.tree_games import close, new_game, position

BROWSER = st.integers(0, 2)
PICK = st.integers(0, 11)
NAME = st.sampled_from(["Nan", "Bob"])
EFFORT = int(os.environ.get("XMAS_FUZZ", "1"))


def pick(choices, number):
    choices = list(choices)
    return choices[number % len(choices)] if choices else None


def names_in(markup):
    return set(re.findall(r"<bdi>(.*?)</bdi>", markup))


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo = transaction.atomic()
        self.undo.__enter__()
        self.browsers = [Client() for _browser in range(3)]
        self.signed_in = [set() for _browser in range(3)]
        self.account = make_account("Nan", "nan")
        # Start from a circle with one finished game and one in play, on a tablet and two phones.
        self.post(0, "/circles/", name="Bob", circle_name="Family")
        self.open_table(0, in_circle=True)
        self.join_circle(1, "Nan")
        for browser in (1, 2):
            self.sit(browser, 0, "Nan")
        self.add_player(0, "Nan")
        self.sit(0, 0, "Nan")
        self.start(0)
        self.finish(0)
        self.rematch_of_all(0)

    def teardown(self):
        transaction.set_rollback(True)
        self.undo.__exit__(None, None, None)

    def post(self, browser, path, **fields):
        """Any guest whom the request makes is signed in on this browser."""
        before = set(Player.objects.values_list("pk", flat=True))
        response = self.browsers[browser].post(path, fields)
        assert response.status_code < 500
        self.signed_in[browser] |= set(Player.objects.values_list("pk", flat=True)) - before
        return response

    def games(self, *statuses):
        return Game.objects.filter(status__in=statuses).order_by("-pk")[:2]

    def act(self, browser, number, status, path, **fields):
        if game := pick(self.games(status), number):
            self.post(browser, f"{game.get_absolute_url()}{path}/", **fields)

    def become(self, player_id):
        """Switch to this player wherever they are signed in, and return that browser."""
        for browser, players in enumerate(self.signed_in):
            if player_id in players:
                self.post(browser, "/who/", player=player_id)
                return browser
        return None

    def forget(self, player):
        for players in self.signed_in:
            players.discard(player.pk)

    # Devices and accounts

    @rule(browser=BROWSER, name=NAME)
    def add_player(self, browser, name):
        self.post(browser, "/who/add/", name=name, another="")

    @rule(browser=BROWSER, number=PICK)
    def switch(self, browser, number):
        anyone = pick(Player.objects.order_by("pk"), number)
        self.post(browser, "/who/", player=anyone.pk)

    @rule(browser=BROWSER, merges=st.booleans())
    def sign_in(self, browser, merges):
        client = self.browsers[browser]
        guest = playing(client)
        sign_in(client, "nan")
        if playing(client) != self.account:  # it was deleted or banned
            return
        self.signed_in[browser].add(self.account.pk)
        if merges and guest and guest.is_guest:
            self.post(browser, f"/who/same/{guest.pk}/", same="yes")
            self.forget(guest)

    @rule(browser=BROWSER)
    def sign_out(self, browser):
        if player := playing(self.browsers[browser]):
            self.post(browser, "/accounts/logout/")
            self.signed_in[browser].discard(player.pk)

    @rule(browser=BROWSER, banned=st.booleans())
    def delete_or_ban(self, browser, banned):
        if player := playing(self.browsers[browser]):
            if banned:
                ban(player)
            else:
                self.post(browser, "/settings/delete/", sure="on", password=PASSWORD)
            self.forget(player)

    # Tables

    @rule(browser=BROWSER, in_circle=st.booleans())
    def open_table(self, browser, in_circle):
        circle = Circle.objects.first() if in_circle else None
        self.post(
            browser, "/new/tree/", name="Bob", pace="1d", circle=circle.slug if circle else ""
        )

    @rule(browser=BROWSER, number=PICK, name=NAME)
    def sit(self, browser, number, name):
        self.act(browser, number, Status.LOBBY, "sit", name=name, another="")

    @rule(browser=BROWSER, number=PICK)
    def stand(self, browser, number):
        self.act(browser, number, Status.LOBBY, "stand")

    @rule(number=PICK)
    def remove_seat(self, number):
        game = pick(self.games(Status.LOBBY), number)
        seat = game and pick(game.seats.all(), number // 2)
        if seat and (browser := self.become(game.host_id)) is not None:
            self.act(browser, number, Status.LOBBY, "remove-seat", seat=seat.pk)

    @rule(number=PICK)
    def start(self, number):
        game = pick(self.games(Status.LOBBY), number)
        if game and (browser := self.become(game.host_id)) is not None:
            self.act(browser, number, Status.LOBBY, "start")

    @rule(browser=BROWSER, number=PICK)
    def pick_up(self, browser, number):
        game = pick(self.games(Status.PLAYING), number)
        if seat := game and pick(game.seats.all(), number // 2):
            url, fields = game.get_absolute_url(), {"seat": seat.number, "seen": game.move_count}
            page = self.post(browser, f"{url}tree/pick-up/", **fields)
            assert self.hand_on(page, game) in (None, seat)
            assert bool(self.hand_on(page, game)) <= (seat.player_id in self.signed_in[browser])

    @rule(number=PICK)
    def resign(self, number):
        if game := pick(self.games(Status.PLAYING), number):
            self.resign_seat(game, pick(game.seats.all(), number // 2))

    @rule(number=PICK)
    def finish(self, number):
        if game := pick(self.games(Status.PLAYING), number):
            winner = pick(game.seats.all(), number // 2)
            for seat in game.seats.exclude(pk=winner.pk):
                self.resign_seat(game, seat)

    def resign_seat(self, game, seat):
        if (browser := self.become(seat.player_id)) is not None:
            self.post(browser, f"{game.get_absolute_url()}tree/do/resign/", seat=seat.number)

    @rule(browser=BROWSER, number=PICK)
    def rematch(self, browser, number):
        self.act(browser, number, Status.FINISHED, "rematch", name="Bob", another="")

    @rule(number=PICK)
    def rematch_of_all(self, number):
        for browser in range(3):
            self.rematch(browser, number)

    # The circle

    @rule(browser=BROWSER, name=NAME)
    def join_circle(self, browser, name):
        if circle := Circle.objects.first():
            self.post(browser, f"/circles/join/{circle.invitation}/", name=name, another="")

    @rule(browser=BROWSER)
    def leave_circle(self, browser):
        if circle := Circle.objects.first():
            self.post(browser, f"/c/{circle.slug}/leave/")

    @rule(number=PICK, action=st.sampled_from(["remove", "add", "hand-over"]))
    def run_circle(self, number, action):
        circle, anyone = Circle.objects.first(), pick(Player.objects.order_by("pk"), number)
        if circle and (browser := self.become(circle.owner_id)) is not None:
            self.post(browser, f"/c/{circle.slug}/people/{anyone.pk}/{action}/")

    # What must always hold

    def hand_on(self, page, game):
        """The seat whose hand the page shows, if any."""
        hand = re.search(r'data-place="hand".*?</ul>', page.text, re.S)
        if hand is None:
            return None
        seat = game.seats.get(number=re.search(r'"choice" name="seat" value="(\d)"', page.text)[1])
        sizes = [int(size) for size in re.findall(r'data-size="([1-9]\d*)"', hand[0])]
        assert sorted(sizes) == sorted(Counter(position(game).hands[seat.number]).values())
        return seat

    @invariant()
    def nobody_sees_anothers_hand(self):
        for client, players in zip(self.browsers, self.signed_in, strict=True):
            player = playing(client)
            assert player is None or player.pk in players
            for game in self.games(Status.PLAYING):
                if seat := self.hand_on(client.get(game.get_absolute_url()), game):
                    # Unasked, a hand shows only where it is the browser's one seat.
                    assert list(game.seats.filter(player__in=players)) == [seat]
                    assert seat.player == player

    @invariant()
    def someone_has_the_controls(self):
        for game in Game.objects.filter(status__in=[Status.LOBBY, Status.PLAYING]):
            assert not game.host.has_gone
            assert not game.seats.filter(player=game.host).exclude(conduct="").exists()
            staying = game.seats.filter(conduct="")
            assert not any(seat.player.has_gone for seat in staying)
            assert not any(each.player.has_gone for each in game.invitations.all())

    @invariant()
    def the_circles_pages_agree(self):
        circle = Circle.objects.first()
        if circle is None:
            return
        if circle.owner.has_gone:  # banned, with nobody to hand it to
            assert all(member.has_gone for member in circle.members.all())
            return
        assert circle.members.filter(pk=circle.owner_id).exists()
        tree, board, book, games, people = (
            markup_for(circle.owner, f"/c/{circle.slug}/{page}").partition("</nav>")[2]
            for page in ("", "leaderboards/", "yearbook/", "games/", "people/")
        )
        listed = names_in(board)
        assert len(listed) == board.count("<bdi>")
        assert names_in(book) - {"Family"} == listed
        assert listed <= names_in(tree) <= names_in(people)  # the daily door lists every member
        assert listed <= names_in(people) & names_in(games)
        offered = re.search(r'id="opponent".*?</select>', games, re.S)[0]
        assert {words(name) for name in re.findall(r'"\d+">(.*?)<', offered)} == names_in(people)


@pytest.mark.slow
@pytest.mark.django_db
def test_hands_controls_and_circles_hold_in_any_order(clock):
    """Set XMAS_FUZZ to try that many times more."""
    how = settings(
        max_examples=8 * EFFORT,
        stateful_step_count=25,
        deadline=None,
        derandomize=True,
        phases=[Phase.generate],
    )
    with patch("secrets.SystemRandom.shuffle"):  # so that a failure can be run again
        run_state_machine_as_test(Evening, settings=how)


@pytest.mark.django_db
def test_a_merge_does_not_give_the_controls_to_someone_who_has_resigned():
    nan, guest = make_account("Nan"), make_player("Guest")
    game = new_game([guest, nan, "Bob", "Cy"])
    turns.resign(game, game.seats.get(player=nan))
    merge(guest, nan)
    game.refresh_from_db()
    assert (game.status, game.host.name) == (Status.PLAYING, "Bob")


@pytest.mark.django_db
def test_a_circle_whose_only_member_was_banned_goes_to_the_next_who_joins():
    circle, bob = circles.create(make_player(), "Family"), make_player("Bob")
    ban(circle.owner)
    circles.join(circle, bob)
    assert Circle.objects.get().owner == bob


@pytest.mark.django_db
def test_a_rematch_that_waited_only_for_a_deleted_player_starts():
    old = new_game(["Wendy", "Bob", "Cy"])
    close(old)
    wendy, bob, cy = (seat.player for seat in old.seats.all())
    for player in (wendy, bob):
        game = rematch(old, player)
    delete(cy)
    game.refresh_from_db()
    assert game.status == Status.PLAYING
