"""A key's value as the text of a form's field, and back."""

import json
from contextlib import suppress
from dataclasses import MISSING

from pipsmith.core.characters import tidied
from pipsmith.core.errors import BadOption
from pipsmith.core.keys import Key
from pipsmith.core.pasted import plain, whole_number, words_of
from pipsmith.core.settings import ANY_NUMBER, LIST_LENGTH, TEXT_LENGTH, whole
from pipsmith.core.text import listed, quoted, unprintable


def written(key: Key, value: object) -> str:
    if value is None or value is MISSING:
        return ""
    if key.is_table:
        return json.dumps(value) if isinstance(value, list) else ""
    if isinstance(value, list | tuple):
        return ", ".join(written(key, each) for each in value)
    return json.dumps(value) if isinstance(value, bool) else str(whole(value))


def allowed(key: Key) -> str:
    """Its range in a few words, or nothing if any likely value will do."""
    if key.choices:
        return listed(key.choices, "or") if key.is_list else ""
    low, high = key.bounds.low, key.bounds.high
    if key.holds not in (int, float) or key.bounds == ANY_NUMBER:
        return ""
    words = f"{low:,} or more" if high == ANY_NUMBER.high else f"{low:,} to {high:,}"
    return words.replace("-", "−")


def read(key: Key, text: str) -> object:
    """An empty field gives the key's default. A refusal is worded to stand beside the field."""
    if key.is_list:
        return _list(key, text)
    if text.strip():
        return _one(key, text)
    if key.default is MISSING:
        raise BadOption(f"Give {_wanted(key)}.")
    return key.default


def _list(key: Key, text: str) -> list[object]:
    if key.is_table:
        with suppress(ValueError, RecursionError):
            if isinstance(rows := json.loads(text or "[]"), list):
                return rows
        raise BadOption("Give a list in JSON, shaped like the published one.")
    is_words = key.holds is str and not key.choices
    parts = [part for part in text.split(",") if part.strip()] if is_words else words_of(text)
    if len(parts) > LIST_LENGTH:
        raise BadOption(f"Give at most {LIST_LENGTH}, not {len(parts)}.")
    return [_one(key, part) for part in parts]


def _one(key: Key, text: str) -> object:
    if key.choices or key.holds is bool:
        for value in key.choices or (True, False):
            if written(key, value).lower() == text.strip().lower():
                return value
    elif key.holds is str:
        return _line(tidied(text).strip())
    elif (number := _number(key, text)) is not None:
        return number
    raise BadOption(f"Give {_wanted(key)}, not {quoted(text.strip())}.")


def _line(text: str) -> str:
    if len(text) > TEXT_LENGTH:
        raise BadOption(f"Give at most {TEXT_LENGTH} characters, not {len(text)}.")
    if fault := unprintable(text):
        raise BadOption(f"Give one line of text. This has {fault}.")
    return text


def _number(key: Key, text: str) -> float | None:
    number: float | None = whole_number(text)
    if key.holds is float:
        with suppress(ValueError):
            number = float(plain(text))
    return number if number is not None and key.bounds.low <= number <= key.bounds.high else None


def _wanted(key: Key) -> str:
    if key.choices or key.holds is bool:
        return listed(key.choices or ("true", "false"), "or")
    if key.holds is str:
        return "some text"
    number = "a whole number" if key.holds is int else "a number"
    return f"{number} from {key.bounds.low:,} to {key.bounds.high:,}".replace("-", "−")
