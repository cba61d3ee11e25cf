"""Reading a page as a person would."""

import html
import re

from harness.factories import client_for


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def markup_for(player, path):
    response = client_for(player).get(path)
    assert response.status_code == 200, response
    return response.text.partition("<main")[2].partition("</main>")[0]


def rows_for(player, path):
    """The words of each item of the page's lists."""
    return [words(item) for item in re.findall(r"<li\b.*?</li>", markup_for(player, path), re.S)]
