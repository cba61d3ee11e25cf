from games.flows.replays import uploads
from games.jobs.queue import task
from games.limits.rates import HOUR


@task("replays.forget_uploads", lane="slow", every=HOUR)
def forget_uploads() -> None:
    uploads.forget_old()
