"""Compiled kernels on disk, in place of Numba's `cache=True`.

That notices edits only to a function's own file, raises where it cannot write or a file is damaged,
and keeps an index in which two processes can file different signatures under one name.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature

from pipsmith.kernels import folders
from pipsmith.kernels.sources import fingerprint, package_folder


class KernelCache(NullCache):
    """A file for each signature. Whatever goes wrong with it costs only a compile."""

    def __init__(self, function: Callable[..., object]) -> None:
        code = function.__code__
        self._function = function.__module__, function.__qualname__, code.co_firstlineno
        self._package = package_folder(function.__module__, function.__globals__["__file__"])
        self._version = _version_imported(self._package)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._name(signature, context.codegen())
        if (version := self._unchanged()) and (kept := folders.read(self._package, version, name)):
            with suppress(Exception):
                return CompileResult._rebuild(context, *pickle.loads(kept))  # type: ignore[no-untyped-call]
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        # Code that holds addresses in this process is of no use to another.
        if not result.library.has_dynamic_globals and (version := self._unchanged()):
            name = self._name(signature, result.codegen)
            folders.write(self._package, version, name, dumps(result._reduce()))  # type: ignore[no-untyped-call]

    def _name(self, signature: Any, codegen: Any) -> str:
        types = [str(each) for each in normalize_signature(signature)[0]]  # type: ignore[no-untyped-call]
        key = self._version, self._function, types, codegen.magic_tuple()
        return sha256(repr(key).encode()).hexdigest()[:32]

    def _unchanged(self) -> str | None:
        """The version, unless an upgrade under this process may have left it running a mix."""
        return self._version if self._version == _version_now(self._package) else None


def _version_now(package: Path) -> str | None:
    try:
        return fingerprint(package)
    except OSError:
        return None


_version_imported = cache(_version_now)
