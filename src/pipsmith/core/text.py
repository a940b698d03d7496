"""Wording that every message shares."""

import reprlib
import unicodedata
from collections.abc import Iterable
from datetime import date
from difflib import get_close_matches

_QUOTE_LENGTH = 40
_LISTED = 12
_ROUNDING = 1e-12
_LINE_BREAKS = "\n\r\x85\u2028\u2029"
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def harmless(text: str) -> str:
    r"""Replace whatever could break a line or steer a terminal.

    >>> harmless("a\x1b[2Jb")
    'a?[2Jb'
    """
    if text.isprintable():
        return text
    return "".join("?" if _steers(letter) else letter for letter in text)


def unprintable(text: str) -> str | None:
    r"""The first character that `harmless` would replace, in words.

    >>> unprintable("a\nb"), unprintable("a\x1b"), unprintable("a\u00a0b")
    ('a line break', 'the character U+001B', None)
    """
    letter = next(filter(_steers, text), None)
    if letter is None:
        return None
    return "a line break" if letter in _LINE_BREAKS else f"the character U+{ord(letter):04X}"


def _steers(letter: str) -> bool:
    return (
        unicodedata.category(letter) in {"Cc", "Cs", "Zl", "Zp"}
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
    )


def inert(cell: object) -> object:
    """A spreadsheet runs text that begins like a formula.

    >>> inert("=1+1"), inert(-1.5)
    ("'=1+1", -1.5)
    """
    if not isinstance(cell, str):
        return cell
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{harmless(cell)}" if is_formula else harmless(cell)


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out an integer of thousands of digits.
        return "a huge number" if x.bit_length() > 64 else repr(x)


def quoted(value: object) -> str:
    """A user's value, short and safe enough to repeat in a one-line message."""
    text = value if isinstance(value, str) else _Brief().repr(value)
    if len(text) > _QUOTE_LENGTH:
        text = text[:_QUOTE_LENGTH] + "..."
    return f"'{harmless(text)}'" if isinstance(value, str) else harmless(text)


def listed(items: Iterable[object], last: str = "and", most: int = _LISTED) -> str:
    """
    >>> listed(["roll", "spend", "stop"], "or")
    'roll, spend or stop'
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def counted(count: int, one: str, many: str | None = None) -> str:
    """
    >>> counted(1, "die", "dice"), counted(2, "chip")
    ('1 die', '2 chips')
    """
    return f"{count} {one if count == 1 else many or one + 's'}"


def dated(day: date) -> str:
    """
    >>> dated(date(2026, 3, 1))
    '1 Mar 2026'
    """
    return f"{day.day} {day:%b %Y}"


def percent(chance: float, places: int | None = None) -> str:
    """Rounding never makes a chance look certain or impossible. Unasked, a small one gets a place.

    >>> [percent(chance) for chance in (0, 0.0002, 0.0156, 0.42, 0.999, 1)]
    ['0%', '<0.1%', '1.6%', '42%', '>99%', '100%']
    >>> [percent(chance, 2) for chance in (1e-6, 0.25, 0.99999)]
    ['<0.01%', '25.00%', '>99.99%']
    """
    if not _ROUNDING < chance < 1 - _ROUNDING:
        return f"{chance:z.0%}"
    if places is None:
        places = 1 if round(chance, 3) < 0.1 else 0
    rounded, least = round(chance, places + 2), 10 ** -(places + 2)
    if rounded == 0:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if rounded == 1 else f"{chance:.{places}%}"


def cannot(verb: str, path: object, error: Exception) -> str:
    """Why a file could not be used.

    >>> cannot("read", "game.json", PermissionError(13, "Permission denied"))
    'Cannot read game.json: Permission denied.'
    """
    return harmless(f"Cannot {verb} {path}: {getattr(error, 'strerror', None) or error}.")


def suggestion(word: object, known: Iterable[str], all_in: str = "") -> str:
    """The sentence that follows an unknown name. A long list is cut only if `all_in` shows it.

    >>> suggestion("rol", ["roll", "stop"]), suggestion("x", ["roll", "stop"])
    ('Did you mean roll?', 'Choose from roll or stop.')
    """
    names = list(known)
    close = get_close_matches(word[:_QUOTE_LENGTH], names, 1) if isinstance(word, str) else []
    if close:
        return f"Did you mean {close[0]}?"
    if not names:
        return "There is none to choose from."
    if all_in and len(names) > _LISTED:
        return f"Choose from {listed(names, 'or')}. To see them all: {all_in}"
    return f"Choose from {listed(names, 'or', most=len(names))}."
