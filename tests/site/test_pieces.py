"""What is made once must be what would have been made afresh."""

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.urls import NoReverseMatch
from django.utils import timezone, translation
from django.utils.safestring import mark_safe

from harness.factories import make_player

pytestmark = pytest.mark.django_db


def drawn(template, **context):
    return template.render(Context(context))


def test_a_piece_sees_only_what_it_is_given():
    template = Template("{% piece name=name %}{{ name }}:{{ hand }}{% endpiece %}")
    assert drawn(template, name="Nan", hand="bell") == "Nan:"
    assert drawn(template, name="Bob", hand="gift") == "Bob:"


def test_a_piece_is_drawn_once_for_each_language_and_time_zone():
    calls = []

    def where():
        calls.append((translation.get_language(), timezone.get_current_timezone_name()))

    template = Template("{% piece asks=asks %}{{ asks.0 }}{% endpiece %}")
    places = [("en", "UTC"), ("de", "UTC"), ("de", "Asia/Taipei")]
    for language, zone in places * 2:
        with translation.override(language), timezone.override(zone):
            drawn(template, asks=(where,))
    assert calls == places


def test_a_piece_keeps_text_and_html_apart():
    template = Template("{% piece name=name %}{{ name }}{% endpiece %}")
    assert drawn(template, name=mark_safe("<b>")) == "<b>"
    assert drawn(template, name="<b>") == "&lt;b&gt;"


def test_a_piece_refuses_what_could_go_stale():
    template, nan = Template("{% piece who=who %}{{ who }}{% endpiece %}"), make_player("Nan")
    for who in (nan, ("with", (nan,))):
        with pytest.raises(TypeError, match="Player"):
            drawn(template, who=who)
    with pytest.raises(TemplateSyntaxError):
        Template("{% piece who %}{% endpiece %}")


def test_pieces_are_a_loop_that_sees_only_what_it_is_given():
    source = "{% pieces row in rows mark=mark %}{{ row }}{{ mark }}{{ hand }}{% endpieces %}"
    template = Template(source)
    assert drawn(template, rows=["<", "b", "<"], mark="!", hand="bell") == "&lt;!b!&lt;!"
    assert drawn(template, rows=["b"], mark="?") == "b?"
    with pytest.raises(TypeError, match="Player"):
        drawn(template, rows=[make_player("Nan")], mark="")
    with pytest.raises(TemplateSyntaxError):
        Template("{% pieces rows %}{% endpieces %}")


def test_the_tags_that_remember_say_what_djangos_own_say():
    source = """{% translate "History" %} {% translate word %} {% translate "Rules" as rules %}
        {{ rules }} {% static 'site/site.js' %} {% url 'game' slug %} {% url 'game' slug=slug %}"""
    ours, stock = Template(source), Template("{% load i18n static %}" + source)
    for language, word, slug in (("en", "Rules", "a"), ("de", "Circles", "b"), ("en", "<", "a")):
        with translation.override(language):
            said = drawn(ours, word=word, slug=slug)
            assert said == drawn(stock, word=word, slug=slug)
            assert said.startswith("History") == (language == "en")
            assert said.endswith(f"/g/{slug}/ /g/{slug}/")


def test_a_remembered_address_may_be_missing_only_with_as():
    source = "{% url 'game' slug as found %}{% url 'nowhere' as lost %}[{{ found }}|{{ lost }}]"
    assert drawn(Template(source), slug="a") == "[/g/a/|]"
    with pytest.raises(NoReverseMatch):
        drawn(Template("{% url 'nowhere' %}"))


def test_an_included_template_is_found_once_and_drawn_afresh():
    template = Template('{% include "tree/_entry.html" with entry=entry %}')
    for words in ("first", "second"):
        assert words in drawn(template, entry={"html": words})


def test_a_kept_form_gets_each_viewers_own_token():
    template = Template("{% piece %}{% piece %}{% csrf_token %}{% endpiece %}{% endpiece %}")
    for token in ("first", "second"):
        assert drawn(template, csrf_token=token) == drawn(
            Template("{% csrf_token %}"), csrf_token=token
        )
