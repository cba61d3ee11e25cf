"""The admin's first page: what an operator can do, in place of Django's list of models."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.jobs.models import Job
from games.leagues.models import League
from games.notices.models import Letter, Route
from games.parties.models import Party
from games.players.models import Player
from games.tables.models import ChatLine, Game
from xmas.server import keys

FAILURES = (Route, Letter, Job)
DJANGOS_PAGES = {
    User: _("Set a password, or let someone else use the admin."),
    Group: _("Give several helpers the same permissions."),
}


@admin.site.admin_view
def index(request: HttpRequest) -> HttpResponse:
    models = (Player, ChatLine, Game, Party, League, *FAILURES, *DJANGOS_PAGES)
    pages = [admin.site.get_model_admin(model) for model in models]
    context = {
        "entries": [_entry(request, p) for p in pages if p.has_view_or_change_permission(request)],
        "keys_warning": keys.warning() if keys.are_foreign() else "",
    }
    return admin.site.index(request, context)


def _entry(request: HttpRequest, page: Any) -> dict[str, Any]:
    model = page.model._meta
    is_djangos = page.model in DJANGOS_PAGES
    return {
        "url": reverse(f"admin:{model.app_label}_{model.model_name}_changelist"),
        "title": model.verbose_name_plural if is_djangos else page.title,
        "purpose": DJANGOS_PAGES[page.model] if is_djangos else page.purpose,
        "failures": page.get_queryset(request).count() if page.model in FAILURES else None,
    }
