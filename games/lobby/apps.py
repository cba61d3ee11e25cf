from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "games.lobby"
    label = "flows"  # its released label, which its URL names and its task's name also use

    def ready(self) -> None:
        from games.lobby.starting import return_to
        from games.tables.signals import seat_link_used

        seat_link_used.connect(return_to)
