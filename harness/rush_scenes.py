"""Games and frames for the gallery of Christmas Rush. This runs on the server's data."""

import re

from django.db import transaction

from games.lobby import seating
from games.lobby.rematch import rematch
from games.lobby.starting import start
from games.players.models import Device
from games.rush.forms import has_quiz
from games.rush.guided import SEED, start_guided
from games.rush.hosting import storage
from games.rush.live.interface import Phase
from harness.factories import make_lobby, make_player, token_for
from harness.rush_table import Party

GUESTS = ("Bob", "Nan", "Nan", "Zoë", "小明", "Great-aunt Wilhelmina", "O'Brien", "Poki", "Maya")
CUE = re.compile(r"<i data-cue=.*?</i>")


class Stage:
    def __init__(self):
        self.me, self.host = make_player("Wendy"), make_player("Uncle Jo")
        self.guests = [make_player(name) for name in GUESTS]
        self.scenes = []

    def add(self, name, device, path, source=None, tap="", then=""):
        scene = {"name": name, "device": device, "path": path, "frame": self.frame_of(source)}
        self.scenes.append({**scene, "tap": tap, "then": then})

    @staticmethod
    def frame_of(source):
        frames = source.frames if source else []
        # Only the latest bubbles would still be showing.
        return CUE.sub("", "".join(frames[:-2])) + "".join(frames[-2:])

    def lobby(self, size, **fields):
        bots = ["gentle", "quick"] if size == 12 else []
        people = [self.me, *self.guests[: size - 1 - len(bots)]]
        game = make_lobby("rush", people, bots, **fields)
        if size == 12:
            game.host = self.host
            game.save()
            game.seats.filter(player=self.guests[1]).update(head_start_ms=300)
        return game

    def party(self, game, hand=None, **options):
        """The game's table with Wendy in seat 0, and every person's device."""
        seats = sorted(game.seats.all(), key=lambda seat: seat.pk)
        game.seats.update(number=None)
        for number, seat in enumerate(seats):
            game.seats.filter(pk=seat.pk).update(number=number)
        roster = storage.roster_of(game.pk)
        levels = [sitter.bot for sitter in roster.sitters]
        options |= {"sitters": roster.sitters, "host_id": roster.host_id}
        options |= {"rules": game.rules, "quiz": has_quiz(game.settings)}
        party = Party(levels, game.option, hands=hand and [hand], **options)
        return party, [party.join(each.number) for each in roster.sitters if not each.bot]

    def live(self, size, **fields):
        game = self.lobby(size, **{"option": 2 if size == 2 else 1, **fields})
        path = game.get_absolute_url()
        waiting = self.lobby(size, **fields)
        self.add(f"screen-{size}-lobby", "screen", f"{waiting.get_absolute_url()}screen/")
        party, devices = self.party(start(game), "7 7 11 snowman")
        screen, me = party.join(screen=True, player_id=self.host.pk), devices[0]

        def both(phase):
            if game.has_points and phase in ("race", "paused"):
                return
            self.add(f"screen-{size}-{phase}", "screen", f"{path}screen/", screen)
            self.add(f"phone-{size}-{phase}", "phone", path, me)

        devices[1].tap("ready")
        both("ready")
        for device in devices:
            device.tap("ready")
        both("countdown")
        party.wait(3)
        for _round in range(5):
            for index, device in enumerate(devices):
                if device.can_pass and index % 3 != 1 and not device.has_four:
                    device.pass_card()
            party.wait(0.3)
        both("passing")
        (me if size == 2 else screen).tap("pause")
        both("paused")
        (me if size == 2 else screen).tap("resume")
        party.play_until(Phase.RACE if size > 2 else Phase.STORING, devices)
        if size > 2:
            party.wait(0.5)
            for index, device in enumerate(devices[3:]):
                device.grab(ms=460 + 37 * index)
            both("race")
            party.wait(0.4)
            for index, device in enumerate(devices[:3]):
                device.grab(ms=870 + 420 * (2 - index))
        party.play_until(Phase.RESULT, [])
        both("result")

    def phone(self):
        game = start(self.lobby(4))
        path = game.get_absolute_url()

        def playing(hand, **options):
            party, devices = self.party(game, hand, **options)
            for device in devices:
                device.tap("ready")
            party.wait(3)
            return party, devices

        party, devices = playing("4 4 santa sing")
        me = devices[0]
        self.add("phone-passing", "phone", path, me)
        self.add("phone-say", "phone", path, me, "#slot-2", "#say")
        self.add("phone-sing", "phone", path, me, "#slot-3", "#sing")
        self.add("phone-menu", "phone", path, me, "#open-menu", "#log li")
        self.add("spectator", "stranger", path, party.join())
        me.grab()
        self.add("phone-coal", "phone", path, me)
        party.wait(10.5)
        self.add("phone-elf", "phone", path, me)
        party, devices = playing("4 4 4 4")
        self.add("phone-four", "phone", path, devices[0])
        devices[0].grab()
        party.clock.freeze(3)
        party.wait(0.1)
        self.add("phone-stall", "phone", path, devices[0])
        party, devices = playing("1 2 3 party", same_room=True)
        devices[0].pass_card(3)
        self.add("phone-shout", "phone", path, devices[0])
        devices[0].tap("leave")
        party.wait(9)
        self.add("phone-out", "phone", path, devices[0])

        guided = start_guided(self.me)
        party, (me,) = self.party(guided, seed=SEED, guided=True)
        self.add("guided-ready", "phone", guided.get_absolute_url(), me)
        me.tap("ready")
        party.wait(3)
        self.add("guided-passing", "phone", guided.get_absolute_url(), me)

    def pair(self, size, **fields):
        """Wendy and Bob on one tablet."""
        game = start(self.lobby(size, **fields))
        tablet = Device.objects.filter(player=self.me).latest("pk")
        tablet.players.add(self.guests[0])
        game.seats.filter(player__in=tablet.players.all()).update(shared_device=tablet)
        party, devices = self.party(game, "7 7 11 snowman")

        def add(phase, **taps):
            self.add(f"pair-{size}-{phase}", "tablet", game.get_absolute_url(), devices[0], **taps)
            self.scenes[-1]["far_frame"] = self.frame_of(devices[1])

        add("ready")
        for device in devices:
            device.tap("ready")
        party.wait(3)
        if party.table.setup.quiz:
            add("quiz", tap="#slot-3", then="#say")
        devices[0].pass_card(3)
        party.wait(0.25)
        add("passing")
        party.play_until(Phase.RESULT, devices)
        add("result")

    def finish(self, game):
        party, devices = self.party(game, seed=game.seed)
        for device in devices:
            device.tap("ready")
        party.wait(3)
        for number, device in enumerate(devices[3:], 3):
            if number < 5:
                party.table.put_out(number, "cheat" if number == 3 else "scrooge")
            else:
                device.tap("leave")
        party.play_until(Phase.OVER, devices[:3])
        opened, seen = storage.open_table(game.pk, "gallery", alone=True), 0
        for hand in party.hands:
            storage.store_hand(opened.claim, seen, hand)
            seen += len(hand.moves)
        game.refresh_from_db()
        return game

    def endings(self):
        first = self.finish(start(self.lobby(2)))
        second = rematch(first, self.me)
        self.add("screen-rematch-lobby", "screen", f"{first.get_absolute_url()}screen/")
        third = self.lobby(2, rematch_of=self.finish(start(self.lobby(2))))
        for size, game in (
            (2, third),
            (3, self.lobby(3, rules_version=2, option=3)),
            (12, self.lobby(12)),
        ):
            path = self.finish(start(game)).get_absolute_url()
            self.add(f"screen-{size}-podium", "screen", f"{path}screen/")
            self.add(f"phone-{size}-podium", "phone", path)
            if game.has_points:
                self.add("replay-for-points", "phone", f"{path}replay/?hand=2&move=9999")
        self.add("phone-head-starts", "phone", second.get_absolute_url())


@transaction.atomic
def stage():
    staged = Stage()
    staged.add("rules", "stranger", "/rules/rush/")
    empty = seating.open_table("rush", staged.host)
    staged.add("screen-empty-lobby", "screen", f"{empty.get_absolute_url()}screen/")
    staged.live(2)
    staged.live(12)
    staged.live(5, rules_version=2, option=5)
    staged.phone()
    staged.endings()
    tokens = {"token": token_for(staged.me), "screen_token": token_for(staged.host)}
    tokens["tablet_token"] = token_for(staged.me)
    staged.pair(2)
    staged.pair(6, rules_version=2, settings={"quiz": False})
    staged.add("pair-names", "stranger", "/new/rush/together/")
    staged.add("options", "stranger", "/new/rush/", tap="[name=rules_version][value='2']")
    return {**tokens, "scenes": staged.scenes}
