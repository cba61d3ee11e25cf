from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone

from games.jobs import pulse, queue, worker
from games.jobs.models import Job
from games.jobs.signals import job_due, outage_ended

pytestmark = pytest.mark.django_db


@pytest.fixture
def declare():
    yield queue.task("test")
    queue.TASKS.pop("test", None)


def test_a_job_runs_once_when_it_is_due(declare, clock):
    ran = []
    declare(lambda word: ran.append(word)).schedule(
        "key", timezone.now() + timedelta(hours=1), word="ho"
    )
    worker.run_due()
    assert ran == []
    clock.shift(timedelta(hours=1))
    worker.run_due()
    worker.run_due()
    assert ran == ["ho"]


def test_a_key_replaces_or_cancels_a_job(declare):
    ran = []
    task = declare(lambda word: ran.append(word))
    task.schedule("a", word="first")
    task.schedule("a", word="second")
    task.schedule("b", word="never")
    queue.cancel("b")
    worker.run_due()
    assert ran == ["second"]


def test_a_failing_job_is_tried_again_ever_later(declare, clock):
    declare(lambda: 1 / 0).schedule("key")
    waits = []
    for _ in range(3):
        worker.run_due()
        job = Job.objects.get()
        waits.append((job.due_at - timezone.now()).seconds)
        clock.move_to(job.due_at)
    assert waits == [5, 10, 20]
    assert "ZeroDivisionError" in job.error


def test_a_job_whose_worker_died_is_taken_over_when_the_lease_ends(declare, clock):
    tries = []

    def die_once():
        tries.append(timezone.now())
        if len(tries) == 1:
            raise SystemExit

    task = declare(die_once)
    task.schedule("key")
    with pytest.raises(SystemExit):
        worker.run_due()
    worker.run_due()
    assert len(tries) == 1
    clock.shift(task.lease)
    worker.run_due()
    assert len(tries) == 2
    assert not Job.objects.exists()


def test_a_job_that_schedules_its_own_key_stays(declare, clock):
    later = timezone.now() + timedelta(days=1)
    task = declare(lambda: task.schedule("key", later))
    task.schedule("key")
    worker.run_due()
    assert Job.objects.get().due_at == later


@contextmanager
def listening(signal):
    heard = []

    def receiver(**sent):
        heard.append(sent)

    signal.connect(receiver)
    yield heard
    signal.disconnect(receiver)


def test_an_outage_is_reported_once(clock):
    with listening(outage_ended) as outages:
        for wait in (timedelta(0), pulse.INTERVAL, timedelta(hours=3), pulse.INTERVAL):
            clock.shift(wait)
            pulse.beat()
    assert [each["ended"] - each["began"] for each in outages] == [timedelta(hours=3)]


def test_only_a_job_due_before_the_next_poll_wakes_the_loop(
    declare, django_capture_on_commit_callbacks
):
    task = declare(lambda: None)
    with listening(job_due) as woken, django_capture_on_commit_callbacks(execute=True):
        task.schedule("later", timezone.now() + timedelta(minutes=1))
        task.schedule("now")
    assert [each["lane"] for each in woken] == ["play"]
