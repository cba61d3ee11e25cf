"""Real threads, each with its own connection to the database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.mail import send_mail
from django.db import connection, transaction

from games.jobs.worker import run_due, run_next
from games.notices import letters, routes, sending
from games.notices.attempts import LEASE
from games.notices.carriers import smtp
from games.notices.models import Delivery, Event, Letter, Notice
from harness.factories import make_player
from harness.server import wait_for
from tests.notices.helpers import HOUR, pass_time, tell, text_of

pytestmark = pytest.mark.django_db(transaction=True)


class Killed(BaseException):
    """Nothing catches this, just as nothing runs after a process is killed."""


def in_thread(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


def together(*works):
    start = Barrier(len(works))

    def run(work):
        start.wait()
        in_thread(work)

    with ThreadPoolExecutor(len(works)) as pool:
        list(pool.map(run, works))


def test_four_workers_send_each_notice_once(mailbox, clock):
    players = [make_player(email=f"p{number}@example.org") for number in range(8)]
    for player in players:
        for number in range(3):
            tell(player, Event.INVITED, title=f"News {number}")
    together(*[run_due] * 4)
    pass_time(clock, HOUR)
    assert sorted(mail["To"] for mail in mailbox.messages) == [each.email for each in players]
    assert all(text_of(mail).count("News") == 3 for mail in mailbox.messages)


def test_workers_that_hold_the_very_same_job_send_it_once(nan, mailbox):
    tell(nan, Event.INVITED)
    send_mail("Your code", "123456", None, [nan.email])
    delivery, letter = Delivery.objects.get().pk, Letter.objects.get().pk
    together(*[lambda: sending.deliver(delivery), lambda: letters.deliver(letter)] * 4)
    assert sorted(mail["Subject"] for mail in mailbox.messages) == ["Your code", "Your turn"]


def test_a_hanging_webhook_holds_up_no_mail_and_is_not_sent_twice(nan, mailbox, receiver):
    routes.set_webhook(nan, f"{receiver.url}/hook", "Chat")
    receiver.answering.clear()
    tell(nan, Event.INVITED), tell(nan, Event.REMATCH)
    with ThreadPoolExecutor(1) as pool:
        stuck = pool.submit(in_thread, run_next, "chat")
        wait_for(lambda: receiver.requests)
        run_due()
        assert (len(mailbox.messages), stuck.done()) == (1, False)
        receiver.answering.set()
    assert len(receiver.requests) == 1
    assert not Delivery.objects.exclude(state="sent").exists()


@pytest.mark.parametrize(("after_sending", "copies"), [(False, 1), (True, 2)])
def test_a_killed_worker_loses_nothing(nan, mailbox, clock, monkeypatch, after_sending, copies):
    send = smtp.send

    def die(*arguments):
        if after_sending:
            send(*arguments)
        raise Killed

    tell(nan, Event.INVITED)
    with monkeypatch.context() as patch:
        patch.setattr(smtp, "send", die)
        with pytest.raises(Killed):
            run_due()
    pass_time(clock, LEASE)
    assert len(mailbox.messages) == copies
    assert len({mail["Message-ID"] for mail in mailbox.messages}) == 1


def test_news_that_was_rolled_back_is_never_told(nan, mailbox, clock):
    with transaction.atomic():
        tell(nan)
        transaction.set_rollback(True)
    pass_time(clock, HOUR)
    assert (mailbox.messages, Notice.objects.count()) == ([], 0)
