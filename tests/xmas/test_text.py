"""Names, addresses and codes, as people really type and paste them."""

import pytest
from django.test.client import encode_multipart
from hypothesis import given
from hypothesis import strategies as st

from games.core.text import drawn_alike, name_key, one_line, plain_code
from games.standings.names import distinct_names
from games.tables import codes
from harness.factories import client_for, make_game, make_lobby, make_player

ALIKE = [
    ("Nan", "Nan\u200b"),
    ("Nan", "\u200eN\u00adan\ufeff"),
    ("Nan", "Nan\ufe0f"),
    ("Nan", "Nan\u3164"),
    ("Nan", "Ｎａｎ"),
    ("Nan", "𝐍𝐚𝐧"),
    ("Nan B", "nan\u00a0\u200b b"),
    ("Zoë", "ZOE\u0308"),
    ("Zoë", "Zoe\u200d\u0308"),
    ("Strauß", "STRAUSS"),
    ("İpek", "ipek"),
    ("Işık", "ışık"),
    ("❤️", "❤"),
]


@pytest.mark.parametrize(("name", "other"), ALIKE)
def test_names_that_are_drawn_alike_are_numbered_at_a_table_and_in_lists(db, name, other):
    game = make_lobby(players=[name])
    client_for(make_player(other)).post(f"/g/{game.slug}/sit/", {"another": ""})
    assert [seat.name for seat in game.seats.all()] == [name, f"{other} 2"]
    assert distinct_names({1: name, 2: other}) == {1: name, 2: f"{other} 2"}


@pytest.mark.parametrize(
    ("name", "other"), [("Zoe", "Zoë"), ("Jo Ann", "Joann"), ("小明", "小朋"), ("🎅", "🎅🏿")]
)
def test_names_that_look_different_are_different(name, other):
    assert not drawn_alike(name, other)


@pytest.mark.parametrize("name", ["👨\u200d👩\u200d👧", "❤️", "علی\u200cرضا", "Ｎａｎ", "O’Brien"])
def test_a_name_is_kept_as_typed(name):
    assert one_line(f" {name}\n") == name


@given(st.text(st.characters(), max_size=12))
def test_cleaned_text_can_be_stored_and_is_the_same_name(text):
    line = one_line(text)
    assert b"\0" not in line.encode()
    assert one_line(line) == line
    assert not line or name_key(line) == name_key(text)


@pytest.mark.parametrize(
    "typed",
    [
        "\u202a ｈk-m\u3164m\u200bw.\u202c",
        "H.K.M.M.W",
        "Code: HKMMW!",
        "Don’t HK MMW",
        "代碼是hkmmw喔",
    ],
)
def test_a_code_is_read_through_spaces_widths_and_the_words_around_it(typed):
    assert plain_code(typed, codes.LETTERS, codes.LENGTH) == "HKMMW"


@pytest.mark.parametrize(
    "typed",
    [
        "lee@example.test\u200e",
        "\u202alee@example.test\u202c",
        "Lee@exam\u00adple.test ",
        "ｌｅｅ＠ｅｘａｍｐｌｅ。ｔｅｓｔ",
        "mailto:lee@example.test",
        "mailto:lee@example.test?subject=hi",
        "Lee Ng <lee@example.test>,",
        "(lee@example.test).",
        "lee @ example. test",
        "Lee Ng < lee@example.test >",
        "( mailto: lee@example.test )",
    ],
)
def test_a_pasted_address_is_the_plain_address(db, mailoutbox, typed):
    client_for(make_player()).post("/settings/email/", {"email": typed})
    assert [mail.to for mail in mailoutbox] == [["lee@example.test"]]


@pytest.mark.parametrize(
    "typed",
    [
        "lee@exa\ufffdmple.test",
        "lee@\u05d0a.test",
        f"lee@{'ü' * 60}.test",
        "ırmak@example.test",
        "lee@example.test, bo@example.test",
        "Nan nan@example.test",
        "nan@example.test thanks",
        "?",
    ],
)
def test_an_address_that_no_mail_can_reach_is_refused(db, mailoutbox, typed):
    page = client_for(make_player()).post("/settings/email/", {"email": typed})
    assert page.context["form"].has_error("email", "invalid")
    assert mailoutbox == []


@pytest.mark.parametrize(
    ("charset", "half_a_pair"), [("utf-7", "+2AA-"), ("unicode_escape", r"\ud800")]
)
def test_a_form_that_decodes_to_half_a_surrogate_pair_is_refused(db, client, charset, half_a_pair):
    fields = {"login": f"lee{half_a_pair}", "password": "x"}
    kind = f"multipart/form-data; boundary=b; charset={charset}"
    form = encode_multipart("b", fields)
    assert client.generic("POST", "/accounts/login/", form, kind).status_code == 400
    assert client.get("/join/", {"code": half_a_pair}, CONTENT_TYPE=kind).status_code == 400


@pytest.mark.parametrize("mangle", [str.upper, lambda path: path[:3] + path[3:].upper()])
@pytest.mark.parametrize("end", ["", "/", "_", "/_"])
def test_a_link_in_capitals_or_italics_opens_its_table(db, client, mangle, end):
    path = make_game().get_absolute_url()
    for typed in (mangle(path[:-1]) + end, path[:-1] + "_"):
        assert client.get(typed, follow=True).redirect_chain[-1][0] == path
        assert client.get("/join/", {"code": f"https://example.test{typed}"}).url == path
