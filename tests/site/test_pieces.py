"""What is made once must be what would have been made afresh."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import DateTimeField
from django.template import Context, Template, TemplateSyntaxError
from django.utils import timezone, translation
from django.utils.safestring import mark_safe

from games.tables.models import Game, Seat
from games.ui.prepared import Query, Slot, update
from tests.support.factories import make_game, make_player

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


def test_a_prepared_query_gives_what_the_orm_gives():
    def fields(each):
        return each and [getattr(each, field.attname) for field in each._meta.concrete_fields]

    seats = Seat.objects.select_related("game")
    query = Query(seats.filter(game=Slot("game")))
    for game in (make_game(bots=["elf"]), make_game()):
        ours, stock = (
            [(fields(seat), fields(seat.player), fields(seat.game)) for seat in found]
            for found in (query.all(game=game.pk), seats.filter(game=game))
        )
        assert ours == stock != []
    assert query.first(game=0) is None


def test_a_prepared_update_changes_its_rows_alone_and_can_be_rolled_back():
    game, other, when = make_game(), make_game(), timezone.now() + timedelta(days=1)
    change = update(Game.objects.filter(pk=Slot("game")), ended_at=Slot("at", DateTimeField()))
    change.run(game=game.pk, at=when)
    with transaction.atomic():
        change.run(game=other.pk, at=when)
        transaction.set_rollback(True)
    assert dict(Game.objects.values_list("pk", "ended_at")) == {game.pk: when, other.pk: None}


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
