"""Seeded nonsense. XMAS_FUZZ=50 runs fifty times as many seeds."""

import os

SEEDS = range(int(os.environ.get("XMAS_FUZZ", "1")))
TEXTS = [
    *("", " ", "0", "1", "2", "3", "-1", "1.5", "1e9", "99999", "9" * 30, "9" * 5000, "²", "٣"),
    *("null", "on", "santa", "bell", "bell.3.0", "bell.-1.9", "row-9", "slot-0", "card-", "best"),
    *("\0", "a\0b", "\n", "\u202e", "小明", "🎄", "<b>", "%s{0}", "//", "http://[", "x" * 400),
    *("offer-2-bell", "offer-9", "offer-0-bell.9.9", "offer-0-", "wild-bell", "set-"),
    *("elf", "2026-02-30", "9999-12-31", "pass", "grab", "score", "take"),
]
VALUES = [
    *TEXTS,
    *(None, True, False, -1, 0, 1, 2, 3, 5, 12, 2**31, 2**63, 10**300, 0.5, 1e308, float("nan")),
    *("\ud800", [], [[]], [None], [1, "bell"], {}, {"a": {}}),
]


def mutated(value, dice):
    """JSON with one thing changed, somewhere inside."""
    if not isinstance(value, dict | list) or not value or dice.random() < 0.03:
        return dice.choice(VALUES)
    copy = value.copy()
    key = dice.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if dice.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mutated(copy[key], dice)
    return copy


def garbled(data, dice):
    """Bytes that are cut short, or have a piece changed."""
    at = dice.randrange(len(data))
    noise = dice.choice([dice.randbytes(dice.randrange(1, 4)), b"[" * 2000, b"9" * 5000, b""])
    return data[:at] + noise + (data[at + dice.randrange(4) :] if dice.random() < 0.8 else b"")
