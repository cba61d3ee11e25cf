from games.notices import inbox, outbox
from games.notices.models import Event
from harness.factories import make_player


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
