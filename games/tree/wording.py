"""Cards, names and times in the reader's language, as plain text and as HTML."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from html import escape
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format, get_format, time_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy, pgettext

from games.rules.tree import Cards
from games.ui.templatetags.art import tree_card
from games.ui.templatetags.times import with_zone, zone_is_named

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


def counted(card: str, count: int) -> str:
    return str(COUNTED[card] % {"count": count})


def _comma() -> str:
    return pgettext("between the things in a list", ", ")


def listed(words: Iterable[str]) -> str:
    return _comma().join(words)


def cards_in_words(cards: Cards) -> str:
    return listed(counted(card, count) for card, count in Counter(cards).items())


def cards_in_pictures(cards: Cards) -> SafeString:
    """A small card for each kind, with its count. A screen reader hears the words instead."""
    pictures = format_html_join(
        "",
        '<span class="some" aria-hidden="true">{}{}</span>',
        (
            (tree_card(card), format_html("<b>{}</b>", count) if count > 1 else "")
            for card, count in Counter(cards).items()
        ),
    )
    label = cards_in_words(cards)
    return format_html(
        '<span class="cards mini" role="img" aria-label="{}">{}</span>', label, pictures
    )


def cards_in_both(cards: Cards) -> SafeString:
    """Each kind in words, after a small card."""
    comma = escape(_comma())
    mark = comma.rstrip()  # the comma stays with its words, so that no line begins with it
    between = f'{mark}</span>{comma[len(mark) :]}<span class="named">'
    kinds = between.join(
        format_html('<span aria-hidden="true">{}</span> {}', tree_card(card), counted(card, count))
        for card, count in Counter(cards).items()
    )
    return mark_safe(f'<span class="named">{kinds}</span>' if cards else "")


def day_and_time(when: datetime, one_line: bool = False) -> str:
    """Format a moment in the current time zone, with a weekday in place of a date if it is near.

    For `one_line`, the day or month is shortened to make room for the zone's name.
    """
    local, soon = timezone.localtime(when), abs(when - timezone.now()) < timedelta(days=6)
    pattern = "l" if soon else get_format("MONTH_DAY_FORMAT")
    if one_line and zone_is_named():
        pattern = pattern.replace("l", "D").replace("F", "M")
    day = date_format(local, pattern)
    time = time_format(local).replace(".m.", "m")  # "a.m." would double a sentence's full stop
    return with_zone(_("%(day)s at %(time)s") % {"day": day, "time": time})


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
    def in_span(self) -> SafeString:
        """For an `.entry`, where one that names its cards gets a line to itself."""
        span = '<span class="own-line">{}</span>' if self.spelled_out else "<span>{}</span>"
        return format_html(span, self.html)

    @property
    def html(self) -> SafeString:
        cards = (cards_in_both if self.spelled_out else cards_in_pictures)(self.cards)
        sentence = self.sentence
        if sentence.rstrip(FULL_STOPS).endswith("%(cards)s"):
            # A full stop after pictures looks like a speck, or wraps onto a line of its own.
            sentence = sentence.rstrip(FULL_STOPS)
        name = f"<bdi>{escape(self.name)}</bdi>"
        return mark_safe(escape(sentence) % {"name": name, "cards": cards, **self.numbers})


def joined(first: Sentence, second: Sentence) -> Sentence:
    """Two sentences as one, with their cards in words. Only the first may name a player."""
    text = replace(first, name="%(name)s").text
    both = pgettext("two sentences in a row", "%(first)s %(second)s")
    return Sentence(both % {"first": text, "second": second.text}, first.name)
