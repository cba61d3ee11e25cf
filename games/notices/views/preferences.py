from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.core.addresses import client_address
from games.core.http import HtmxHttpRequest
from games.limits.rates import MAIL_FROM, MAIL_TO
from games.notices import letters, outbox, routes, tasks
from games.notices.carriers import chat, smtp
from games.notices.forms import PreferencesForm, WebhookForm
from games.notices.models import Carrier, Preferences, Route, Trouble
from games.players.access import next_url, player_required
from games.players.models import Player
from games.players.signals import player_hours_changed

HERE = "notices:preferences"


def _form(player: Player, data: object = None) -> PreferencesForm:
    theirs = {route.carrier for route in routes.of(player)}
    return PreferencesForm(Preferences.of(player), [c for c in Carrier if c in theirs], data)


def _render(
    request: HttpRequest,
    player: Player,
    form: PreferencesForm,
    webhook_form: WebhookForm,
    testing: bool = False,
) -> HttpResponse:
    found = routes.of(player)
    letter = letters.latest_to(player.email) if player.email else None
    context = {
        "form": form,
        "webhook_form": webhook_form,
        "email": next((route for route in found if route.carrier == Carrier.EMAIL), None),
        "browsers": [route for route in routes.usable(player) if route.carrier == Carrier.PUSH],
        "webhook": next((route for route in found if route.carrier == Carrier.CHAT), None),
        "failed_letter": letter if letter and letter.trouble else None,
        "testing": testing,
        "sends_mail": smtp.is_set_up(),
        "zone": player.time_zone.replace("_", " "),
    }
    status = 400 if form.errors or webhook_form.errors else 200
    return render(request, "notices/preferences.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def page(request: HttpRequest, player: Player) -> HttpResponse:
    form = _form(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _render(request, player, form, WebhookForm(label_suffix=""))
    form.save()
    player_hours_changed.send(Player, player=player)
    outbox.reschedule(player)
    messages.success(request, _("Your choices are saved."))
    return redirect(HERE)


@require_POST
@player_required
def decline(request: HttpRequest, player: Player) -> HttpResponse:
    Preferences.objects.update_or_create(player=player, defaults={"asked": True})
    return redirect(next_url(request))


@require_POST
@player_required
def webhook(request: HttpRequest, player: Player) -> HttpResponse:
    form = WebhookForm(request.POST, label_suffix="")
    if not form.is_valid():
        return _render(request, player, _form(player), form)
    url = form.cleaned_data["url"]
    routes.set_webhook(player, url, chat.service_of(url))
    outbox.reschedule(player)
    messages.success(request, _("The webhook is saved. Send a test to see that it works."))
    return redirect(next_url(request, HERE))


def _route(player: Player, pk: int) -> Route | None:
    """The player's route, or None: a double tap or a stale tab may name a deleted one."""
    return next((route for route in routes.of(player) if route.pk == pk), None)


@require_POST
@player_required
def test(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    if (route := _route(player, pk)) is None:
        messages.error(request, _("This address no longer exists."))
        return redirect(HERE)
    if not tasks.is_testing(route):
        MAIL_FROM.spend(client_address(request))
        MAIL_TO.spend(route.address)
        tasks.schedule_test(route)  # in a job, so that a hung server blocks no request thread
    return redirect("notices:tested", pk)


@require_safe
@player_required
def tested(request: HtmxHttpRequest, player: Player, pk: int) -> HttpResponse:
    """The settings page with a test's result. The page polls this view until the test ends."""
    route = _route(player, pk)
    testing = route is not None and tasks.is_testing(route)
    if request.htmx:
        return HttpResponse(status=204) if testing else HttpResponseClientRefresh()
    if not testing:
        _say_result(request, route)
    return _render(request, player, _form(player), WebhookForm(label_suffix=""), testing)


def _say_result(request: HttpRequest, route: Route | None) -> None:
    if route is None or route.trouble:  # a push address that has gone is deleted
        why = route.get_trouble_display() if route else Trouble.GONE.label
        detail = f" ({route.detail})" if route and route.detail else ""
        messages.error(request, _("The test was not sent. %(why)s") % {"why": f"{why}{detail}"})
    elif route.carrier == Carrier.EMAIL and not smtp.is_set_up():
        words = _("Nothing was sent: this site has no mail server. The test is in its data folder.")
        messages.warning(request, words)
    else:
        messages.success(request, _("The test was accepted for delivery. It should arrive soon."))


@require_POST
@player_required
def switch_on(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    if route := _route(player, pk):
        routes.switch(route, on=True)
    messages.success(request, _("Your choices are saved."))
    return redirect(HERE)


@require_POST
@player_required
def switch_off(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    if route := _route(player, pk):
        routes.switch(route, on=False)
    messages.success(request, _("Your choices are saved."))
    return redirect(HERE)
