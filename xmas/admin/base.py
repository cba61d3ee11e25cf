from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class DiscreetAdmin(ModelAdmin):
    """Read-only but for `editable`. Rows come and go by the site's own functions."""

    editable: tuple[str, ...] = ()
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows any column, so `?seed__startswith=` would spell out a seed."""
        return lookup.removesuffix("__exact") in self.list_filter

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [str(field) for field in self.fields or () if field not in self.editable]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(self.editable) and self.has_act_permission(request)


Action = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]


def action(title: "StrOrPromise", warning: "StrOrPromise" = "") -> Callable[[Action], Action]:
    """An action on the chosen rows. One with a `warning` asks first."""

    def declare(act: Action) -> Action:
        @admin.action(description=title, permissions=["act"])
        @wraps(act)
        def ask(page: DiscreetAdmin, request: HttpRequest, rows: QuerySet[Any]) -> Any:
            if not warning or "sure" in request.POST:
                return act(page, request, rows)
            context = {"title": title, "warning": warning, "rows": rows, "action": act.__name__}
            return TemplateResponse(
                request, "admin/ask_first.html", page.admin_site.each_context(request) | context
            )

        return ask

    return declare
