from datetime import timedelta

from games.calendar import champions, doors, notices
from games.jobs.queue import task


@task("calendar.doors", lane="slow", lease=timedelta(minutes=5), every=timedelta(hours=1))
def make_doors() -> None:
    """One door at a time, so that other jobs get their turn and a stopping server need not wait."""
    if missing := doors.missing():
        doors.make(missing[0])
    if missing[1:]:
        make_doors.schedule(make_doors.name)


@task("calendar.news", lane="slow", every=timedelta(minutes=2))
def crown_and_notify() -> None:
    champions.crown_all_due()
    notices.send_all_due()
