"""Cards, names and times in the reader's language, as plain text and as HTML."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache, wraps
from html import escape
from typing import Any, NamedTuple, TypeVar

from django.utils import timezone
from django.utils.formats import date_format, time_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, ngettext_lazy, pgettext
from django.utils.translation import gettext as _

from games.rules.tree import Cards
from games.ui.templatetags.art import tree_card

T = TypeVar("T")

FULL_STOPS = ".。"
COUNTED: dict[str, Any] = {
    "bell": ngettext_lazy("%(count)d bell", "%(count)d bells", "count"),
    "candy": ngettext_lazy("%(count)d candy cane", "%(count)d candy canes", "count"),
    "gift": ngettext_lazy("%(count)d gift", "%(count)d gifts", "count"),
    "reindeer": ngettext_lazy("%(count)d reindeer", "%(count)d reindeer", "count"),
    "snowman": ngettext_lazy("%(count)d snowman", "%(count)d snowmen", "count"),
    "stocking": ngettext_lazy("%(count)d stocking", "%(count)d stockings", "count"),
    "tree": ngettext_lazy("%(count)d tree", "%(count)d trees", "count"),
    "santa": ngettext_lazy("%(count)d Santa", "%(count)d Santas", "count"),
}


class _Heap(NamedTuple):
    words: str
    picture: str
    both: str


def counted(card: str, count: int) -> str:
    return str(COUNTED[card] % {"count": count})


@lru_cache(maxsize=1024)
def _heap(card: str, count: int, language: str) -> _Heap:
    words, art = counted(card, count), tree_card(card)
    number = format_html("<b>{}</b>", count) if count > 1 else ""
    return _Heap(
        words,
        format_html('<span class="some" aria-hidden="true">{}{}</span>', art, number),
        format_html('<span aria-hidden="true">{}</span> {}', art, words),
    )


def _heaps(cards: Cards) -> list[_Heap]:
    language = get_language()
    return [_heap(card, cards.count(card), language) for card in dict.fromkeys(cards)]


def _remembered(write: Callable[[Cards], T]) -> Callable[[Cards], T]:
    """A log writes the same few cards over and over, on every page."""
    stored = lru_cache(maxsize=4096)(lambda cards, language: write(cards))
    return wraps(write)(lambda cards: stored(cards, get_language()))


@lru_cache(maxsize=16)
def _comma(language: str) -> str:
    return pgettext("between the things in a list", ", ")


def listed(words: Iterable[str]) -> str:
    return _comma(get_language()).join(words)


@_remembered
def cards_in_words(cards: Cards) -> str:
    return listed([heap.words for heap in _heaps(cards)])


@_remembered
def cards_in_pictures(cards: Cards) -> SafeString:
    """A small card for each kind, with its count. A screen reader hears the words instead."""
    pictures = mark_safe("".join([heap.picture for heap in _heaps(cards)]))
    label = cards_in_words(cards)
    return format_html(
        '<span class="cards mini" role="img" aria-label="{}">{}</span>', label, pictures
    )


@_remembered
def cards_in_both(cards: Cards) -> SafeString:
    """Each kind in words, after a small card."""
    comma = escape(_comma(get_language()))
    mark = comma.rstrip()  # it stays with its words, so that no line begins with it
    between = f'{mark}</span>{comma[len(mark) :]}<span class="named">'
    kinds = between.join([heap.both for heap in _heaps(cards)])
    return mark_safe(f'<span class="named">{kinds}</span>' if cards else "")


def day_and_time(when: datetime) -> str:
    """In the current time zone. Within the week the day's name says enough."""
    local = timezone.localtime(when).replace(second=0, microsecond=0, tzinfo=None)
    return _day_and_time(local, abs(when - timezone.now()) < timedelta(days=6), get_language())


@lru_cache(maxsize=1024)
def _day_and_time(local: datetime, soon: bool, language: str) -> str:
    day = date_format(local, "l" if soon else "MONTH_DAY_FORMAT")
    time = time_format(local).replace(".m.", "m")  # "a.m." would double a sentence's full stop
    return _("%(day)s at %(time)s") % {"day": day, "time": time}


@dataclass(frozen=True)
class Sentence:
    """A translated sentence. `%(name)s` is a player, `%(cards)s` cards, and the rest numbers."""

    sentence: str
    name: str = ""
    cards: Cards = ()
    numbers: dict[str, int] = field(default_factory=dict)
    spelled_out: bool = False  # whether the page names the cards beside their pictures

    @property
    def text(self) -> str:
        cards = cards_in_words(self.cards)
        return self.sentence % {"name": self.name, "cards": cards, **self.numbers}

    @property
    def html(self) -> SafeString:
        cards = (cards_in_both if self.spelled_out else cards_in_pictures)(self.cards)
        sentence = self.sentence
        if sentence.rstrip(FULL_STOPS).endswith("%(cards)s"):
            sentence = sentence.rstrip(FULL_STOPS)  # a speck, or alone on the next line
        name = f"<bdi>{escape(self.name)}</bdi>"
        return mark_safe(escape(sentence) % {"name": name, "cards": cards, **self.numbers})
