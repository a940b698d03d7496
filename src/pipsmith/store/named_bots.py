"""The bots that have been named in this machine's terminal, and where each was found.

They are in a file apart: a backup or a record may come from anyone, and a bot is code.
"""

import json
import secrets
from contextlib import suppress

from pipsmith.store.disk import put_in_place
from pipsmith.store.folders import data_folder

_FILE = "bots.json"


def place_of(function: str) -> tuple[str, str | None] | None:
    """The folder in which it was last named, and the one that held its module."""
    match _read().get(function):
        case {"folder": str(folder), "found_in": str() | None as found_in}:
            return folder, found_in
    return None


def remember(function: str, folder: str, found_in: str | None) -> None:
    """A game can be played without this, so a failure is left for `resume` to speak of."""
    named = _read() | {function: {"folder": folder, "found_in": found_in}}
    draft = data_folder() / f".{secrets.token_hex(8)}.tmp"
    with suppress(OSError):
        try:
            draft.write_text(json.dumps(named, indent=1), encoding="utf-8")
            put_in_place(draft, data_folder() / _FILE)
        finally:
            draft.unlink(missing_ok=True)


def _read() -> dict[str, object]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(named := json.loads((data_folder() / _FILE).read_bytes()), dict):
            return named
    return {}
