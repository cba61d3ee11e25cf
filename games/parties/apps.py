from django.apps import AppConfig


class PartiesConfig(AppConfig):
    name = "games.parties"
    player_data = "games.parties.people"  # see games.people.features

    def ready(self) -> None:
        from games.jobs.signals import clock_set_back, outage_ended
        from games.lobby.signals import long_code_entered
        from games.parties import door, people, rounds, store, tallying, verify
        from games.players.signals import player_going, player_renamed
        from games.rush.signals import hand_stored, late_grab_stored
        from games.standings.signals import verifying
        from games.tables.signals import locking_games

        long_code_entered.connect(door.find)
        player_renamed.connect(door.follow_name)
        player_going.connect(people.pass_controls)
        locking_games.connect(store.lock_before_games)
        hand_stored.connect(tallying.count_hand)
        late_grab_stored.connect(tallying.note_race)
        outage_ended.connect(rounds.give_back_outage)
        clock_set_back.connect(rounds.follow_clock_back)
        verifying.connect(verify.faults)
