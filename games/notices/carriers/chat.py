"""Notices to a Discord or Slack channel, through an incoming webhook."""

import json
import re

from games.notices.carriers import https
from games.notices.carriers.message import Message, link, shorten
from games.notices.models import Route, State

DISCORD_HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
HOSTS = (*DISCORD_HOSTS, "hooks.slack.com")
DISCORD_PATH = re.compile(r"https://[^/]+/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?(\?[\w=&]*)?")
MOST_CHARACTERS = 1900  # Discord takes 2,000
NO_PREVIEWS = 1 << 2


def is_webhook(url: str) -> bool:
    if https.host_of(url) in DISCORD_HOSTS and not _is_discord_url(url):
        return False
    return https.is_allowed(url, HOSTS)


def service_of(url: str) -> str:
    host = https.host_of(url)
    return "Discord" if host in DISCORD_HOSTS else "Slack" if host in HOSTS else host


def _is_discord_url(url: str) -> bool:
    """Whether this is a Discord webhook. Others get Slack's format, which most chats accept."""
    return bool(DISCORD_PATH.fullmatch(url))


def send(route: Route, message: Message) -> State:
    write = _for_discord if _is_discord_url(route.address) else _for_slack
    text, url = _text(route.player.name, message), link(message.path, route.player)
    body = json.dumps(write(text, url)).encode()
    https.post(route.address, HOSTS, body, {"Content-Type": "application/json"})
    return State.SENT


def _text(name: str, message: Message) -> str:
    # A whole family may read the channel, so start with the name of the player addressed.
    lines = [line for notice in message.ranked for line in (notice.title, notice.body) if line]
    text = f"{name}: " + "\n".join(lines)
    # Break up URLs, or both services would make a link of one that someone typed as their name.
    return text.replace("://", ":\u200b//")


def _for_discord(text: str, url: str) -> dict[str, object]:
    text = re.sub(r"([\\*_~`|<>\[\]#@-])", r"\\\1", text)
    # Discord counts UTF-16 units, so a character above U+FFFF counts as two.
    room = MOST_CHARACTERS - len(url)
    wide = sum(ord(character) > 0xFFFF for character in text[:room])
    return {
        "content": f"{shorten(text, max(room - wide, room // 2))}\n{url}",
        "allowed_mentions": {"parse": []},
        "flags": NO_PREVIEWS,
    }


def _for_slack(text: str, url: str) -> dict[str, object]:
    text = shorten(text, MOST_CHARACTERS)
    # Some Slack-compatible services turn a bare "@channel" into a mention.
    for plain, safe in (("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("@", "@\u200b")):
        text = text.replace(plain, safe)
    return {"text": f"{text}\n{url}", "mrkdwn": False, "unfurl_links": False}
