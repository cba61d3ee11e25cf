import pytest
from django.db import connection
from django.utils import timezone

from games.notices import inbox, outbox
from games.notices.models import Event, Notice
from harness.factories import client_for, make_player


def test_the_inbox_lists_only_a_games_latest_turn(db):
    wendy = make_player()
    for event, key, title in [
        (Event.JOINED, "joined", "Bob joined"),
        (Event.JOINED, "joined", "Nan joined"),
        (Event.TURN, "turn:1", "First turn"),
        (Event.TURN, "turn:2", "Another game"),
        (Event.TURN, "turn:1", "Second turn"),
    ]:
        outbox.notify(wendy, event, key, "/", lambda title=title: outbox.Words(title))
        outbox.mark_seen(wendy, key)
    titles = [notice.title for notice in inbox.listed(wendy)]
    assert titles == ["Second turn", "Another game", "Nan joined", "Bob joined"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts SQLite's steps")
@pytest.mark.parametrize("read", [False, True])
def test_the_inbox_does_not_compare_every_notice_with_every_other(db, read):
    def steps(count):
        player, taken = make_player(), []
        fields = {"event": Event.TURN, "read_at": timezone.now() if read else None}
        Notice.objects.bulk_create(Notice(player=player, key=n, **fields) for n in range(count))
        client = client_for(player)
        connection.connection.set_progress_handler(lambda: taken.append(1), 100)
        assert client.get("/inbox/").status_code == 200
        connection.connection.set_progress_handler(None, 0)
        return len(taken)

    assert steps(1000) < 15 * steps(100)
