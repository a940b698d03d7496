"""Reduces text to what a reader sees of it, so that two spellings of one look compare equal."""

import re
from unicodedata import normalize

from pipsmith.core.characters import INVISIBLE

# Case is folded first, so a small letter stands for its capital too: Greek nu is here as N.
_DRAWN_AS = {
    "a": "\u0430\u03b1\u0251",
    "b": "\u0432\u03b2",
    "c": "\u0441",
    "d": "\u0501",
    "e": "\u0435\u03b5",
    "f": "\u03dd",
    "g": "\u0261",
    "h": "\u043d\u04bb\u03b7",
    "i": "\u0456\u04cf\u03b9",
    "j": "\u0458\u03f3",
    "k": "\u043a\u03ba",
    "m": "\u043c\u03bc\u03fb",
    "n": "\u03bd",
    "o": "\u043e\u03bf",
    "p": "\u0440\u03c1",
    "q": "\u051b",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "v": "\u0475",
    "w": "\u051d",
    "x": "\u0445\u03c7",
    "y": "\u0443\u04af\u03c5",
    "z": "\u03b6",
    "æ": "\u04d5",
    "\N{LATIN SMALL LETTER SCHWA}": "\N{CYRILLIC SMALL LETTER SCHWA}",
    "\N{GREEK SMALL LETTER GAMMA}": "\N{CYRILLIC SMALL LETTER GHE}",
    "\N{GREEK SMALL LETTER PI}": "\N{CYRILLIC SMALL LETTER PE}",
    "\N{GREEK SMALL LETTER PHI}": "\N{CYRILLIC SMALL LETTER EF}",
    "\N{ARABIC LETTER KAF}": "\N{ARABIC LETTER KEHEH}",
    "\N{ARABIC LETTER YEH}": "\N{ARABIC LETTER FARSI YEH}",
    "'": "\u2018\u2019\u02bb\u02bc",
    "-": "\u2010\u2012\u2013\u2212",
}
_TWINS = str.maketrans({twin: letter for letter, twins in _DRAWN_AS.items() for twin in twins})
# Normalising would turn these into the ordinary sigma, which looks nothing like a C.
_LUNATE_SIGMAS = str.maketrans("\u03f2\u03f9", "cc")

_EMOJI = r"[\u2190-\u2bff\U0001f000-\U0001faff]"
_REGIONAL_FLAG = r"\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f"
_EMOJI_JOINER = rf"(?:(?<={_EMOJI})|(?<={_EMOJI}\ufe0f))\u200d(?={_EMOJI})"
_UNSEEN = re.compile(f"({_REGIONAL_FLAG}|{_EMOJI_JOINER})|{INVISIBLE.pattern}")
"""Its group is what stays: invisible characters that make one emoji into another."""

_OVERPRINTED = re.compile(r"(?<=[ij])\u0307|([\u0300-\u036f])(?=\1)")
"""A dot on a dotted letter, or the same accent twice."""


def skeleton(text: str) -> str:
    text = _UNSEEN.sub(r"\1", text).translate(_LUNATE_SIGMAS)
    text = normalize("NFKD", normalize("NFKD", text).casefold())
    return " ".join(_OVERPRINTED.sub("", text.translate(_TWINS)).split())
