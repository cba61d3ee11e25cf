"""Make notices due, kill the server and take its mail server away, then count what arrived."""

import random
import re
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from harness.server import Server, wait_for
from harness.smtp import Mailbox

# A player for each notice. Those for one player would go as one mail, which is an easier test.
MAKE_DUE = """
from django.db import transaction
from games.notices.models import Event, Preferences
from games.notices.outbox import Words, notify

with transaction.atomic():
    for number in range({count}):
        player = make_player(email=f"player{{number}}@example.org")
        Preferences.objects.create(player=player, quiet=False)
        notify(player, Event.TURN, "bench", "/", lambda: Words("Your turn", f"notice-{{number}}."))
"""
STATES = """
from collections import Counter
from games.notices.models import Delivery
result = Counter(Delivery.objects.values_list("state", flat=True))
"""
PATIENCE = 600  # seconds


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--notices", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=5)
    parser.add_argument("--outages", type=int, default=2, help="of the SMTP server")
    parser.add_argument("--outage-seconds", type=float, default=3)
    parser.add_argument("--seed", type=int, default=1, help="for the order and timing of trouble")


def run(options: Namespace) -> dict[str, object]:
    mailbox = Mailbox().start()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(
            Path(folder) / "data", XMAS_SMTP_URL=mailbox.url, XMAS_TURN_NOTICE_DELAY="0"
        )
        try:
            server.command("migrate")
            server.run(MAKE_DUE.format(count=options.notices))
            due = server.run(STATES).get("waiting", 0)
            began = time.monotonic()
            server.start()
            done = _make_trouble(server, mailbox, options)
            _wait_until_sent(server)
            seconds = time.monotonic() - began
            refused = server.log.count("Could not send")
        finally:
            server.stop()
            mailbox.stop()
    texts = (message.get_body(["plain"]).get_content() for message in mailbox.messages)
    arrived = Counter(int(number) for text in texts for number in re.findall(r"notice-(\d+)", text))
    return {
        "due": due,
        "lost": sum(number not in arrived for number in range(options.notices)),
        "duplicated": sum(copies - 1 for copies in arrived.values()),
        "kills": done["kill"],
        "smtp_outages": done["outage"],
        "failed_tries": refused,
        "seconds": round(seconds, 1),
    }


def _make_trouble(server: Server, mailbox: Mailbox, options: Namespace) -> Counter[str]:
    """Spread evenly over the mail, so that each kill and outage strikes while mail is flowing."""
    chance = random.Random(options.seed)
    troubles = ["kill"] * options.kills + ["outage"] * options.outages
    chance.shuffle(troubles)
    share = options.notices // (len(troubles) + 1)
    for step, trouble in enumerate(troubles, 1):
        wait_for(lambda mark=step * share: len(mailbox.messages) >= mark, "mail", PATIENCE)
        time.sleep(chance.uniform(0, 0.03))
        if trouble == "kill":
            server.kill()
            server.start()
        else:
            mailbox.stop()
            time.sleep(options.outage_seconds)
            mailbox.start()
    return Counter(troubles)


def _wait_until_sent(server: Server) -> None:
    """Until nothing waits, since a duplicate comes only when a dead process's lease runs out."""
    deadline = time.monotonic() + PATIENCE
    while server.run(STATES).get("waiting") and time.monotonic() < deadline:
        time.sleep(5)
