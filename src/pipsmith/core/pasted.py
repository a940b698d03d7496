"""Numbers and notation as people paste them, from documents and from any keyboard."""

import re
import unicodedata

from pipsmith.core.characters import INVISIBLE, tidied

COMMAS = ",\u060c\u3001\uff0c"

_MINUS_SIGNS = "\u02d7\u2010\u2012\u2013\u2014\u2015\u2212\u2796"
_SIGNS = str.maketrans(dict.fromkeys(_MINUS_SIGNS, "-") | dict.fromkeys(COMMAS, ","))
_POWER = re.compile(r"(?<=\d)[\u00b2\u00b3\u00b9\u2070-\u2089]")
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def plain(text: str) -> str:
    r"""With ASCII digits, signs and spaces, and nothing invisible. It is not for names.

    >>> plain("\u2212\uff12\u200b"), plain("1\u30012\u00a03"), plain("10\u00b2")
    ('-2', '1,2 3', '10^2')
    """
    if text.isascii():
        return text
    # Normalising alone would turn ten squared into 102.
    text = _POWER.sub(r"^\g<0>", INVISIBLE.sub("", tidied(text)))
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    letters = (letter for letter in text if unicodedata.category(letter) != "Cf")
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)


def plain_number(value: object) -> object:
    """For a parser of numbers. What cannot be one is left as typed, for the refusal to quote."""
    if isinstance(value, str) and (text := plain(value).strip()).isascii():
        return text
    return value


def whole_number(text: str) -> int | None:
    r"""
    >>> whole_number(" \u20132 "), whole_number("two")
    (-2, None)
    """
    digits = plain(text).strip()
    return int(digits) if _WHOLE_NUMBER.fullmatch(digits) else None


def words_of(text: str) -> list[str]:
    """
    >>> words_of("10, 5;3 6")
    ['10', '5', '3', '6']
    """
    return plain(text).replace(",", " ").replace(";", " ").split()
