"""A guest who comes back in a browser that does not know them."""

import pytest
from django.test import Client
from django.urls import reverse

from games.parties import controls, door, returning, rounds, verify
from games.parties.board import Board, Onlooker
from games.parties.models import Party
from games.parties.standings import guests_of, standings_of
from games.people.merging import merge
from harness.factories import client_for, make_player
from harness.parties import change, make_party, play_party, play_round, play_table
from harness.people import make_account

pytestmark = pytest.mark.django_db

PANEL = {"HX-Request": "true", "HX-Target": "controls"}


class Return:
    """Nan has played a round, and joins again from a new browser."""

    def __init__(self, nan="Nan", rounds=4):
        self.party = party = make_party([nan, "Bob", "Poki"], ["A", "B"], hands=1, rounds=rounds)
        play_round(party)
        self.path, self.phone, self.host = (
            party.get_absolute_url(),
            Client(),
            client_for(party.host),
        )
        self.phone.post(f"{self.path}join/", {"name": "Nan", "team": party.teams.last().pk})
        self.earlier, self.later = party.guests.first(), party.guests.last()

    def claim(self):
        return self.phone.post(f"{self.path}claim/", {"earlier": self.earlier.pk}, follow=True)

    def answer(self, do="grant_claim", by=None):
        form = {"do": do, "guest": self.later.pk, "earlier": self.earlier.pk}
        answer = (by or self.host).post(f"{self.path}controls/", form, headers=PANEL)
        for each in (self.party, self.earlier, self.later):
            each.refresh_from_db()
        return answer

    def shown_to(self, player):
        return "".join(Board(self.party).fragments(Onlooker(player.pk, "en", False)).values())

    def rounds_of(self, guest):
        return sorted(guest.scores.values_list("table__round", flat=True))


def test_the_host_gives_them_their_name_team_and_points_and_nothing_else():
    nan = Return()
    party, had = nan.party, standings_of(nan.party).totals[nan.earlier.pk]
    assert f"{nan.path}claim/" in nan.shown_to(nan.later.player)
    assert f'"{nan.earlier.pk}" selected' in nan.phone.get(f"{nan.path}claim/").text
    nan.claim()
    assert "grant_claim" in nan.shown_to(party.host)
    assert "grant_claim" in nan.host.get(f"{nan.path}controls/", headers=PANEL).text
    nan.answer()
    assert standings_of(party).totals[nan.later.pk] == had
    assert (nan.later.name, nan.later.team) == ("Nan", nan.earlier.team)
    assert not nan.later.player.seats.exists()
    play_party(party)
    assert sorted(row.guest.name for row in standings_of(party).rows) == ["Bob", "Nan", "Poki"]
    assert not list(verify.faults())


def test_nothing_moves_unless_the_guest_asked_and_the_host_agreed():
    nan = Return()
    nan.answer()
    nan.claim()
    assert nan.answer(by=nan.phone).status_code == 400
    nan.answer("refuse_claim")
    nan.answer()
    nan.phone.post(f"{nan.path}claim/", {"earlier": nan.party.guests.all()[1].pk})
    nan.answer()  # the host's page still shows the first claim
    assert not nan.party.guests.filter(removed=True).exists()
    assert nan.rounds_of(nan.later) == []


def test_a_host_cannot_grant_their_own_claim():
    nan = Return()
    nan.claim()
    Party.objects.update(host=nan.later.player)
    assert "A host cannot ask" in nan.answer(by=nan.phone).text
    assert "A host cannot ask" in nan.claim().text
    assert nan.rounds_of(nan.earlier) == [1]


def test_the_earlier_browser_takes_its_points_back():
    nan = Return()
    nan.claim()
    nan.answer()
    play_round(nan.party)
    assert "take-back/" in nan.shown_to(nan.earlier.player)
    client_for(nan.earlier.player).post(f"{nan.path}take-back/")
    assert (nan.rounds_of(nan.earlier), nan.rounds_of(nan.later)) == ([1], [2])
    here = nan.party.guests.filter(removed=False)
    assert [each.name for each in here] == ["Nan", "Bob", "Poki", "Nan 2"]


def test_a_round_that_both_sat_in_counts_once():
    nan = Return()
    nan.claim()
    change(nan.party, controls.start)
    nan.answer()
    assert nan.rounds_of(nan.later) == [1, 2]
    assert nan.phone.get(nan.path).context["my_seat"].player == nan.later.player


def test_the_elfs_hands_at_their_old_seat_do_not_make_them_sit_out():
    nan = Return()
    door.set_away(nan.later, True)
    change(nan.party, controls.start)
    nan.claim()
    nan.answer()
    seat = nan.later.scores.latest("pk").seat
    play_table(seat.game, asleep=[seat.number])
    change(nan.party, rounds.end_round)
    assert not door.guest_of(nan.party, nan.later.player).away


