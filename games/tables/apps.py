from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        from games.players.signals import personal_links_revoked, player_renamed
        from games.tables.namesakes import follow_name
        from games.tables.seat_keys import revoke_personal

        player_renamed.connect(follow_name)
        personal_links_revoked.connect(revoke_personal)
