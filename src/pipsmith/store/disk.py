"""Changes to files that a power cut does not undo."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def put_in_place(file: Path, target: Path) -> None:
    """At every moment the target is all that it was, or all of the file."""
    file.chmod(0o600)
    flush_file(file)
    file.replace(target)
    flush_folder(target.parent)


def flush_file(file: Path) -> None:
    _flush(file, os.O_RDWR)


def flush_folder(folder: Path) -> None:
    """Keep the names in it. Windows and some network drives have no way to ask for that."""
    with suppress(OSError):
        _flush(folder, os.O_RDONLY)


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # Here fsync stops at the drive's cache. Not every file system can go further.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