def test_nobody_loses_their_place_while_they_play_the_last_round():
    nan = Return(rounds=2)
    nan.claim()
    change(nan.party, controls.start)
    assert "is playing in the last round" in nan.answer().text
    assert nan.rounds_of(nan.earlier) == [1, 2]


def test_they_can_still_sign_in_afterwards():
    account = make_account("Nan")
    nan = Return(account)
    nan.claim()
    nan.answer()
    merge(nan.later.player, account)
    guest = door.guest_of(nan.party, account)
    assert (guest.removed, nan.rounds_of(guest)) == (False, [1])


def test_a_tables_seat_pages_lead_to_the_party():
    party = make_party([nan := make_player("Nan"), "Bob"], hands=1)
    play_round(party)
    game = party.tables.get().game
    for path in (
        reverse("tables:seats", args=[game.slug]),
        reverse("flows:way_in", args=[game.slug, nan.pk]),
    ):
        assert "Joined before" in Client().get(path, follow=True).text


class AtTheDoor(Return):
    """Nan has played a round, and her new browser finds the party locked or full."""

    def __init__(self, locked=True):
        self.party = party = make_party(["Nan", "Bob", "Poki"], hands=1, rounds=4)
        play_round(party)
        if locked:
            change(party, controls.lock_door)
        self.path, self.phone = party.get_absolute_url(), Client()
        self.host, self.earlier = client_for(party.host), party.guests.first()
        assert f"{self.path}claim/" in self.phone.get(self.path).text
        assert "whether you are <bdi>Nan" in self.claim().text
        self.later = party.guests.last()

    def is_waiting(self):
        poll = self.phone.get(f"{self.path}claim/answer/", headers={"HX-Request": "true"})
        return poll.status_code == 204

    def playing(self):
        return [guest.name for guest in guests_of(self.party).values() if guest.may_play]


@pytest.mark.parametrize("shut", ["locked", "full"])
def test_the_host_lets_them_back_into_a_shut_party(shut, monkeypatch):
    if shut == "full":
        monkeypatch.setattr(door, "MOST_GUESTS", 3)
    nan = AtTheDoor(locked=shut == "locked")
    assert nan.is_waiting()
    assert nan.playing() == ["Nan", "Bob", "Poki"]
    assert "come back in as <bdi>Nan" in nan.shown_to(nan.party.host)
    nan.answer()
    assert not nan.is_waiting()
    assert nan.playing() == ["Bob", "Poki", "Nan"]
    assert nan.phone.get(nan.path).context["guest"] == nan.later
    assert nan.rounds_of(nan.later) == [1]
    assert (nan.later.player.name, nan.later.player.named) == ("Nan", True)
    returning.take_back(nan.earlier)
    assert nan.playing() == ["Nan", "Bob", "Poki", "Nan 2"]


def test_nobody_asks_again_after_three_refusals():
    nan = AtTheDoor()
    for _ in range(3):
        assert nan.is_waiting()
        nan.answer("refuse_claim")
        nan.answer("refuse_claim")  # a double tap
        page = nan.claim()
    assert "too often for you to ask again" in page.text
    assert returning.first_claim(guests_of(nan.party)) is None


def test_a_claim_is_kept_if_the_door_opens_while_its_form_is_on_screen():
    nan = AtTheDoor()
    change(nan.party, controls.unlock_door)
    nan.phone, nan.earlier = Client(), nan.party.guests.all()[1]
    nan.claim()
    nan.phone.post(f"{nan.path}join/", {"name": "Bob"})
    assert returning.claimed_by(nan.party.guests.get(alias="Bob 2")) == nan.earlier


def test_a_party_that_ends_forgets_those_outside():
    nan = AtTheDoor()
    change(nan.party, rounds.finish)
    assert not nan.later.player.party_visits.exists()
    assert not nan.is_waiting()


def test_someone_whom_the_host_refuses_stays_outside_until_the_door_opens():
    nan = AtTheDoor()
    nan.answer("refuse_claim")
    assert not nan.is_waiting()
    for action in ("grant_claim", "let_back", "hand_on"):
        nan.answer(action)
    nan.phone.post(f"{nan.path}take-back/")
    assert (
        "has not confirmed" in nan.phone.post(f"{nan.path}join/", {"name": "Al"}, follow=True).text
    )
    assert (nan.playing(), nan.rounds_of(nan.earlier)) == (["Nan", "Bob", "Poki"], [1])
    change(nan.party, controls.unlock_door)
    nan.phone.post(f"{nan.path}join/", {"name": "Al"})
    assert nan.playing() == ["Nan", "Bob", "Poki", "Al"]


def test_an_account_that_asked_from_outside_keeps_the_place_of_a_guest_who_signs_in():
    nan, account = AtTheDoor(), make_account("Ann")
    returning.claim_from_outside(nan.party, account, nan.earlier)
    merge(nan.earlier.player, account)
    assert nan.rounds_of(door.guest_of(nan.party, account)) == [1]
