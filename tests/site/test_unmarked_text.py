"""Words that a template shows must be marked for translation."""

import re
from html.parser import HTMLParser

import pytest

from harness.server import ROOT

MARKED_OR_UNSEEN = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{% block \w+_class %\}.*?\{% endblock %\}"
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.S,
)
READ_ALOUD = {"alt", "aria-label", "data-confirm", "placeholder", "title"}
ALIKE_EVERYWHERE = {"Xmas"}


class Words(HTMLParser):
    def __init__(self, template):
        super().__init__()
        self.found, self.in_code = [], False
        self.feed(MARKED_OR_UNSEEN.sub(" ", template))
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in READ_ALOUD and value:
                self.handle_data(value)
        self.in_code = tag in ("code", "kbd", "script", "style")

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        if not self.in_code:
            self.found += set(re.findall(r"[A-Za-z]{2,}", data)) - ALIKE_EVERYWHERE


def test_no_template_shows_unmarked_words():
    templates = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "templates").rglob("*.txt")]
    assert templates
    found = {
        str(path.relative_to(ROOT)): Words(path.read_text("utf-8")).found for path in templates
    }
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize("template", ["<p>{{ name }} won</p>", '<button aria-label="won">'])
def test_unmarked_words_are_noticed(template):
    assert Words(template).found == ["won"]
