from games.jobs.queue import task
from games.limits.rates import HOUR
from games.replays import uploads


@task("replays.forget_uploads", lane="slow", every=HOUR)
def forget_uploads() -> None:
    uploads.forget_old()
