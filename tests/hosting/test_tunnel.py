"""A server with no settings, behind an https tunnel on the same machine."""

import ssl

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from games.ui.templatetags.art import qr_code
from harness.journeys import host_table, join_table, start_table
from harness.services import Nginx, Tunnel
from harness.web import open_socket, session


@pytest.mark.parametrize("rewrite_host", [False, True])
def test_distant_players_join_by_the_tunnels_link_and_play(serve, phones, rewrite_host):
    with Tunnel(serve().port, rewrite_host) as tunnel:
        wendy, nan = (phones(tunnel.url, ignore_https_errors=True) for _phone in range(2))
        path = host_table(wendy, "rush", "Wendy")
        link = tunnel.url + path
        assert wendy.locator("#table-link").input_value() == link
        assert wendy.locator("[property='og:url']").get_attribute("content") == link
        drawn = wendy.locator(".invite-ways svg path").last.get_attribute("d")
        assert f'd="{drawn}"' in qr_code(link)

        join_table(nan, link, "Nan")
        expect(wendy.locator(".seats li")).to_have_count(2)
        with nan.expect_websocket(lambda socket: "/ws/rush/" in socket.url) as table:
            start_table(wendy)
        assert table.value.url.startswith("wss://party.test:")
        expect(nan.get_by_role("button", name="ready")).to_be_enabled()
        assert {cookie["secure"] for cookie in nan.context.cookies() if cookie["httpOnly"]} == {
            True
        }


def test_other_origins_are_still_refused(site):
    with Nginx(site.port, tls=True) as tunnel:
        trusted = {"verify": str(tunnel.certificate), "allow_redirects": False}
        context = ssl.create_default_context(cafile=tunnel.certificate)

        def form_status(origin):
            headers = {"Origin": origin, "X-Forwarded-Host": "other.test"}
            return (
                session().post(f"{tunnel.url}/play/tree/", headers=headers, **trusted).status_code
            )

        assert form_status(tunnel.url) == 302
        for origin in ("https://other.test:444", tunnel.url.replace("https", "http"), "null"):
            assert form_status(origin) == 403
            with pytest.raises(InvalidStatus):
                open_socket(f"{tunnel.url}/probe/socket/a/", origin=origin, ssl=context)
