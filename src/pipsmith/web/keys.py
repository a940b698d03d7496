"""The owner's key, and what is signed with it."""

import hmac
import os
from pathlib import Path

from pipsmith.store.folders import make_folder, unusable_folder
from pipsmith.store.profiles import new_token


def owner_key(folder: Path) -> str:
    """The owner's token, made on first use. Whoever can read the data folder is the owner."""
    path = folder / "owner-token"
    make_folder(folder)
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "r+", encoding="ascii", errors="ignore") as file:
            if key := file.read().strip():
                return key
            file.write(key := new_token())
            return key
    except OSError as error:
        raise unusable_folder(folder, error) from None


def signed(key: str, *parts: object) -> str:
    """128 bits that only the key's holder can work out from these parts."""
    return hmac.digest(key.encode(), repr(parts).encode(), "sha256")[:16].hex()


def same_secret(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())
