from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"
    label = "flows"  # its released label, which its URL names and its task's name also use
