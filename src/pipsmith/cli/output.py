"""Standard output and error, on any terminal."""

import codecs
import io
import json
import locale
import os
import sys
import unicodedata

from rich.cells import cell_len
from rich.console import Console
from rich.theme import Theme

from pipsmith.core.text import harmless

# The terminal's own sixteen colours, which suit its background.
THEME = Theme(
    {
        "title": "bold yellow",
        "brass": "yellow",
        "key": "bold cyan",
        "good": "green",
        "bad": "red",
        "warning": "magenta",
        "quiet": "dim",
    }
)

_KEPT = 250
"""Characters at each end of a complaint that repeats something very long."""

_LOOKALIKES = {
    symbol: plain
    for plain, symbols in {
        "-": "─━┄–−—",
        "|": "│┃┆▌",
        "+": "╭╮╰╯✓",
        "#": "║╔╗╚╝█",
        "=": "═▓",
        "!": "▒",
        ".": "·○░…",
        "o": "●",
        "*": "•",
        "x": "×✗",
        ">": "→›",
        "v": "▼",
        "^": "▲",
        "~": "±",
        "S": "♠",
        "C": "♣",
        "H": "♥",
        "D": "♦",
    }.items()
    for symbol in symbols
}


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    """ASCII of the same width for what the stream cannot carry, so that drawings keep shape."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_ascii, error.object[error.start : error.end])), error.end


def _ascii(letter: str) -> str:
    bare = unicodedata.normalize("NFKD", letter)[0]
    return _LOOKALIKES.get(letter) or (bare if bare.isascii() else "?" * cell_len(letter))


def prepare_streams(*, ascii_only: bool = False) -> None:
    """Never fail on a character, in or out."""
    codecs.register_error("lookalike", _lookalike)
    # Python writes UTF-8 under LC_ALL=C too, though the terminal may not read it.
    plain_locale = os.name == "posix" and "utf" not in locale.getencoding().lower()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            plain = ascii_only or plain_locale or "utf" not in stream.encoding.lower()
            stream.reconfigure(encoding="ascii" if plain else None, errors="lookalike")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def new_console() -> Console:
    """Markup is off, so that a name such as `[red]` stays text."""
    return Console(theme=THEME, markup=False, emoji=False, highlight=False)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def complain(message: str) -> None:
    sys.stdout.flush()
    line = " ".join(message.split())
    if len(line) > 2 * _KEPT:
        line = f"{line[:_KEPT]}...{line[-_KEPT:]}"
    print(harmless(line), file=sys.stderr)
