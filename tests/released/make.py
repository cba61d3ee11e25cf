"""Makes a release's fixtures, with that release's own code.

From a checkout of the release, and with its Python:

    .venv/bin/python NEWER/tests/released/make.py NEWER/tests/released/COMMIT

The tests find the new folder by themselves. Never make a folder again with later code.
Every key, password and cookie in it is a throwaway.
"""

import asyncio
import json
import lzma
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import django

PASSWORD = "holly-and-ivy-1225"
SOCKETS = {"table": "ws/table/<slug:slug>/", "rush": "ws/rush/<slug:slug>/"}


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", "utf-8")


def play_a_hand_of_rush(server):
    """Over real sockets. The server stops with the second hand on the table."""
    from harness.rush_client import FOUR_AT_ONCE, RushClient, make_tables, start_passing

    (table,) = make_tables(server, seed=FOUR_AT_ONCE)

    async def play():
        clients = [await RushClient(server.url, table["slug"], t).join() for t in table["tokens"]]
        await start_passing(clients)
        for client in clients:
            await client.tap("grab", deal=client.deal)
            await asyncio.sleep(0.3)
        await clients[0].until(lambda: clients[0].phase not in ("passing", "race"))
        await asyncio.sleep(1)
        for client in clients:
            await client.close()

    server.start()
    try:
        asyncio.run(play())
    finally:
        server.stop()
    return table


def play_tree(game, until, stand_in=False):
    from games.bots.tree import choose
    from games.rules.tree import view
    from games.tables import store
    from games.tree import turns

    while not until(game):
        position = store.position_of(game)
        move = choose("reindeer", view(position, position.turn))
        game = turns.play(game, game.move_count, move, stand_in).game
    return game


def form_for_next_move(game):
    from games.bots.tree import choose
    from games.rules.tree import Take, view
    from games.tables import store
    from games.tree.drafts import Draft

    position = store.position_of(game)
    move = choose("reindeer", view(position, position.turn))
    draft = Draft(move.row, move.pay) if isinstance(move, Take) else Draft(sets=move.sets)
    form = [("seat", move.seat), ("seen", game.move_count), *draft.fields]
    return {"form": form, "number": game.move_count + 1, "move": move.as_record()}


def waits_for(player, after):
    return lambda game: game.move_count >= after and game.seats.get(to_play=True).player == player


def fill(rush):
    """Adds what the demo lacks, and returns what a test must know to visit the site."""
    from django.contrib.auth.models import User
    from django.core.mail import send_mail
    from django.test import Client
    from django.utils import timezone

    from games.lobby import rematch, starting
    from games.notices import routes, tasks
    from games.notices.carriers import push
    from games.notices.models import Preferences
    from games.people import deleting, merging
    from games.players import codes, sign_in_cards
    from games.players.models import Circle, Player
    from games.players.visitors import new_device
    from games.replays import uploads
    from games.standings import circles
    from games.standings.models import Pardon
    from games.tables import chat, seat_links, store
    from games.tables.models import Game
    from games.tree import holidays, turns
    from games.tree.learning.tasks import begin_review, judge_next
    from harness.factories import make_game, make_lobby, make_player, token_for
    from harness.receiver import Subscriber

    nan, wendy, bob, poki, zoe, ming = Player.objects.order_by("pk")[:6]
    for user in User.objects.all():
        user.set_password(PASSWORD)
        user.save()
    admin = User.objects.create_superuser("keeper", password=PASSWORD)
    family = Circle.objects.get()

    # Nan is reached in every way. The tests point these addresses at a server of their own.
    device = new_device(nan)
    codes.set_address(nan, "nan@example.invalid")
    Preferences.objects.create(player=nan, asked=True, quiet=False, muted={"chat": ["joined"]})
    routes.add_browser(nan, device.device, "https://notices.invalid/push", Subscriber().keys, "Pad")
    routes.set_webhook(nan, "https://notices.invalid/chat", "Family chat")

    def ended(game):
        return game.has_ended

    tree = play_tree(make_game("tree", [nan, wendy, zoe], circle=family), ended)
    reviewed = tree.seats.get(player=nan)
    chat.say(reviewed, "Frohe Weihnachten, 聖誕快樂 🎄")
    begin_review(reviewed)
    for _ in range(tree.move_count + 1):
        judge_next.run(reviewed.pk)
    again = rematch.rematch(tree, wendy)

    resigned = play_tree(make_game("tree", [poki, wendy]), lambda game: game.move_count >= 2)
    turns.resign(resigned, resigned.seats.get(player=poki))
    begin_review(resigned.seats.get(player=wendy))

    daily = {"pace": "1d", "tracker": True}
    playing = make_game("tree", [wendy, ming], circle=family, settings=daily)
    playing = play_tree(playing, waits_for(ming, after=4))
    guests_seat = playing.seats.get(player=ming)
    chat.say(guests_seat, "Back after the washing up")
    seat_links.ask(guests_seat)
    borrowed = new_device()
    seat_links.use(seat_links.find(seat_links.give(guests_seat, wendy)), borrowed.device)
    seat_link = seat_links.give(guests_seat, wendy)

    with_bot = play_tree(make_game("tree", [bob], ["elf"]), waits_for(None, after=2))
    aside = make_game("tree", [bob, wendy], settings=daily)
    aside = play_tree(aside, lambda game: game.status == "set_aside", stand_in=True)
    closed = play_tree(make_game("tree", [bob, zoe]), lambda game: game.move_count >= 3)
    turns.close(closed)
    lobby = make_lobby("rush", [zoe, bob], ["gentle"], listed=True)
    starting.invite(lobby, [nan], zoe)
    holidays.begin(nan, timedelta(days=3))

    office = circles.create(wendy, "The Office")
    for player in (bob, zoe):
        circles.join(office, player)
    circles.remove(office, bob)
    Pardon.objects.create(seat=resigned.seats.get(player=poki))
    deleting.delete(poki)
    # The last player to be made is merged away, so only the database knows that the id is spent.
    guest = make_player("Wendy on the train")
    play_tree(make_game("tree", [guest, bob], circle=family), ended)
    merging.merge(guest, wendy)

    code = codes.new_code(nan.email, None)
    send_mail("A letter", "It waits in the outbox.", None, [nan.email])
    for route in routes.of(nan):
        tasks.schedule_test(route)
    upload = uploads.keep(json.dumps(store.record_of(tree).as_json()).encode())
    browser = Client()
    browser.force_login(admin)

    finished_rush = Game.objects.filter(kind="rush", status="finished").order_by("pk").first()
    games = {
        "tree": tree,
        "rush": finished_rush,
        "resigned": resigned,
        "closed": closed,
        "playing": playing,
        "with_bot": with_bot,
        "set_aside": aside,
        "lobby": lobby,
        "rematch": again,
    }
    return {
        "made_at": timezone.now().isoformat(),
        "password": PASSWORD,
        "account": {"username": zoe.user.username, "name": zoe.name},
        "card": {
            "path": f"/card/{sign_in_cards.token_of(sign_in_cards.issue(bob))}/",
            "name": bob.name,
        },
        "code": {"email": nan.email, "code": code},
        "admin_session": browser.cookies["sessionid"].value,
        "cookies": {
            nan.name: device.token,
            **{each.name: token_for(each) for each in (wendy, bob, ming)},
        },
        "exporter": nan.name,
        "to_play": {"name": ming.name, **form_for_next_move(playing)},
        "seat_link": f"/seat/{seat_link}/",
        "seat_cookie": borrowed.token,
        "rush_cookie": rush["tokens"][0],
        "circle": family.slug,
        "push_key": push.public_key(),
        "upload": upload.get_absolute_url(),
        "games": {"rush_playing": rush["slug"]} | {name: g.slug for name, g in games.items()},
    }


