"""Notices that could not be sent, and background work that keeps failing."""

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.jobs.models import Job
from games.notices import outbox
from games.notices.models import Letter, Route, State
from xmas.admin.base import DiscreetAdmin, action
from xmas.config.logs import without_secrets

TROUBLE = ("trouble", "detail", "failures", "failed_at", "next_try_at")


@admin.register(Route)
class FailingRouteAdmin(DiscreetAdmin):
    title = _("Failed notices")
    purpose = _("See whose e-mail, push or chat notices do not arrive, and why.")
    list_display = ("player", "trouble", "detail", "carrier", "failed_at")
    fields = ("player", "carrier", "label", *TROUBLE, "sent_at")
    list_filter = ("carrier",)
    list_select_related = ("player",)
    search_fields = ("player__name",)
    actions = ("try_again",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Route]:
        return Route.objects.exclude(trouble="")

    @action(_("Try again now"))
    def try_again(self, request: HttpRequest, routes: QuerySet[Route]) -> None:
        for route in routes:
            with transaction.atomic():
                Route.objects.filter(pk=route.pk, lease="").update(next_try_at=None)
                unread = route.deliveries.filter(state=State.FAILED, notice__read_at=None)
                unread.update(state=State.WAITING)
                outbox.reschedule(route.player)


@admin.register(Letter)
class FailingLetterAdmin(DiscreetAdmin):
    title = _("Failed codes and links")
    purpose = _("See which sign-in codes and links could not be mailed, and why.")
    list_display = ("address", "trouble", "detail", "state", "failed_at")
    fields = ("address", "state", "created_at", *TROUBLE)
    list_filter = ("state",)
    search_fields = ("address",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Letter]:
        return Letter.objects.exclude(trouble="")


@admin.register(Job)
class FailingJobAdmin(DiscreetAdmin):
    title = _("Failed background work")
    purpose = _("It is tried again by itself. Whatever stays here is worth a bug report.")
    fields = list_display = ("task", "attempts", "due_at", "last_error")
    list_filter = ("lane",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return Job.objects.exclude(error="")

    @admin.display(description=_("Error"))
    def last_error(self, job: Job) -> str:
        return without_secrets(job.error)
