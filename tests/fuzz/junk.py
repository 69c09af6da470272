"""Seeded makers of bad input."""

import json

NUMBERS = [0, 1, 2, 4, -1, 9, 10, 255, 2**31, 2**63, -(2**63) - 1, 10**40, 0.5, 1e308, float("nan")]
TEXTS = ["", " ", "\0", "a\0b", "\ud800", "%", "%s", "%(x)d", "{0}", "'", "\\", "..", "a/b", "\r\n"]
TEXTS += [
    "²",
    "٣",
    "İß",
    "\u202e",
    "🕷" * 30,
    "x" * 900,
    "<script>",
    "null",
    "-1",
    "1e400",
    "9" * 30,
]
TEXTS += ["0000-00-00", "2999-12-31", "1000-01-01", "2024-02-30", "move", "deal", "bicycle", "it"]
SPLINTERS = [*'{}[]",:\\', "\0", "1e400", "\\ud800", "-", "[" * 300, "é", "\n"]


def value(chance, depth=2):
    if depth and chance.random() < 0.2:
        inner = value(chance, depth - 1)
        return chance.choice([[], {}, [inner], {chance.choice(TEXTS): inner}])
    return chance.choice(chance.choice([NUMBERS, TEXTS, TEXTS, [None, True, False]]))


def garbled(chance, text):
    """The text with a few pieces cut, doubled or replaced."""
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.randrange(4)
        text = text[:start] + chance.choice(["", text[start:end] * 2, *SPLINTERS]) + text[end:]
    return text


def spoiled(chance, sound):
    """The JSON of a sound object, with something wrong in it four times out of five."""
    fields, kind = dict(sound), chance.randrange(10)
    key = chance.choice([*fields, "extra"])
    if kind < 5:
        fields[key] = value(chance)
    elif kind == 5:
        fields.pop(key, None)
    elif kind == 6:
        return json.dumps(value(chance))
    elif kind == 7:
        return garbled(chance, json.dumps(fields))
    return json.dumps(fields)
