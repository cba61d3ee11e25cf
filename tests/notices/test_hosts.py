"""The list of hosts, as a check on text alone: nothing here makes a connection."""

import pytest

from games.notices.carriers import chat, https, push
from games.notices.checks import check_settings


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://FCM.googleapis.com:443/x", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/x", True),
        ("https://web.push.apple.com/x", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb%3d", True),
        ("https://push.example:8443/x", True),
        ("https://a.relay.example/x", True),
        ("https://push.example/x", False),
        ("https://notrelay.example/x", False),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.other.example/x", False),
        ("https://fcm.googleapis.com@other.example/x", False),
        ("https://other.example\\@fcm.googleapis.com/x", False),
        ("https://other.example#.push.apple.com/x", False),
        ("https://other.example/.push.apple.com/x", False),
        ("https://fcm.googleapis.com/x\n", False),
        ("https://fcm.googleapis.com/" + "x" * 2000, False),
        ("https://hooks.slack.com/services/x", False),
        ("https://localhost/x", False),
        ("", False),
    ],
    ids=lambda value: str(value)[:60],
)
def test_push_goes_only_to_push_services_and_added_hosts(url, allowed, settings):
    settings.XMAS_NOTICE_HOSTS = ["Push.example:8443", "*.relay.example"]
    assert https.is_allowed(url, push.HOSTS) is allowed


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://discord.com/api/webhooks/123/a-b_C", True),
        ("https://discord.com/api/v10/webhooks/123/abc?thread_id=4", True),
        ("https://hooks.slack.com/services/T0/B0/x", True),
        ("https://discord.com/channels/1/2", False),
        ("https://discord.com/api/webhooks/1/a/../../../users", False),
        ("https://slack.com/api/x", False),
        ("https://fcm.googleapis.com/x", False),
    ],
)
def test_what_counts_as_a_webhook(url, allowed):
    assert chat.is_webhook(url) is allowed


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("XMAS_SMTP_URL", "mail.example"),
        ("XMAS_SMTP_URL", "imap://nan:hunter2@mail.example:143"),
        ("XMAS_SMTP_URL", "smtp://nan:hunter2/x@mail.example"),
        ("XMAS_MAIL_FROM", "Father Christmas"),
        ("XMAS_NOTICE_HOSTS", ["https://chat.example"]),
    ],
)
def test_a_mistyped_setting_is_named_at_the_start(settings, name, value):
    assert check_settings() == []
    setattr(settings, name, value)
    [error] = check_settings()
    assert error.msg.startswith(name)
    assert "hunter2" not in error.msg
