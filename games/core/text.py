"""Text as people type and paste it. All use of Unicode's normal forms and categories is here."""

import re
import unicodedata

# These count as letters or symbols, yet draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Bidirectional controls, which could reverse the text around them.
OVERRIDES = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Unicode's default-ignorable code points outside category Cf, mostly variation selectors.
# `unicodedata` does not have that property.
IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
CONTROLS = ("Cc", "Cs")  # control characters, and halves of surrogate pairs
LONGEST_PASTE = 1000  # characters of a message in which a code or a link is looked for


def one_line(text: str) -> str:
    """`text` to store and show: without controls or odd spacing, and empty if it looks blank.

    Joiners and variation selectors stay, because emoji and several scripts need them.
    """
    kept = "".join(
        char
        for char in text
        if char.isspace() or not (char in OVERRIDES or unicodedata.category(char) in CONTROLS)
    )
    visible = any(unicodedata.category(char)[0] in "LNPS" and char not in BLANKS for char in kept)
    return " ".join(kept.split()) if visible else ""


def plain(text: str) -> str:
    """`text` to look something up by: only what is drawn, in normal form NFKC, singly spaced."""
    spaced = (" " if char.isspace() or char in BLANKS else char for char in IGNORABLE.sub("", text))
    drawn = "".join(char for char in spaced if unicodedata.category(char) not in (*CONTROLS, "Cf"))
    return " ".join(unicodedata.normalize("NFKC", drawn).split())


def trimmed(text: str) -> str:
    """`text` without spaces or invisible characters at its ends. The rest stays as it is."""
    return text.strip("".join(char for char in text if not plain(char) and not _is_raw_byte(char)))


def _is_raw_byte(char: str) -> bool:
    """Python reads a byte that is not UTF-8, in a setting or a file name, as a surrogate."""
    return unicodedata.category(char) == "Cs"


def name_key(name: str) -> str:
    """The same string for all names that are drawn alike, or that differ only in case."""
    # Turkish pairs I with a dotless i, and i with a dotted I, so all four count as one letter.
    folded = unicodedata.normalize("NFD", plain(name)).upper().casefold().replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", folded)


def drawn_alike(name: str, other: str) -> bool:
    return name_key(name) == name_key(other)


def plain_code(typed: str, letters: str, length: int) -> str:
    """The code in `typed`, in capitals. It may be spaced out, or be part of a pasted message."""
    text = plain(typed).upper()
    together = f"[{letters}]{{{length}}}"
    spaced = f"[{letters}](?:[ -]*[{letters}]){{{length - 1}}}"
    for pattern in (together, spaced):
        if found := re.search(rf"(?<![\w'’]){pattern}\b", text, re.ASCII):
            text = found[0]
            break
    return "".join(filter(str.isalnum, text))


def plain_address(typed: str) -> str:
    """An e-mail address without what keyboards, address books and sentences put around it.

    A space between two words stays, to be refused: joining them would make another address.
    """
    address = plain(typed).replace("\u3002", ".").lower()  # a Chinese full stop
    address = re.sub(r" ?([@.]) ?", r"\1", address)
    if named := re.fullmatch(r"[^<>]*<([^<>]*)>\W*", address):
        address = named[1]
    if "mailto:" in address:
        address = address.partition("?")[0]  # a link's subject or body
    address = without_trailing_punctuation(address)
    return address.lstrip(' ("[\u201c\u201e\u00ab\u300c').removeprefix("mailto:").lstrip()


def without_trailing_punctuation(text: str) -> str:
    """`text` up to its last letter, digit or combining mark."""
    end = len(text)
    while end and unicodedata.category(text[end - 1])[0] not in "LNM":
        end -= 1
    return text[:end]
