"""Answering a form that is sent twice as it was answered the first time.

Without JavaScript, a second tap makes the browser drop the first response, and with it a new
guest's cookie. Both requests would then make a guest, and seat them.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect

from games.core.http import HtmxHttpRequest, go_to
from games.players.models import Device
from games.players.visitors import token_hash, visitor_of, visitor_with_token

REMEMBERED = timedelta(minutes=1)
FORM_TOKEN = "csrfmiddlewaretoken"  # it differs each time that a page is drawn
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def once(view: View) -> View:
    """Decorate a view that may make a guest or a table, and then redirects."""

    @wraps(view)
    def guarded(request: HtmxHttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not (request.POST.get(FORM_TOKEN) and request.COOKIES.get(settings.CSRF_COOKIE_NAME)):
            return view(request, *args, **kwargs)
        with transaction.atomic():
            is_new = _lock_device(request)
            if url := earlier_answer(request):
                return go_to(request, url)
            response = view(request, *args, **kwargs)
            visitor = visitor_of(request)
            device = Device.objects.filter(pk=visitor.device.pk if visitor.device else 0)
            if is_new and visitor.player is None:
                device.delete()
                visitor.device, visitor.token = None, ""
            elif isinstance(response, HttpResponseRedirect | HttpResponseClientRedirect):
                at = timezone.now().timestamp()
                device.update(last_form={"key": _key(request), "url": response.url, "at": at})
            return response

    return cast(View, guarded)


def earlier_answer(request: HttpRequest) -> str:
    """Where this very form led a moment ago, if it did."""
    device = visitor_of(request).device
    last = device.last_form if device else None
    is_fresh = last and last["at"] > (timezone.now() - REMEMBERED).timestamp()
    return last["url"] if last and is_fresh and last["key"] == _key(request) else ""


def _key(request: HttpRequest) -> str:
    return token_hash(ascii((request.path, sorted(request.POST.lists()))))


def _lock_device(request: HttpRequest) -> bool:
    """Wait for the first tap to finish, then identify the visitor again. True for a new device."""
    visitor, is_new = visitor_of(request), False
    token = visitor.token
    if visitor.device is None:
        # Only the browser that holds both the page and the CSRF cookie can arrive at this token.
        both = ascii((request.COOKIES[settings.CSRF_COOKIE_NAME], request.POST[FORM_TOKEN]))
        token = salted_hmac(__name__, both, algorithm="sha256").hexdigest()
        is_new = Device.objects.get_or_create(token_hash=token_hash(token))[1]
    Device.objects.select_for_update(no_key=True).filter(token_hash=token_hash(token)).first()
    found = visitor_with_token(token)
    visitor.device, visitor.player, visitor.token = found.device, found.player, found.token
    return is_new
