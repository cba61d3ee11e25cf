import os

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "xmas.settings")
pages = get_asgi_application()

from games.rush import routing as rush  # noqa: E402 - models load only after the set-up above
from games.tables import routing as tables  # noqa: E402

sockets = CookieMiddleware(URLRouter([*tables.urlpatterns, *rush.urlpatterns]))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
