from django.urls import path

from games.parties.feed import PartyConsumer

urlpatterns = [path("ws/party/<slug:slug>/", PartyConsumer.as_asgi())]
