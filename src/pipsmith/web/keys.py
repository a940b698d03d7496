"""The owner's key, and what is signed with it."""

import hmac
import os
import re
from pathlib import Path

from pipsmith.core.errors import BadOption
from pipsmith.store.folders import make_folder, unusable_folder
from pipsmith.store.profiles import new_token

SECRET_LENGTH = 32


def owner_key(folder: Path) -> str:
    """The owner's token. Without PIPSMITH_SECRET, it is made in the data folder on first use."""
    if secret := os.environ.get("PIPSMITH_SECRET", "").strip():
        if len(secret) < SECRET_LENGTH or not re.fullmatch("[!-~]+", secret):
            raise BadOption(
                f"PIPSMITH_SECRET must be at least {SECRET_LENGTH} random letters, digits or signs,"
                " with no spaces. `openssl rand -hex 32` makes one."
            )
        return secret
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
