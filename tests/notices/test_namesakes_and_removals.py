import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from games.notices.models import Event
from games.notices.outbox import Words, notify
from games.players.names import rename
from games.standings import circles
from games.tables import invitations
from harness.factories import make_lobby, make_player

pytestmark = pytest.mark.django_db


def test_a_rename_keeps_the_number_that_tells_namesakes_apart():
    first, second = make_player("Nan"), make_player("Nan")
    names = ", ".join(seat.mention for seat in make_lobby(players=[first, second]).seats.all())
    notify(first, Event.OVER, "names", "/", lambda: Words(names))
    rename(second, "NAN")
    assert first.notices.get(key="names").title == "Nan, NAN 2"


def test_the_admin_renames_only_a_name_that_changed(client):
    fox = make_player("Fox")
    fox.named = False
    fox.save()
    client.force_login(User.objects.create_superuser("operator"))
    for name, named in (("Fox", False), ("Nan", True)):
        url = reverse("admin:players_player_change", args=[fox.pk])
        assert client.post(url, {"name": name}).status_code == 302
        fox.refresh_from_db()
        assert (fox.name, fox.named) == (name, named)


def test_a_removal_is_not_a_game_over():
    nan = make_player("Nan")
    circle = circles.create(make_player(), "Family")
    circles.join(circle, nan)
    circles.remove(circle, nan)
    invitations.tell_removed(make_lobby(), nan)
    assert [notice.event for notice in nan.notices.all()] == [Event.REMOVED] * 2
