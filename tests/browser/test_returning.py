"""From a real e-mail to the board, in a browser with no cookies."""

import re

from playwright.sync_api import expect

from harness.server import wait_for
from tests.notices.helpers import html_of


def open_mail(page, message, action):
    """Follow the link that reads `action` in the message's HTML part."""
    page.goto(re.search(rf'<a href="([^"]+)"[^>]*>{action}</a>', html_of(message))[1])


def test_a_guest_gets_from_a_mail_to_their_board_in_one_tap(serve, phones, mailbox):
    server = serve(XMAS_SMTP_URL=mailbox.url, XMAS_TURN_NOTICE_DELAY="0")
    path = server.run("""
        from games.lobby.starting import start
        nan = make_player("Nan", email="nan@example.org")
        result = start(make_lobby(players=(nan, "Wendy")), shuffle=False).get_absolute_url()
    """)
    [notice] = wait_for(lambda: mailbox.to("nan@example.org"), "the notice")
    mail_app = phones(server.url)
    open_mail(mail_app, notice, "Play your turn")
    token = mail_app.url.split(".")[-1].strip("/")
    mail_app.get_by_role("button", name="Continue as Nan").click()
    expect(mail_app).to_have_url(server.url + path)
    expect(mail_app.get_by_text("Your turn").first).to_be_visible()

    # With no link at hand, she picks her seat and is sent a new one.
    other = phones(server.url)
    other.goto(f"{path}seats/")
    other.get_by_role("link", name="Nan").click()
    other.get_by_role("button", name="E-mail me a link").click()
    [letter] = wait_for(lambda: mailbox.to("nan@example.org")[1:], "the link")
    open_mail(other, letter, "Continue as Nan")
    other.get_by_role("button", name="Continue as Nan").click()
    expect(other.get_by_text("Your turn").first).to_be_visible()
    assert token not in server.log
