"""The top-level ASGI application, which routes each request and socket."""

from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.urls import re_path

from games.parties import routing as parties
from games.tables import routing as tables
from games.tables.kinds import KINDS
from xmas.server import health, lifespan, open_files, peers, static
from xmas.server.asgi import App, Receive, Scope, Send
from xmas.server.heavy_pages import HeavyPageHandler


async def refuse_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


class Site:
    def __init__(self) -> None:
        self.pages = HeavyPageHandler()
        of_games = [route for kind in KINDS.values() for route in kind.socket_patterns()]
        shared = [*tables.urlpatterns, *parties.urlpatterns]
        routes = [*shared, *of_games, re_path("", refuse_socket)]  # type: ignore[arg-type]
        self.sockets: App = CookieMiddleware(URLRouter(routes))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await lifespan.serve(receive, send)
        else:
            scope = peers.as_sent(scope)
            await self._choose(scope)(scope, receive, send)

    def _choose(self, scope: Scope) -> App:
        if scope["type"] == "websocket":
            open_files.check()
            return self.sockets if peers.is_from_this_site(scope) else refuse_socket
        if scope["path"].startswith(settings.STATIC_URL):
            return static.serve
        # /healthz bypasses Django, since a load balancer uses its own host name and plain HTTP.
        return health.serve if scope["path"] == "/healthz" else self.pages
