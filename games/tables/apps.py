from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from games.players.signals import (
            personal_links_revoked,
            player_left_device,
            player_renamed,
            watching_chosen,
        )
        from games.tables.namesakes import follow_name
        from games.tables.seat_keys import drop_personal, revoke_personal
        from games.tables.shared_devices import refresh_boards

        player_renamed.connect(follow_name)
        personal_links_revoked.connect(revoke_personal)
        player_left_device.connect(refresh_boards)
        watching_chosen.connect(drop_personal)
