"""What runs in a bot's process. Only plain values come out, so the table imports nothing of it."""

import io
import os
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from pipsmith.core.bots import Bot
from pipsmith.core.compiling import watching
from pipsmith.core.errors import IllegalMove, blame
from pipsmith.core.move import Move
from pipsmith.core.own_bots import look_in, own_bot
from pipsmith.core.state import State

PRINTED_A_LOT = 10_000
"""Characters, in one move."""

Fault = Literal["gone", "raised", "illegal", "hung", "died", "busy", "noisy"]


class Source(NamedTuple):
    """Where a bot comes from. One is made only of what was typed on this machine."""

    function: str
    """As `module:function`."""
    folder: str
    """The one in which it was named, and so runs."""
    found_in: str | None = None
    """The folder that holds its module, once that is known. It is then loaded from no other."""

    @property
    def package(self) -> str:
        return self.function.partition(":")[0].removesuffix(".py").partition(".")[0]


class Loaded(NamedTuple):
    found_in: str | None
    game: str | None
    """The only one that it plays, if it says."""


class Answer(NamedTuple):
    move: str | None = None
    fault: Fault | None = None
    detail: str = ""
    """It may hold the host's paths."""


class _Unseen(io.TextIOWrapper):
    """Counts what is printed, which would spoil a terminal's table or flood a log."""

    printed = 0

    def write(self, text: str) -> int:
        self.printed += len(text)
        return super().write(text)


class _OnlyFrom(NamedTuple):
    """Finds a module in one folder, and never a namesake elsewhere."""

    package: str
    folder: str

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if name != self.package:
            return None
        if spec := PathFinder.find_spec(name, [self.folder]):
            return spec
        raise ModuleNotFoundError(f"{name} is no longer in {self.folder}")


_bot: Bot
_output: _Unseen
_compiling: Connection


def prepare(compiling: Connection) -> None:
    """Word is sent on `compiling` while one of our kernels compiles."""
    global _output, _compiling
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = _output = _Unseen(io.FileIO(nowhere, "w"), "utf-8", "replace")
    _compiling = compiling


def load(source: Source) -> Loaded | Answer:
    global _bot
    with suppress(OSError):
        os.chdir(source.folder)
    look_in(Path(source.folder))
    if source.found_in:
        look_in(Path(source.found_in))
        sys.meta_path.insert(0, _OnlyFrom(source.package, source.found_in))
    try:
        _bot = own_bot(source.function)
        game = getattr(_bot, "game", None)
        return Loaded(_folder_of(source.package), game if type(game) is str else None)
    except BaseException as error:
        return Answer(fault="gone", detail=blame(error))


def _folder_of(package: str) -> str | None:
    module = sys.modules[package]
    places = [*getattr(module, "__path__", ()), getattr(module, "__file__", None)]
    return str(Path(places[0]).absolute().parent) if places[0] else None


def choose(state: State, random: Random) -> Answer:
    _output.printed = 0
    try:
        with watching(lambda: _compiling.send_bytes(b"")):
            chosen = _bot(state, random)
        text = str(chosen) if isinstance(chosen, Move) else chosen
    except BaseException as error:
        return Answer(fault="raised", detail=blame(error))
    try:
        move = str(state.parse(text))
    except IllegalMove as error:
        return Answer(fault="illegal", detail=str(error))
    return Answer(move, "noisy" if _output.printed > PRINTED_A_LOT else None)
