"""A family in four time zones plays for three weeks, while Europe and America change their clocks.

All times are UTC. Everyone's quiet hours are 22:00 to 08:00, their own time. A notice waits 90 s.
"""

from datetime import UTC, datetime
from unittest.mock import patch

from django.utils import timezone

from games.bots.tree.sets import best_sets
from games.rules.tree import Score, Take
from games.tree import holidays
from harness.factories import make_player
from harness.tree_games import Tab, hoarding_move, new_game, position
from tests.notices.helpers import DAY, pass_time, text_of

ZONES = {
    "Wendy": "Europe/London",
    "Bob": "America/New_York",
    "Poki": "Asia/Taipei",  # goes on holiday
    "Nan": "Europe/Berlin",  # plays once, and vanishes
}
DIARY = """
    Oct 17 15:00 Wendy hoards | Oct 17 18:00 Bob takes | Oct 18 10:00 Poki takes
    Oct 18 10:30 Nan takes
    Oct 19 08:00 Wendy hoards | Oct 19 11:00 Bob looks | Oct 19 23:00 Bob takes
    Oct 20 12:00 Poki takes
    Oct 21 19:00 Wendy hoards | Oct 22 13:00 Bob takes
    Oct 23 01:00 Poki leaves  | Oct 29 01:00 Poki returns | Oct 29 09:00 Poki takes
    Oct 31 08:30 Wendy hoards | Nov 01 01:45 Bob takes | Nov 01 13:00 Poki takes
    Nov 03 08:05 Wendy hoards | Nov 03 20:00 Bob takes | Nov 04 11:00 Poki takes
    Nov 04 20:00 Wendy hoards | Nov 05 14:00 Bob takes | Nov 06 09:00 Poki takes
    Nov 06 18:00 Wendy scores | Nov 06 23:00 Bob takes | Nov 07 09:00 Poki takes
"""
PHRASES = {
    "started": "has started\n",
    "last round": "Last round in",
    "turn": "Your turn in",
    "last turn": "Your last turn in",
    "reminder": "Time is running out",
    "stand-in": "A stand-in moved for you",
    "seat kept": "it keeps your seat",
    "won": "You won",
    "lost": "Wendy won",
}
EXPECTED = {
    "Wendy": [
        "Oct 17 09:01:30 turn",
        "Oct 18 10:31:30 turn",
        "Oct 18 20:30:00 reminder",  # 80% falls at 06:42 her time, so it comes at 21:30
        "Oct 21 12:01:30 turn",
        "Oct 30 09:01:30 turn",
        "Oct 30 21:30:00 reminder",  # 21:30 again, now that London's clocks have gone back
        "Nov 02 13:01:30 turn",
        "Nov 04 11:01:31 turn",  # the stand-in keeps Nan's seat, and plays it at once
        "Nov 06 09:01:31 turn",
        "Nov 07 09:01:31 won",
    ],
    "Bob": [
        "Oct 17 12:00:00 started",  # 08:00 in New York
        "Oct 17 15:01:30 turn",
        # Nothing on Oct 19: he saw his turn before his quiet hours were over.
        "Oct 21 19:01:30 turn",
        "Oct 31 12:00:00 turn",
        "Nov 01 01:30:00 reminder",
        "Nov 03 13:00:00 turn",  # 08:00 in New York, whose clocks have gone back
        "Nov 04 20:01:30 turn",
        "Nov 06 18:01:30 last turn",
        "Nov 07 13:00:00 lost",
    ],
    "Poki": [
        "Oct 17 09:01:30 started",
        "Oct 18 00:00:00 turn",
        "Oct 20 00:00:00 turn",
        "Oct 22 13:01:30 turn",
        "Oct 29 08:12:00 reminder",  # 12 hours before the holiday, and 7.2 after it
        "Nov 01 01:46:30 turn",
        "Nov 04 00:00:00 turn",
        "Nov 06 00:00:00 turn",
        "Nov 07 00:00:00 last round + last turn",  # both came in the night, and go as one
        "Nov 07 09:01:31 lost",
    ],
    "Nan": [
        "Oct 17 09:01:30 started",
        "Oct 18 10:01:30 turn",
        "Oct 20 12:01:30 turn",
        "Oct 21 07:12:00 reminder",
        "Oct 21 12:01:30 stand-in",
        "Oct 29 09:01:30 turn",
        "Oct 29 20:30:00 reminder",
        "Oct 30 09:01:30 stand-in",
        "Nov 01 13:01:30 turn",
        "Nov 02 08:12:00 reminder",
        "Nov 02 13:01:30 stand-in + seat kept",
        "Nov 06 18:01:30 last round",
        "Nov 07 09:01:31 lost",
    ],
}


def act(game, player, deed):
    now, number = position(game), list(ZONES).index(player.name)
    if deed == "leaves":
        return holidays.begin(player, 10 * DAY)
    if deed == "returns":
        return holidays.end(player)
    tab = Tab(game, number)
    if deed == "looks":
        return None
    assert now.turn == number
    if deed == "scores":
        tab.choose(Score(number, best_sets(now.hands[number])))
    else:
        tab.choose(hoarding_move(game) if deed == "hoards" else Take(number, 1))
    tab.post("move")
    assert len(position(game).log) == len(now.log) + 1
    return None


def summary(message):
    text = f"{message['Subject']}\n{text_of(message)}"
    sent = message["Date"].datetime.astimezone(UTC)
    kinds = " + ".join(kind for kind, phrase in PHRASES.items() if phrase in text)
    return f"{sent:%b %d %H:%M:%S} {kinds}"


def test_each_player_gets_exactly_these_notices(clock, mailbox, settings):
    settings.XMAS_SMTP_URL, settings.XMAS_TURN_NOTICE_DELAY = mailbox.url, 90
    clock.move_to(datetime(2026, 10, 16, 9, tzinfo=UTC))
    players = {
        name: make_player(name, time_zone=zone, email=f"{name.lower()}@example.com")
        for name, zone in ZONES.items()
    }
    clock.shift(DAY)
    game = new_game(list(players.values()), option=3)

    # A stand-in that never scores, so that the diary does not depend on how well it plays.
    with patch("games.tree.tasks.choose_in_pool", lambda name, view, seed: Take(view.seat, 1)):
        for entry in DIARY.strip().replace("\n", "|").split("|"):
            when, name, deed = entry.strip().rsplit(" ", 2)
            then = datetime.strptime(f"2026 {when} +0000", "%Y %b %d %H:%M %z")
            pass_time(clock, then - timezone.now())
            act(game, players[name], deed)
        pass_time(clock, 7 * DAY)

    got = {name: [summary(each) for each in mailbox.to(p.email)] for name, p in players.items()}
    assert got == EXPECTED
    game.refresh_from_db()
    assert (game.status, (game.ended_at - game.started_at).days) == ("finished", 21)
    assert [(seat.turns, seat.stand_in_turns) for seat in game.seats.all()] == [
        (7, 0), (7, 0), (7, 0), (7, 6),
    ]  # fmt: skip
    assert "due by Sunday at 11 am." in text_of(mailbox.to("bob@")[1])
    assert holidays.time_left(players["Poki"]) == 15 * DAY