def download(site, out):
    """Through the site's own views, but with no background loop to run the waiting jobs."""
    from django.test import Client

    browser = Client()
    browser.cookies["xmas_device"] = site["cookies"][site["exporter"]]
    paths = {"export.json": "/settings/data.json", "results.csv": "/history/results.csv"}
    for name in ("tree", "rush", "resigned", "closed"):
        paths[f"records/{name}.json"] = f"/g/{site['games'][name]}/record.json"
    (out / "records").mkdir(exist_ok=True)
    for name, path in paths.items():
        response = browser.get(path)
        assert response.status_code == 200, path
        (out / name).write_bytes(response.content)
    return paths


def answers(out):
    """What the commands print for the records. The closed game's is an unfinished one."""
    records = sorted(path.name for path in (out / "records").iterdir())
    commands = [["replay", *records], ["replay", "--json", *records]]
    commands += [
        ["hint", "--json", "--bot", b, "closed.json"] for b in ("elf", "reindeer", "santa")
    ]
    for command in commands:
        xmas = [sys.executable, "-m", "xmas", *command]
        printed = subprocess.check_output(xmas, cwd=out / "records", encoding="utf-8")
        yield {"command": command, "lines": printed.splitlines()}


def surface():
    script = Path(__file__).with_name("surface.py")
    found = json.loads(subprocess.check_output([sys.executable, script]))
    documented = Path("docs/hosting/settings.md").read_text("utf-8")
    settings = re.findall(r"^\| `([A-Z_]+)` \|", documented, re.MULTILINE)
    return found | {"sockets": SOCKETS, "settings": settings}


def keep_data(server, out):
    server.command("backup", "--replace", out / "backup.zip")
    shutil.copytree(server.data_dir / "keys", out / "keys", dirs_exist_ok=True)
    copy = server.data_dir / "copy.sqlite3"
    with closing(sqlite3.connect(server.data_dir / "xmas.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    (out / "xmas.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))


def main(out, folder):
    from harness.server import Server

    server = Server(folder / "data")
    server.command("demo", "--players", 6, "--games", 8)
    rush = play_a_hand_of_rush(server)
    os.environ.clear()
    os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="xmas.settings")
    django.setup()
    site = fill(rush)
    out.mkdir(exist_ok=True)
    site["downloads"] = download(site, out)
    keep_data(server, out)
    write_json(out / "site.json", site)
    write_json(out / "answers.json", list(answers(out)))
    write_json(out / "surface.json", surface())


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]).resolve(), Path(folder))
