from django.urls import path

from games.rush.hosting.consumer import RushConsumer

# The slug is in the path so that a proxy can send all of a table's sockets to one process.
urlpatterns = [path("ws/rush/<slug:slug>/", RushConsumer.as_asgi())]
