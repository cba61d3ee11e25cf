from datetime import UTC, timedelta

from django.utils import timezone

from games.calendar import champions, doors, notices
from games.calendar.days import DAY
from games.jobs.queue import task

PAUSE = timedelta(seconds=5)  # between other days' doors, so that a new site is not kept busy


@task("calendar.doors", lane="slow", lease=timedelta(minutes=5), every=timedelta(hours=1))
def make_doors() -> None:
    """One door at a time, so that other jobs get their turn and a stopping server need not wait."""
    if missing := doors.missing():
        doors.make(missing[0])
    if missing[1:]:
        is_today_somewhere = abs(missing[1] - timezone.localdate(timezone=UTC)) <= DAY
        pause = timedelta() if is_today_somewhere else PAUSE
        make_doors.schedule(make_doors.name, timezone.now() + pause)


@task("calendar.news", lane="slow", every=timedelta(minutes=2))
def crown_and_notify() -> None:
    champions.crown_all_due()
    notices.send_all_due()
