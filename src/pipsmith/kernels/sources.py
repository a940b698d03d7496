"""A fingerprint of all that a kernel can inline or freeze."""

import os
import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import llvmlite  # type: ignore[import-untyped]
import numba
import numpy as np

_PIPSMITH = Path(__file__).parents[1]
_LAYERS = ("core", "kernels", "games")
"""All that a kernel may import."""
_NO_KERNELS = ("__pycache__", "web", "terminal")
"""Folders that no kernel imports, so that work on a game's tables compiles nothing again."""


def package_folder(module: str, file: str) -> Path:
    """The folder of a module's outermost package, or the one that a lone module is in."""
    depth = module.count(".") + (Path(file).stem == "__init__")
    return Path(file).parents[max(0, depth - 1)]


def fingerprint(package: Path) -> str:
    """For this package's kernels, from the files as they are now and the compiler's version.

    Raises OSError if they cannot all be read.
    """
    folders = [_PIPSMITH / layer for layer in _LAYERS]
    if package != _PIPSMITH:
        folders.append(package)
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    digest = sha256(repr(versions).encode())
    for folder in folders:
        for name, content in _files(os.fspath(folder)):
            digest.update(os.fsencode(f"{name} {len(content)}\n") + content)
    return digest.hexdigest()[:16]


def _files(folder: str) -> Iterator[tuple[str, bytes]]:
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if entry.is_dir() and entry.name not in _NO_KERNELS:
            yield from ((f"{entry.name}/{name}", each) for name, each in _files(entry.path))
        elif entry.is_file() and not entry.name.startswith(".") and not entry.name.endswith(".md"):
            yield entry.name, Path(entry).read_bytes()
