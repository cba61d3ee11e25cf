"""`scripts/browsers/check` refuses what iOS 15.0 lacks, and accepts it with a fallback."""

import shutil
import subprocess

import pytest

from harness.programs import missing
from harness.server import ROOT

TOO_NEW = {
    "unit.css": "a { width: 10cqw; }",
    "unit_in_variable.css": "a { --width: 1rem; --width: min(10cqw, 2rem); }",
    "container.css": "a { container-type: inline-size; }",
    "clip.css": "a { overflow: clip; }",
    "clip_x.css": "a { overflow-x: clip; }",
    "mix.css": "a { color: color-mix(in srgb, red, blue); }",
    "mix_of_variable.css": "a { color: red; color: color-mix(in srgb, var(--ink), blue); }",
    "alternative_text.css": 'a::before { content: "★" / ""; }',
    "has.css": "a:has(b) { color: red; }",
    "has_where_missing.css": "@supports not selector(:has(a)) { a:has(b) { color: red; } }",
    "dvh.css": "a { height: 100dvh; }",
    "nesting.css": "a { & b { color: red; } }",
    "range.css": "@media (width > 30rem) { a { color: red; } }",
    "no_prefix.css": "a { user-select: none; }",
    "static_block.js": "class A { static {} }",
    "lookbehind.js": "/(?<=a)b/.test('ab');",
    "set_notation.js": "/[a--b]/v.test('a');",
    "top_level_await.js": "await fetch('/');",
    "at.js": "export const last = (cards) => cards.at(-1);",
    "has_own.js": "Object.hasOwn({}, 'a');",
    "clone.js": "structuredClone({});",
    "request_submit.js": "export const send = (form) => form.requestSubmit();",
    "timeout.js": "AbortSignal.timeout(1);",
}
FINE = {
    "fallback.css": "a { height: 100vh; height: 100dvh; overflow: hidden; overflow: clip; }",
    "guarded.css": "@supports selector(:has(a)) { a:has(b) { color: red; } }",
    "prefix.css": "a { -webkit-user-select: none; user-select: none; }",
    "escape.js": "CSS.escape('a');",
    "modern.js": "export class A { #b = null; async c() { this.#b ??= await this.d?.(); } }",
}


@pytest.mark.slow
def test_the_check_names_exactly_the_files_that_are_too_new(tmp_path):
    if not shutil.which("npm"):
        missing("npm")
    files = {f"games/{name}": text for name, text in {**TOO_NEW, **FINE}.items()}
    files["templates/worker.js"] = "const site = {{ site|safe }}; site.assets.findLast(Boolean);"
    files["templates/old_worker.js"] = "const site = {{ site|safe }}; site.assets.find(Boolean);"
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")

    done = subprocess.run(
        [ROOT / "scripts/browsers/check", tmp_path], capture_output=True, encoding="utf-8"
    )

    report = done.stdout + done.stderr
    named = {name.split("/")[1] for name in files if name in report}
    assert named == {*TOO_NEW, "worker.js"}, report
    assert done.returncode == 1
