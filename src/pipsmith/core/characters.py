"""Which characters of a person's text are kept. Names, labels and houses all take the same."""

import re
import unicodedata

from pipsmith.core.text import harmless

# Together these are Unicode's default ignorable code points, which `unicodedata` does not list,
# and a few more that fonts leave blank.
_SHAPING = r"\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef"
_IDLE = (
    r"\u00ad\u061c\u115f\u1160\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202c\u2060-\u206f\u3164\ufeff"
    r"\uffa0\ufff0-\ufffc\U00013441\U00013442\U00016fe4\U0001bca0-\U0001bca3\U0001d159"
    r"\U0001d173-\U0001d17a\U000e0000-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff"
)
_OVERRIDES = "\u202d\u202e"
INVISIBLE = re.compile(f"[{_SHAPING}{_IDLE}{_OVERRIDES}]")

_ALWAYS_IDLE = re.compile(f"[{_IDLE}]")
_STRAY = re.compile(rf"(?<!\S)[{_SHAPING}{_OVERRIDES}]+|(?<![{_OVERRIDES}])[{_OVERRIDES}]++(?!\S)")
_FLAG = re.compile(r"[\U0001f1e6-\U0001f1ff]{2}")
_ATTACHED = re.compile(rf"[{_SHAPING}\U0001f3fb-\U0001f3ff]")
"""Joiners, selectors, tags and skin tones."""
_BLANK = re.compile(r"[\t\u2800]")


def tidied(text: str) -> str:
    r"""Without the invisible characters that it has no use for.

    Those that join or shape what they follow stay, as emoji, Persian and Indic scripts need them.
    A direction override within a word changes how it reads, so is left to be marked or refused.

    >>> tidied("\u202eAda\u200b"), len(tidied("\U0001f469\u200d\U0001f4bb"))
    ('Ada', 3)
    """
    text = _BLANK.sub(" ", _ALWAYS_IDLE.sub("", text))
    return _STRAY.sub("", text)


def one_line(text: str) -> str:
    """Text fit to print, or none if nothing of it would show."""
    text = tidied(text).strip()
    return harmless(text) if any(map(_shows, text)) else ""


def initial(text: str) -> str:
    r"""Its first letter as a reader sees one: with its accents, or a whole flag or emoji.

    >>> initial("Ada"), len(initial("E\u0301mile")), len(initial("\U0001f1e9\U0001f1f0 Bo"))
    ('A', 2, 2)
    """
    if flag := _FLAG.match(text):
        return flag[0]
    end = 1
    while end < len(text) and (text[end - 1] == "\u200d" or _attaches(text[end])):
        end += 1
    return text[:end]


def _attaches(letter: str) -> bool:
    return unicodedata.category(letter)[0] == "M" or _ATTACHED.match(letter) is not None


def _shows(letter: str) -> bool:
    category = unicodedata.category(letter)
    if category == "Cn":
        # Emoji and ideographs that are newer than this Python.
        return "\U0001f000" <= letter <= "\U0001faff" or "\U00020000" <= letter <= "\U0003fffd"
    # Half of a surrogate pair is what is left of a letter that could not be decoded.
    return category == "Cs" or category[0] not in "CZM"
