from collections import defaultdict

from django.apps import AppConfig
from django.urls import path

from games.core.sockets import Consumer

FRAME = '<b id="draw">42</b>'
tables: defaultdict[str, list["BareConsumer"]] = defaultdict(list)


class BareConsumer(Consumer):
    """It answers any message with one small fixed frame to everyone at its table."""

    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.accept()
        self.table = tables[self.scope["url_route"]["kwargs"]["slug"]]
        self.table.append(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        for consumer in self.table:
            await consumer.send(FRAME)

    async def disconnect(self, code: int) -> None:
        self.table.remove(self)


class BareConfig(AppConfig):
    name = "benchmarks.bare"

    def ready(self) -> None:
        from games.rush.routing import urlpatterns

        urlpatterns.append(path("ws/bare/<slug:slug>/", BareConsumer.as_asgi()))
