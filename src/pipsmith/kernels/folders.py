"""Where compiled kernels are kept. They are code, so only where no other user can write."""

import os
import re
import secrets
import stat
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import platformdirs
from numba.core import config

KEPT_VERSIONS = 4
"""Installations may share a folder, so the last few versions of the sources stay."""

_NAME = "pipsmith-kernels"
_FILE = re.compile(r"([0-9a-f]{16})-[0-9a-f]+\.(kernel|part)")
_POSIX = os.name == "posix"


def read(package: Path, version: str, name: str) -> bytes | None:
    for folder in _folders(package):
        path = folder / f"{version}-{name}.kernel"
        with suppress(OSError):
            if not _is_safe_folder(folder):
                continue
            with open(path, "rb", opener=_open) as file:
                if not _is_safe(os.fstat(file.fileno())):
                    continue
                content = _checked(name, file.read())
            if content is not None:
                with suppress(OSError):
                    os.utime(path)
                return content
    return None


def write(package: Path, version: str, name: str, content: bytes) -> None:
    """To the first folder that takes it, if any does."""
    for folder in _folders(package):
        if not _can_write(folder):
            continue
        with suppress(OSError):
            _drop_old_versions(folder, version)
        # Whole or not at all, as other processes may be reading and writing the same one.
        part = folder / f"{version}-{secrets.token_hex(8)}.part"
        try:
            with open(part, "xb", opener=_open) as file:
                file.write(_checksum(name, content) + content)
            part.replace(folder / f"{version}-{name}.kernel")
            return
        except OSError:
            with suppress(OSError):
                part.unlink()


def _folders(package: Path) -> list[Path]:
    setting = config.CACHE_DIR  # type: ignore[attr-defined]
    chosen = [Path(setting, _NAME)] if setting else []
    if chosen and _can_write(chosen[0]):
        return chosen
    usual = [package / "__pycache__" / _NAME]
    # A user may have no home at all.
    with suppress(RuntimeError):
        usual.append(platformdirs.user_cache_path(_NAME, appauthor=False))
    if _POSIX:
        usual.append(Path(os.environ.get("TMPDIR") or "/tmp", f"{_NAME}-{os.geteuid()}"))
    return chosen + [folder for folder in usual if folder.is_absolute()]


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(0o755, parents=True, exist_ok=True)
        return _is_safe_folder(folder) and os.access(folder, os.W_OK)
    except OSError:
        return False


def _is_safe_folder(folder: Path) -> bool:
    status = folder.lstat()
    return stat.S_ISDIR(status.st_mode) and _is_safe(status)


def _is_safe(status: os.stat_result) -> bool:
    """Root's counts, so that an image can come with its kernels compiled. Windows has no owners
    to read here, and its usual folders are the user's own or the package's."""
    shared = status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return not _POSIX or (status.st_uid in (0, os.geteuid()) and not shared)


def _open(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0), 0o644)


def _checksum(name: str, content: bytes) -> bytes:
    return sha256(name.encode() + content).digest()


def _checked(name: str, stored: bytes) -> bytes | None:
    """Damaged machine code would crash the process, or give wrong figures."""
    size = sha256().digest_size
    return stored[size:] if stored[:size] == _checksum(name, stored[size:]) else None


def _drop_old_versions(folder: Path, current: str) -> None:
    others: dict[str, list[Path]] = {}
    for path in folder.iterdir():
        if (named := _FILE.fullmatch(path.name)) and named[1] != current:
            others.setdefault(named[1], []).append(path)
    latest_first = sorted(
        others.values(), key=lambda paths: -max(path.stat().st_mtime for path in paths)
    )
    for paths in latest_first[KEPT_VERSIONS - 1 :]:
        for path in paths:
            path.unlink(missing_ok=True)
