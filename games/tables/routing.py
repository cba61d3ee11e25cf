from django.urls import path

from games.tables.consumers import TableConsumer

urlpatterns = [path("ws/table/<slug:slug>/", TableConsumer.as_asgi())]
