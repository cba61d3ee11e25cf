from datetime import timedelta

from django.utils import timezone

from games.jobs.models import Job
from games.jobs.worker import run_due
from games.notices.models import Event, Preferences
from games.notices.outbox import Words, notify

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def tell(player, event=Event.TURN, key="turn", title="Your turn", body="", path="/g/one/"):
    notify(player, event, key, path, lambda: Words(title, body))


def prefer(player, **fields):
    Preferences.objects.update_or_create(player=player, defaults=fields)


def pass_time(clock, span):
    """Let `span` go by, running each job at the very moment that it is due."""
    end = timezone.now() + span
    run_due()
    while job := Job.objects.filter(due_at__lte=end).order_by("due_at").first():
        clock.move_to(job.due_at)
        run_due()
    clock.move_to(end)


def text_of(message):
    return message.get_body(["plain"]).get_content().replace("\r\n", "\n")


def html_of(message):
    return message.get_body(["html"]).get_content()
