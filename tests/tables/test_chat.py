import pytest
from django.urls import reverse

from harness.factories import client_for, make_lobby

pytestmark = pytest.mark.django_db


def say(client, game, text):
    url = reverse("tables:say", args=[game.slug])
    return client.post(url, {"text": text}, headers={"HX-Request": "true"})


def test_chat_is_text_and_for_the_table_alone(client):
    game = make_lobby()
    host = client_for(game.host)
    say(host, game, "<i>Ho</i>")
    say(host, game, "<i>Ho</i>")
    say(client, game, "Let me in")
    assert [line.text for line in game.chat.all()] == ["<i>Ho</i>"]
    assert "&lt;i&gt;Ho&lt;/i&gt;" in host.get(game.get_absolute_url()).text
    assert "Ho&lt;" not in client.get(game.get_absolute_url()).text
    assert client.get(reverse("tables:chat", args=[game.slug])).content == b""


def test_a_refused_message_is_not_lost(clock):
    game = make_lobby()
    host = client_for(game.host)
    too_long = say(host, game, "x" * 301)
    assert too_long.status_code == 400
    assert "x" * 301 in too_long.text
    answers = [say(host, game, f"Line {number}") for number in range(21)]
    assert game.chat.count() == 20
    assert 'value="Line 20"' in answers[-1].text
    assert "Wait a minute" in answers[-1].text
