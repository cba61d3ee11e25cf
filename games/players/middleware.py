from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.players.visitors import COOKIE, visitor_of

REMEMBERED = timedelta(days=366)


class VisitorMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if token := visitor_of(request).token:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, token, REMEMBERED, secure=secure, httponly=True, samesite="Lax"
            )
        return response
