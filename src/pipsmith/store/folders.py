"""Where pipsmith keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path

from pipsmith.store.errors import StoreError

COPIED_FILE = "copied-to-postgresql"
"""In a folder that has been copied, where to."""
DATABASE_FILE = "pipsmith.db"


def data_folder() -> Path:
    home = os.environ.get("PIPSMITH_HOME")
    return Path(home).expanduser() if home else user_data_path("pipsmith", appauthor=False)


def database_path() -> Path:
    return data_folder() / DATABASE_FILE


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable_folder(folder, error) from None


def unusable_folder(folder: Path, error: OSError) -> StoreError:
    return StoreError(folder, f"{error.strerror}. Set PIPSMITH_HOME to another folder")
