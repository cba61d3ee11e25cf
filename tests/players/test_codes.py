from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.test import Client

from games.jobs.worker import run_due
from games.players.models import MailCode
from harness.factories import client_for, make_player
from harness.people import code_in, last_code, make_account, playing

pytestmark = pytest.mark.django_db
NAN = "nan@example.org"


def ask(client, email=NAN):
    return client.post("/accounts/code/", {"email": email})


def enter(client, code, email=NAN, **fields):
    return client.post("/accounts/code/", {"email": email, "code": code, **fields})


def test_a_guest_confirms_an_address_then_signs_in_elsewhere(mailoutbox):
    nan = make_player("Nan")
    phone, laptop = client_for(nan), Client()
    code_page = phone.post(
        "/settings/email/", {"email": " Nan @Example.ORG ", "next": "/inbox/"}
    ).url
    assert (mailoutbox[0].to, playing(phone).email) == ([NAN], "")
    assert "wrong or too old" in phone.post(code_page, {"code": "CCCC"}).text
    for _tap in range(2):
        assert phone.post(code_page, {"code": f" {last_code().lower()} "}).url == "/inbox/"
    assert playing(phone).email == NAN
    ask(laptop, "NAN@example.org")
    assert enter(laptop, "-".join(last_code()), next="/inbox/").url == "/inbox/"
    assert playing(laptop) == playing(phone) == nan


def test_an_account_signs_in_by_a_code_in_full_width_letters(client):
    wendy = make_account(email=NAN)
    ask(client)
    enter(client, "".join(chr(ord(letter) + 0xFEE0) for letter in last_code().replace(" ", "")))
    assert playing(client) == wendy


def test_a_code_works_once_for_an_hour_and_is_not_stored(clock):
    make_player(email=NAN)
    first, second = Client(), Client()
    ask(first)
    slow = last_code()
    ask(first)
    assert slow.replace(" ", "") not in str(list(MailCode.objects.values()))
    assert enter(first, slow).status_code == 302
    assert "wrong or too old" in enter(second, slow).text
    clock.shift(timedelta(hours=1))
    assert "wrong or too old" in enter(second, last_code()).text
    assert playing(second) is None


def test_a_code_proves_only_its_own_address_and_purpose(client):
    make_player(email=NAN)
    other = client_for(make_player("Other", email="other@example.org"))
    ask(client, "other@example.org")
    enter(client, last_code())
    other.post("/settings/email/", {"email": NAN})
    enter(client, last_code())
    assert playing(client) is None
    other.post("/settings/email/", {"email": "other@example.org"})
    own = last_code()
    other.post("/settings/email/", {"email": NAN})
    other.post("/settings/email/confirm/", {"code": own})
    assert playing(other).email == "other@example.org"


def test_a_family_at_one_address_chooses_only_after_the_code(client):
    make_player("Nan", email=NAN)
    grandad, stranger = make_player("Grandad", email=NAN), make_player("Stranger")
    assert "Grandad" not in ask(client).text + enter(client, "CCCC", player=grandad.pk).text
    assert "Grandad" in enter(client, last_code(), player=stranger.pk).text
    assert playing(client) is None
    enter(client, last_code(), player=grandad.pk)
    assert playing(client) == grandad


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, mailoutbox):
    assert "If a player has confirmed" in ask(client).text
    assert mailoutbox == []


def test_guessing_codes_and_asking_for_them_are_limited(client, mailoutbox):
    make_player(email=NAN)
    assert [ask(client).status_code for _time in range(11)] == [200] * 10 + [429]
    assert len(mailoutbox) == 10
    for _guess in range(10):
        enter(client, "CCCC")
    assert enter(client, last_code()).status_code == 429


def test_removing_an_address_ends_its_codes_and_reset_links(client):
    wendy = make_account(email=NAN)
    ask(client)
    client_for(wendy).post("/settings/email/remove/")
    enter(client, last_code())
    wendy.user.refresh_from_db()
    assert (playing(client), wendy.user.email) == (None, "")


@pytest.mark.parametrize("smtp", ["", "smtp://127.0.0.1:1"])
def test_pages_claim_to_send_mail_only_with_a_mail_server(settings, smtp):
    settings.XMAS_SMTP_URL = smtp
    client = client_for(make_account(email=NAN))
    for page in (
        ask(client),
        client.post("/settings/email/", {"email": NAN}, follow=True),
        client.post("/accounts/password/reset/", {"login": "wendy"}, follow=True),
    ):
        assert ("on its way" in page.text) == bool(smtp)
        assert ("data folder" in page.text) == (not smtp)


def test_with_no_mail_server_the_code_lies_in_the_data_folder(client, settings, tmp_path):
    settings.EMAIL_BACKEND, settings.DATA_DIR = "games.notices.backend.OutboxBackend", tmp_path
    nan = make_player(email=NAN)
    ask(client)
    run_due()
    [file] = tmp_path.rglob("*.eml")
    message = message_from_bytes(file.read_bytes(), policy=policy.default)
    enter(client, code_in(message.get_body(["plain"]).get_content()))
    assert playing(client) == nan
