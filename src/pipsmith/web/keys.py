"""The owner's key, and what is signed with it."""

import hmac
import os
import re
from pathlib import Path

from filelock import FileLock

from pipsmith.core.errors import BadOption
from pipsmith.core.text import harmless
from pipsmith.store import key_fingerprint
from pipsmith.store.database import Database
from pipsmith.store.disk import put_in_place
from pipsmith.store.folders import make_folder, unusable_folder
from pipsmith.store.profiles import new_token

SECRET_LENGTH = 32
KEY_FILE = "owner-token"


def owner_key(folder: Path) -> str:
    """The owner's token. Without PIPSMITH_SECRET, it is made in the data folder on first use."""
    return secret() or _saved_key(folder) or _new_key(folder)


def server_key(database: Database) -> str:
    """The owner's key, if it is the one that the database's other processes have."""
    key = owner_key(database.folder)
    if database.path is None and not key_fingerprint.agrees(database, fingerprint(key)):
        own = "PIPSMITH_SECRET"
        if not secret():
            own = f"PIPSMITH_SECRET is not set, and {database.folder / KEY_FILE}"
        raise BadOption(
            harmless(
                f"{own} is not the key that signs this database's invitations. Set PIPSMITH_SECRET"
                f" to the first server's, or to what its {KEY_FILE} file holds. To take a new key"
                " and cancel every invitation, stop all servers and run: pipsmith change-secret"
            )
        )
    return key


def key_in_use(folder: Path) -> str | None:
    """What has signed a SQLite folder's invitations, if anything has. No key is made."""
    given, saved = secret(), _saved_key(folder)
    if given and saved and given != saved:
        raise BadOption(
            harmless(
                f"PIPSMITH_SECRET is not what {folder / KEY_FILE} holds, so invitations would stop"
                " working. Set it to that. If this folder's server already has this secret, move"
                " that file away."
            )
        )
    return given or saved


def secret() -> str | None:
    given = os.environ.get("PIPSMITH_SECRET", "").strip()
    if given and (len(given) < SECRET_LENGTH or not re.fullmatch("[!-~]+", given)):
        raise BadOption(
            f"PIPSMITH_SECRET must be at least {SECRET_LENGTH} random letters, digits or signs,"
            " with no spaces. `openssl rand -hex 32` makes one."
        )
    return given or None


def _saved_key(folder: Path) -> str | None:
    try:
        return (folder / KEY_FILE).read_text(encoding="ascii", errors="ignore").strip() or None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise unusable_folder(folder, error) from None


def _new_key(folder: Path) -> str:
    """Processes that start together must all end up with the same one."""
    make_folder(folder)
    draft = folder / f"{KEY_FILE}.new"
    try:
        with FileLock(folder / f"{KEY_FILE}.lock"):
            if not (key := _saved_key(folder)):
                draft.touch(0o600)
                draft.write_text(key := new_token(), encoding="ascii")
                put_in_place(draft, folder / KEY_FILE)
    except OSError as error:
        raise unusable_folder(folder, error) from None
    return key


def fingerprint(key: str) -> str:
    return signed(key, "fingerprint")


def signed(key: str, *parts: object) -> str:
    """128 bits that only the key's holder can work out from these parts."""
    return hmac.digest(key.encode(), repr(parts).encode(), "sha256")[:16].hex()


def same_secret(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())
