"""The catalogues are complete, and each player reads their own language."""

import re
import shutil
from collections import Counter
from datetime import timedelta

import pytest
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib.auth import get_user_model, password_validation
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.core.exceptions import ValidationError
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.timesince import timeuntil

from harness import messages
from harness.factories import client_for, make_player
from harness.programs import missing
from harness.rush_table import Party
from harness.tree_games import new_game, play, told, words

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
LOCALES = [translation.to_locale(code) for code in LANGUAGES]
MARKUP = re.compile(r"%\(\w+\)[a-z]|%.?|\{\w*\}|<[^>]*>?|&#?\w+;")


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalogue):
    return {(message.context, *forms_of(message.id)) for message in catalogue if message.id}


def faults(message, plurals):
    english, texts = forms_of(message.id), forms_of(message.string)
    if message.fuzzy:
        yield "fuzzy"
    if not all(text.strip() for text in texts) or (message.pluralizable and len(texts) != plurals):
        yield "untranslated"
        return
    for place, text in enumerate(texts):
        # Only a true singular may follow the English one, which can leave out the number.
        models = english if place == 0 and plurals > 1 else english[-1:]
        if Counter(MARKUP.findall(text)) not in [Counter(MARKUP.findall(m)) for m in models]:
            yield "other placeholders or tags"
        if '"' in MARKUP.sub("", text):
            yield "a straight quote, which would end an attribute"


@pytest.fixture(scope="module")
def marked():
    if not shutil.which("xgettext"):
        missing("gettext")
    return keys(messages.marked())


@pytest.fixture(scope="module", params=LOCALES)
def catalogue(request):
    return messages.read(messages.path_of(request.param))


def test_there_is_a_catalogue_for_each_language_and_no_other():
    found = {
        folder.name: str(messages.read(messages.path_of(folder.name)).locale)
        for folder in messages.LOCALES.iterdir()
    }
    assert found == {locale: locale for locale in LOCALES}


def test_a_catalogue_holds_exactly_the_marked_strings(catalogue, marked):
    assert marked - keys(catalogue) == set(), "new strings: run scripts/translations"
    assert keys(catalogue) - marked == set(), "unused strings: run scripts/translations"
    assert not catalogue.obsolete


def test_every_string_is_translated_with_its_placeholders_and_tags(catalogue):
    found = [
        (message.id, fault)
        for message in catalogue
        if message.id
        for fault in faults(message, catalogue.num_plurals)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("texts", "fault"),
    [
        (("<b>%(n)s</b> Karte", ""), "untranslated"),
        (("<b>%(n)s</b> Karte",), "untranslated"),
        (("<b>%(n)s</b> Karte", "<b>%(m)s</b> Karten"), "other placeholders"),
        (("<b>%(n)s</b> Karte", "<b>%(n)s Karten"), "other placeholders"),
        (("<b>%(n)s</b> Karte", "<b>%(n)s</b> % Karten"), "other placeholders"),
        (("<b>%(n)s</b> Karte", '<b>%(n)s</b> "Karten"'), "a straight quote"),
    ],
)
def test_a_faulty_translation_is_caught(texts, fault):
    message = messages.Catalog("de").add(("<b>%(n)s</b> card", "<b>%(n)s</b> cards"), texts)
    (found,) = faults(message, 2)
    assert found.startswith(fault)


def refusals(check, *arguments):
    with pytest.raises(ValidationError) as refused:
        check(*arguments)
    return refused.value.messages


def borrowed_words():
    """What players read that Django or allauth wrote."""
    for field, typed in [
        (forms.CharField(), ""),
        (forms.CharField(max_length=2), "long"),
        (forms.CharField(), "\0"),
        (forms.EmailField(), "nan"),
        (forms.URLField(assume_scheme="https"), "a b"),
        (forms.IntegerField(), "x"),
        (forms.IntegerField(min_value=1), "0"),
        (forms.IntegerField(max_value=1), "2"),
        (forms.ChoiceField(), "x"),
        (forms.ModelChoiceField(get_user_model().objects.none()), "x"),
        (forms.DateField(), "x"),
        (forms.TimeField(), "x"),
        (forms.FileField(), "x"),
    ]:
        yield from refusals(field.clean, typed)
    yield from refusals(UnicodeUsernameValidator(), "a b")
    user = get_user_model()(username="qwerty")
    yield from refusals(password_validation.validate_password, "qwerty", user)
    yield translation.gettext("You must type the same password each time.")
    for error in ("incorrect_code", "too_many_login_attempts", "enter_current_password"):
        yield str(get_adapter().error_messages[error])
    now = timezone.now()
    yield str(naturaltime(now))
    for unit in ("minutes", "hours", "days", "weeks"):
        for count in (1, 3):
            span = timedelta(**{unit: count})
            yield timeuntil(now + span)
            yield str(naturaltime(now - span))
    for pattern in ("l", "MONTH_DAY_FORMAT", "DATE_FORMAT", "DATETIME_FORMAT"):
        yield date_format(now, pattern)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_django_and_allauth_say_is_translated(language, clock):
    with translation.override("en"):
        english = list(borrowed_words())
    with translation.override(language):
        pairs = zip(english, borrowed_words(), strict=True)
        assert [ours for ours, theirs in pairs if ours == theirs] == []


@pytest.mark.parametrize(
    ("accepted", "name"),
    [
        ("de-CH", "Weihnachtsbaum"),
        ("es-419", "Árbol de Navidad"),
        ("zh-TW", "聖誕樹"),
        ("fr", "Christmas Tree"),
    ],
)
def test_the_home_page_speaks_the_browsers_language(db, client, accepted, name):
    assert name in words(client.get("/", headers={"Accept-Language": accepted}))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_picker_names_each_language_in_that_language(db, client, language):
    page = client.get("/", headers={"Accept-Language": language}).content.decode()
    options = re.findall(r'<option value="([^"]+)" lang="[^"]+"( selected)?>([^<]+)', page)
    assert [(code, name) for code, _, name in options] == settings.LANGUAGES
    assert [code for code, selected, _ in options if selected] == [language]


def test_each_player_of_tree_reads_the_log_and_notices_in_their_own_language(db, clock):
    wendy, bob = make_player("Wendy", language="de"), make_player("Bob", language="zh-hant")
    game = new_game((wendy, bob))
    play(game, 2)
    german, chinese = (
        words(client_for(player).get(game.get_absolute_url())) for player in (wendy, bob)
    )
    assert re.search(r"Bob hat Reihe \d genommen", german)
    assert re.search(r"你拿了第 \d 排", chinese)
    assert ("turn", "Du bist dran bei Weihnachtsbaum mit Bob") in told(wendy)
    assert ("turn", "和 Wendy 的「聖誕樹」輪到你了") in told(bob)


def test_each_player_of_rush_gets_frames_in_their_own_language():
    party = Party(2)
    spanish, chinese = party.join(0, language="es"), party.join(1, language="zh-hant")
    for device in (spanish, chinese):
        device.tap("ready")
    party.wait(3)
    assert (spanish.saw("Prepárate"), spanish.saw("預備")) == (True, False)
    assert (chinese.saw("Prepárate"), chinese.saw("預備")) == (False, True)
