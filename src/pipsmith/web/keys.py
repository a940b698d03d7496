"""The owner's key, and what is signed with it."""

import hmac
import os
from pathlib import Path

from pipsmith.store.errors import StoreError
from pipsmith.store.profiles import new_token


def owner_key(folder: Path) -> str:
    """The owner's token, made on first use. Whoever can read the data folder is the owner."""
    path = folder / "owner-token"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "r+", encoding="ascii", errors="ignore") as file:
            if key := file.read().strip():
                return key
            file.write(key := new_token())
            return key
    except OSError as error:
        raise StoreError(folder, f"{error.strerror}. Set PIPSMITH_HOME to another folder") from None


def signed(key: str, *parts: object) -> str:
    """128 bits that only the key's holder can work out from these parts."""
    return hmac.digest(key.encode(), repr(parts).encode(), "sha256")[:16].hex()


def same(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())
