"""Pages for the tests of the design system, rendered through the real base.html."""

from pathlib import Path
from types import SimpleNamespace

from django import forms
from django.template import Context, Engine

ANIMALS = ["robin", "penguin", "fox", "owl", "bear", "hare"]
ITEMS = ["bell", "candy", "gift", "reindeer", "snowman", "stocking", "tree", "santa"]
SPECIALS = ["snowman", "scrooge", "santa", "champagne", "party", "sing"]

# Stand-ins for the partials that base.html includes. The real ones need a visitor and a database.
PARTIALS = {
    "notices/_badge.html": """<a class="nav-link" href="/">{% art "icon-inbox" %}
        <span class="nav-label">Inbox</span><span class="badge">3</span></a>""",
    "players/_menu.html": """<a class="nav-link" href="/">{% art "icon-person" %}
        <span class="nav-label">Sign in</span></a>""",
    "players/_language.html": """<form class="cluster"><div><label for="language">Language</label>
        <select id="language"><option>English</option></select></div><button>OK</button></form>""",
}


class EveryField(forms.Form):
    name = forms.CharField(help_text="What the others will call you.")
    pace = forms.ChoiceField(choices=[(1, "A day"), (3, "Three days")])
    lives = forms.ChoiceField(
        choices=[(n, n) for n in range(1, 6)], widget=forms.RadioSelect({"class": "segmented"})
    )
    speed = forms.ChoiceField(choices=[(1, "Slow"), (2, "Quick")], widget=forms.RadioSelect)
    strict = forms.BooleanField(required=False, help_text="One early grab and you are out.")


def render(source, **context):
    site = Engine.get_default()
    loaders = [("django.template.loaders.locmem.Loader", PARTIALS), *site.loaders]
    engine = Engine(site.dirs, loaders=loaders, libraries=site.libraries, builtins=site.builtins)
    return engine.from_string(source).render(Context(context))


def page_with(content):
    return render('{% extends "base.html" %}{% block content %}' + content + "{% endblock %}")


def gallery(theme=""):
    return render(
        Path(__file__).with_name("gallery.html").read_text(),
        theme=theme,
        form=EveryField({"pace": 1, "lives": 2, "speed": 1, "strict": True}),
        tones=["info", "success", "warning", "error"],
        players=[SimpleNamespace(avatar=animal) for animal in ANIMALS],
        items=ITEMS,
        rush_cards=[*map(str, range(1, 13)), *SPECIALS],
    )
