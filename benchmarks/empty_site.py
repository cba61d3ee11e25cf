"""What pages are compared with: an empty view behind the middleware that `startproject` writes.

`python -m benchmarks.empty_site PORT` serves it on Daphne and uvloop: at /stock/ through Django's
own ASGI handler, and at /same/ through the handler that Xmas uses.
"""

from xmas.server.reactor import reactor  # noqa: F401  # isort: skip

import sys

from daphne.server import Server
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

from xmas.server.asgi import Receive, Scope, Send
from xmas.server.page_handler import PageHandler

urlpatterns = [path("<handler>/", lambda request, handler: HttpResponse())]


def main() -> None:
    settings.configure(
        SECRET_KEY="nothing is signed",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes"],
        MIDDLEWARE=[
            "django.middleware.security.SecurityMiddleware",
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.common.CommonMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
            "django.contrib.messages.middleware.MessageMiddleware",
            "django.middleware.clickjacking.XFrameOptionsMiddleware",
        ],
    )
    stock, same = get_asgi_application(), PageHandler()

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (stock if scope["path"] == "/stock/" else same)(scope, receive, send)

    Server(application, [f"tcp:port={sys.argv[1]}:interface=127.0.0.1"]).run()


if __name__ == "__main__":
    main()
