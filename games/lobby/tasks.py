from datetime import timedelta

from games.jobs.queue import task
from games.lobby import cleanup


@task("flows.clear_away", lane="slow", lease=timedelta(minutes=10), every=timedelta(hours=1))
def clear_away() -> None:
    cleanup.clear_away()
