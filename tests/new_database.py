"""An empty database for a test's data folder, copied, as migrating takes a tenth of a second."""

import tempfile
from functools import cache
from pathlib import Path

from pipsmith.store.database import Database, database_url
from pipsmith.store.folders import database_path, make_folder


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        Database(path := Path(folder, "new.db")).close()
        return path.read_bytes()


def ensure_database():
    if not database_url() and not (path := database_path()).exists():
        make_folder(path.parent)
        path.write_bytes(_migrated())
