from math import ceil

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap

from games.limits.rates import TooOftenError


class TooOftenMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooOftenError):
            return None
        seconds = ceil(error.wait.total_seconds())
        response = render(request, "429.html", {"minutes": ceil(seconds / 60)}, status=429)
        response["Retry-After"] = str(seconds)
        return reswap(response, "none")  # htmx must not swap this whole page into a partial
