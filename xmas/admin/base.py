from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class DiscreetAdmin(ModelAdmin):
    """An admin page that cannot add or delete rows, and can change only the `editable` fields."""

    title: "StrOrPromise"
    purpose: "StrOrPromise"
    editable: tuple[str, ...] = ()
    change_list_template = "admin/rows.html"
    change_form_template = "admin/row.html"
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.title})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A row's own page has a button for each action that applies to it."""
        row = self.get_queryset(request).filter(pk=context["original"].pk)
        actions: Any = self.get_actions(request).values()
        context["row_actions"] = [
            (name, title) for act, name, title in actions if row.filter(act.among).exists()
        ]
        context["show_save_and_continue"] = False
        return super().render_change_form(request, context, *args, **kwargs)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only `list_filter` lookups, or `?seed__startswith=` could reveal a game's seed."""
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


def action(
    title: "StrOrPromise", warning: "StrOrPromise" = "", among: Q | None = None
) -> Callable[[Action], Action]:
    """Declare an admin action on the chosen rows that match `among`.

    An action with a `warning` asks for confirmation first.
    """
    among = among or Q()

    def declare(act: Action) -> Action:
        @admin.action(description=title, permissions=["act"])
        @wraps(act)
        def ask(page: DiscreetAdmin, request: HttpRequest, chosen: QuerySet[Any]) -> Any:
            if not (rows := chosen.filter(among)):
                page.message_user(request, _("That does not apply to what you chose."), "warning")
                return None
            if warning and "sure" not in request.POST:
                asking = {"title": title, "warning": warning, "rows": rows, "action": act.__name__}
                context = page.admin_site.each_context(request) | asking
                return TemplateResponse(request, "admin/ask_first.html", context)
            names = Truncator(", ".join(map(str, rows))).chars(200)
            if not (response := act(page, request, rows)):
                page.message_user(request, _("Done: %(names)s") % {"names": names}, "success")
            return response

        ask.among = among  # type: ignore[attr-defined]
        return ask

    return declare
