"""A statement that is compiled once must do what the ORM would have done."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.models import DateTimeField, Model
from django.db.models.signals import post_init, pre_init
from django.utils import timezone

from games.jobs.models import Job
from games.tables.models import Game, Seat
from games.tree.models import Presence
from games.ui import writes
from games.ui.prepared import Query, Slot
from games.ui.writes import create, delete, put, save, update
from harness.factories import make_game

pytestmark = pytest.mark.django_db


def fields(row):
    return row and [getattr(row, field.attname) for field in row._meta.concrete_fields]


def job(key, **changes):
    given = {"task": "test", "lane": "slow", "due_at": timezone.now(), **changes}
    return Job(key=key, **given)


def test_a_prepared_query_gives_what_the_orm_gives():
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


def test_a_prepared_row_has_its_relations_and_can_be_saved(django_assert_num_queries):
    game = make_game()
    Presence.objects.create(seat=game.seats.first(), missed=2)
    query = Query(Seat.objects.select_related("presence").filter(game=Slot("game")))
    first, second, *_rest = query.all(game=game.pk)
    with django_assert_num_queries(0):
        assert (first.presence.missed, first.presence.seat) == (2, first)
        assert not hasattr(second, "presence")
    first.vp = 7
    with django_assert_num_queries(1):
        first.save()
    assert game.seats.first().vp == 7


def test_no_model_needs_what_prepared_rows_skip():
    for model in apps.get_models():
        if model.__module__.startswith("games."):
            assert (model.__init__, model.save) == (Model.__init__, Model.save)
            assert not pre_init.has_listeners(model)
            assert not post_init.has_listeners(model)
            for field in model._meta.concrete_fields:
                assert not getattr(field, "auto_now", False)
                assert not getattr(field, "auto_now_add", False)


@pytest.mark.parametrize("returning", [True, False])
def test_create_stores_every_field_and_gives_the_id(returning, monkeypatch):
    if not returning and connection.vendor == "sqlite":  # as before SQLite 3.35
        monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)
    monkeypatch.setattr(writes, "_inserting", writes._inserting.__wrapped__)
    made = [create(job(key, arguments={"name": "小明 100%", "none": None})) for key in "ab"]
    assert list(map(fields, made)) == list(map(fields, Job.objects.order_by("pk")))
    with pytest.raises(IntegrityError), transaction.atomic():
        create(job("a"))


def test_put_replaces_all_of_the_row_with_that_key():
    other = create(job("other", attempts=1))
    put(job("key", attempts=3, error="it failed"), unique="key")
    again = job("key", arguments={"game": 2})
    put(again, unique="key")
    assert fields(Job.objects.get(key="key"))[1:] == fields(again)[1:]
    assert fields(Job.objects.get(key="other")) == fields(other)


def test_save_and_delete_touch_only_what_they_name():
    one, other = create(job("one")), create(job("other"))
    one.error, one.arguments, one.attempts = "saved", {"a": [1]}, 9
    save(one, "error", "arguments")
    stored = Job.objects.order_by("pk").values_list("error", "arguments", "attempts")
    assert list(stored.all()) == [("saved", {"a": [1]}, 0), ("", {}, 0)]
    delete(Job.objects.filter(key=Slot("key"))).run(key="one")
    assert list(Job.objects.all()) == [other]
    with pytest.raises(AssertionError, match="cascade"):
        delete(Game.objects.all())
