"""Finished hands, leases and the pages around a table."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse

from games.jobs import worker
from games.lobby import seating
from games.lobby.cleanup import close_table
from games.lobby.rematch import rematch
from games.lobby.rematch_tally import tally
from games.lobby.starting import start
from games.rules import rush
from games.rules.registry import BY_GAME
from games.rush.guided import is_guided
from games.rush.hosting import leases, storage
from games.rush.kind import KIND
from games.rush.live.interface import Phase
from games.rush.models import Lease
from games.standings.verify import faults_of
from games.tables import store
from games.tables.kinds import KINDS
from games.tables.models import Game, Status
from harness.factories import client_for, make_game, make_lobby, make_player
from harness.rush_client import FOUR_AT_ONCE
from harness.rush_table import Party

pytestmark = pytest.mark.django_db
THREE = ("Wendy", "Bob", "Poki")


class StoredParty(Party):
    def __init__(self, game, owner="one", kept=()):
        self.opened = storage.open_table(game.pk, owner, alone=False)
        self.seen, roster = self.opened.move_count, self.opened.setup.roster
        seats = len(roster.sitters)
        options = {"sitters": roster.sitters, "host_id": roster.host_id}
        options |= {name: getattr(self.opened.setup, name) for name in kept}
        super().__init__(seats, game.option, game.seed, rules=self.opened.setup.rules, **options)
        self.table.update(roster)

    def begin(self):
        storage.begin(self.opened.claim)

    def store(self, hand, then):
        storage.store_hand(self.opened.claim, self.seen, hand)
        self.seen += len(hand.moves)
        super().store(hand, then)

    def add_late_grab(self, seat, *times):
        storage.add_late_grab(self.opened.claim, self.seen, seat, *times)
        super().add_late_grab(seat, *times)

    def hold(self, why):
        storage.hold(self.opened.claim, why)

    def hand_over(self, seat):
        storage.hand_over(self.opened.claim, seat)

    def hand_back(self):
        storage.hand_back(self.opened.claim)


def finish(game, winner):
    party = StoredParty(game)
    for device, sitter in zip(party.start(), party.table.sitters, strict=True):
        if sitter.name != winner:
            device.tap("leave")
    party.play_until(Phase.OVER, [])
    game.refresh_from_db()
    return game


def test_a_game_for_points_is_stored_with_each_seats_points():
    game = make_game("rush", THREE, rules_version=2, option=3)
    party = StoredParty(game)
    party.play_until(Phase.OVER, party.start())
    game.refresh_from_db()
    end = store.record_of(game).summary()
    assert (game.status, end["finished"], sum(end["points"])) == (Status.FINISHED, 3, 15)
    assert [seat.points for seat in game.seats.all()] == end["points"]
    assert [seat.place for seat in game.seats.all()] == end["places"]
    assert list(faults_of(game)) == []
    game.seats.update(points=0)
    assert "its stored points are [0, 0, 0]" in next(faults_of(game))


def test_a_game_is_stored_move_by_move_with_each_seats_figures():
    game = make_game("rush", THREE, seed="stored")
    party = StoredParty(game)
    devices = party.start()
    party.wait(10.1)
    party.play_until(Phase.OVER, devices)
    game.refresh_from_db()
    assert (game.status, list(store.record_of(game).moves)) == (Status.FINISHED, party.moves)
    seats = list(game.seats.all())
    assert tuple(seat.place for seat in seats) == party.table.position.places
    assert sum(seat.turns for seat in seats) == sum(m["do"] == "pass" for m in party.moves)
    assert [seat.stand_in_turns for seat in seats] == [2, 2, 2]
    assert sorted(seat.reactions_ms for seat in seats) == [[], [100], [100]]
    page = client_for(game.host).get(game.get_absolute_url()).text
    assert page.count("</bdi> is out.") == 2


def test_neither_a_scrooge_nor_the_host_is_rated():
    game = make_game("rush", THREE)
    party = StoredParty(game)
    numbers = {seat.name: seat.number for seat in game.seats.all()}
    party.start()[numbers["Wendy"]].tap("scrooge", seat=numbers["Bob"])
    found = {seat.name: (seat.conduct, seat.unrated) for seat in game.seats.all()}
    assert found == {"Wendy": ("", True), "Bob": ("scrooge", True), "Poki": ("", False)}


def test_a_lease_is_kept_until_it_runs_out_and_then_fences_its_old_owner(clock):
    game = make_game("rush", THREE)
    party = StoredParty(game)
    devices = party.start()
    clock.shift(leases.TERM * 0.9)
    leases.renew("one", [game.pk])
    clock.shift(leases.TERM * 0.9)
    assert storage.open_table(game.pk, "two", alone=False) == "one"
    clock.shift(leases.TERM * 0.2)
    taken = storage.open_table(game.pk, "two", alone=False)
    assert (taken.setup.begun, taken.setup.position.shuffles) == (True, 2)
    party.seen = taken.move_count  # so that only the lease stands in its way
    with pytest.raises(leases.LeaseLostError):
        devices[0].tap("leave")
    assert [move.data["do"] for move in game.moves.all()] == ["redeal"]
    assert leases.held_by("one") == {}


def test_a_restart_before_any_card_was_shown_redeals_nothing():
    game = make_game("rush")
    storage.open_table(game.pk, "one", alone=True)
    assert storage.open_table(game.pk, "two", alone=True).move_count == 0


def test_a_banned_or_deleted_player_is_put_out_by_the_tables_owner():
    game = make_game("rush", THREE)
    party = StoredParty(game)
    party.start()
    KIND.leave(game, game.seats.get(number=1))
    party.table.update(storage.roster_of(game.pk))
    assert game.moves.get().data.items() >= {"do": "out", "seat": 1, "why": "left"}.items()


def test_after_a_day_with_nobody_there_a_game_closes_without_a_result(clock):
    deserted, attended = make_game("rush"), make_game("rush")
    worker.schedule_repeating()
    clock.shift(timedelta(hours=23))
    leases.note_attendance([attended.pk])
    worker.run_due()
    assert Game.objects.filter(status=Status.PLAYING).count() == 2
    clock.shift(timedelta(hours=1))
    worker.run_due()
    assert dict(Game.objects.values_list("pk", "status")) == {
        deserted.pk: Status.CLOSED,
        attended.pk: Status.PLAYING,
    }
    assert "closed without a result" in client_for(deserted.host).get(f"/g/{deserted.slug}/").text


def test_the_tally_and_the_big_screen_follow_rematches(client):
    game = first = finish(make_game("rush"), "Bob")
    for winner in ("Wendy", "Bob"):
        players = [seat.player for seat in game.seats.all()]
        again = [rematch(game, player) for player in players][-1]
        again.refresh_from_db()
        game = finish(again, winner)
    assert [(each.seat.name, each.wins) for each in tally(game)] == [("Bob", 2), ("Wendy", 1)]
    screen = client.get(reverse("rush:screen", args=[first.slug]), follow=True)
    assert screen.redirect_chain[-1][0] == reverse("rush:screen", args=[game.slug])
    assert "2 wins" in screen.text


def test_only_the_host_gives_a_head_start_and_only_in_the_lobby():
    game = make_lobby("rush")
    seat = game.seats.get(player__name="Bob")
    url, host = reverse("rush:head_start", args=[game.slug]), client_for(game.host)

    def after(client, ms):
        client.post(url, {"seat": seat.pk, "ms": ms})
        seat.refresh_from_db()
        return seat.head_start_ms

    assert after(client_for(seat.player), 500) == after(host, "-1") == 0
    assert after(host, 500) == 500
    assert "Head start: 0.50 s" in client_for(seat.player).get(game.get_absolute_url()).text
    start(game)
    assert after(host, 0) == 500


def test_a_live_page_holds_no_card_and_no_seed(client):
    game = make_game("rush", ("<i>Nan</i>", "<i>Nan</i>"))
    for viewer in (client, client_for(game.host)):
        for part in ("", "screen/"):
            page = viewer.get(game.get_absolute_url() + part).text
            assert "&lt;i&gt;Nan&lt;/i&gt; 2" in page
            assert "data-card" not in page
            assert game.seed not in page


def test_a_game_of_tree_is_sent_to_its_own_big_screen(client):
    game = seating.open_table("tree", make_player())
    assert client.get(reverse("rush:screen", args=[game.slug])).url == f"/g/{game.slug}/tv/"


def test_the_guided_game_asks_for_no_account_and_no_name(client):
    assert client.get(reverse("rush:guided")).status_code == 405
    page = client.post(reverse("rush:guided"), follow=True)
    game = Game.objects.get()
    assert is_guided(game)
    assert [seat.bot for seat in game.seats.all()] == ["", "matched", "matched"]
    assert 'id="token"' in page.text


def test_a_host_with_no_seat_is_taken_back_to_the_big_screen():
    game, host = make_lobby("rush", [make_player(), make_player()]), make_player()
    Game.objects.filter(pk=game.pk).update(host=host)
    answer = client_for(host).get(start(game).get_absolute_url())
    assert answer.url == reverse("rush:screen", args=[game.slug])


def test_a_grab_that_comes_after_the_result_is_stored_with_its_race():
    game = make_game("rush", THREE, seed=FOUR_AT_ONCE)
    party = StoredParty(game)
    first, quick, slow = party.start()
    first.grab()
    party.wait(0.2)
    quick.grab(ms=200)
    party.wait(0.7)
    assert game.moves.last().data["race"] == [{"seat": 1, "ms": 200}, {"seat": 2, "ms": None}]
    slow.grab(ms=900)
    party.wait(0.1)
    assert game.moves.last().data["race"] == [{"seat": 1, "ms": 200}, {"seat": 2, "ms": 900}]
    assert game.seats.get(number=2).reactions_ms == [900]


def test_the_lease_outlasts_the_last_hand_so_that_relayed_players_see_its_result(clock):
    game = finish(make_game("rush"), "Bob")
    assert leases.holders([game.pk]) == {game.pk: "one"}
    worker.schedule_repeating()
    clock.shift(timedelta(days=1))
    worker.run_due()
    assert not Lease.objects.exists()


@pytest.mark.parametrize("restarted", [False, True])
def test_a_host_at_the_big_screen_gets_the_controls_back(restarted):
    game, host = make_lobby("rush", THREE), make_player("Telly")
    Game.objects.filter(pk=game.pk).update(host=host)
    game = start(game)
    party = StoredParty(game)
    phones = [party.join(seat) for seat in range(3)]
    for heir in phones[:2]:  # the controls pass on twice
        party.wait(15.5)
        assert heir.is_host
        party.table.update(storage.roster_of(game.pk))
        heir.line.disconnect()
    if restarted:
        party = StoredParty(game)
    phone, stranger = party.join(2), party.join(screen=True, player_id=make_player().pk)
    screen = party.join(screen=True, player_id=host.pk)
    party.wait(0.5)
    game.refresh_from_db()
    assert (game.host, screen.is_host, phone.is_host, stranger.is_host) == (
        host,
        True,
        False,
        False,
    )
    log = client_for(host).get(reverse("rush:log", args=[game.slug])).text
    assert log.count("has the host’s controls while Telly is away") == 2


@pytest.mark.parametrize("closed", [False, True])
def test_a_host_at_the_big_screen_who_is_away_at_the_end_hosts_the_rematch(closed):
    game, host = make_lobby("rush"), make_player("Telly")
    Game.objects.filter(pk=game.pk).update(host=host)
    party = StoredParty(game := start(game))
    first, second = party.start()
    party.wait(18)
    assert first.is_host
    if closed:
        close_table(game.pk)
    else:
        second.tap("leave")
    page = client_for(host).get(reverse("rush:screen", args=[game.slug])).text
    assert 'id="rematch-button"' in page
    assert rematch(game, game.seats.first().player).host == host


def test_a_host_whose_leaving_ends_the_game_is_not_its_last_host():
    game = make_game("rush")
    leaver = game.seats.get(player=game.host)
    StoredParty(game).start()[leaver.number].tap("leave")
    game.refresh_from_db()
    assert game.has_ended
    assert game.host != leaver.player


@pytest.mark.parametrize(("resumed", "phase"), [(False, "paused"), (True, "passing")])
def test_a_restart_keeps_a_pause_and_why_someone_is_out(resumed, phase):
    game = make_game("rush", THREE)
    number = game.seats.get(player=game.host).number
    party, out = StoredParty(game), (number + 1) % 3
    host = party.start()[number]
    host.tap("scrooge", seat=out)
    party.wait(0)
    host.tap("pause")
    if resumed:
        host.tap("resume")
    party = StoredParty(game, kept=("position", "begun", "held", "outs"))
    phones = [party.join(seat) for seat in range(3)]
    party.wait(5)
    assert phones[number].phase == phase
    assert phones[number].saw("Play on") != resumed
    assert phones[out].saw("The host put you out as a Scrooge.")


def test_a_table_with_no_circle_has_a_naughty_list_for_the_evening(client):
    first = make_game("rush", THREE)
    first.seats.filter(player__name="Bob").update(conduct="cheat")
    KINDS["rush"].close(first)
    for seat in first.seats.all():
        second = rematch(first, seat.player)
    for url in (first.get_absolute_url(), reverse("rush:log", args=[second.slug])):
        assert "<bdi>Bob</bdi> · Cheat" in client.get(url).text
    other = make_game("rush", [seat.player for seat in first.seats.all()])
    assert "naughty" not in client.get(reverse("rush:log", args=[other.slug])).text


def test_a_host_with_a_seat_does_not_take_the_controls_from_their_heir():
    game = make_game("rush")
    wendy, party = game.seats.get(player=game.host).number, StoredParty(game)
    bob = party.join(1 - wendy)
    party.wait(15.5)
    party.table.update(storage.roster_of(game.pk))
    back = party.join(wendy)
    party.wait(1)
    assert (bob.is_host, back.is_host) == (True, False)


def test_a_live_table_plays_by_its_games_version_of_the_rules(monkeypatch):
    applied = []

    def apply(position, move):
        applied.append(move)
        return rush.apply(position, move)

    monkeypatch.setitem(BY_GAME["rush"], 9, replace(rush.RULES, version=9, apply=apply))
    game = make_game("rush", THREE, seed=FOUR_AT_ONCE, rules_version=9)
    party = StoredParty(game)
    party.start()[party.first.dealer].pass_card()
    assert [type(move) for move in applied] == [rush.Pass]
