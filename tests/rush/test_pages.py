import pytest
from django.urls import reverse

from games.lobby.seating import open_table
from games.tables.store import end
from harness.factories import client_for, make_game, make_player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("address", "has_code"), [("http://127.0.0.1:8000", False), ("http://192.168.1.7:8000", True)]
)
def test_the_big_screen_asks_for_a_scan_only_beside_a_qr_code(settings, address, has_code):
    settings.SERVED_URLS = [address]
    game = open_table("rush", make_player("Wendy"))
    url = reverse("rush:screen", args=[game.slug])
    page = client_for(game.host).get(url, headers={"host": "127.0.0.1:8000"}).text
    assert ("Only this computer" not in page) == has_code
    assert ("Scan the code" in page) == has_code


@pytest.mark.parametrize(("names", "has_chat"), [(["Wendy"], False), (["Wendy", "Bob"], True)])
def test_the_result_has_a_chat_only_if_someone_could_read_it(names, has_chat):
    game = make_game("rush", names, bots=["gentle"])
    end(game, None)
    page = client_for(game.host).get(game.get_absolute_url()).text
    assert ('id="chat"' in page) == has_chat
