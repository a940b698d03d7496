"""The record format: a game written down as JSON."""

import json
import os
import secrets
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pipsmith.core.errors import BadOption, BadRecord
from pipsmith.core.game import Setup
from pipsmith.core.names import read_names
from pipsmith.core.registry import find
from pipsmith.core.settings import whole, without_repeats
from pipsmith.core.state import Json
from pipsmith.core.text import cannot, quoted

FORMAT = 1
RECORD_BYTES = 10_000_000

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Record:
    """A set-up, names and notation. Only a replay shows whether the moves are legal."""

    setup: Setup
    names: tuple[str, ...]
    moves: tuple[str, ...]
    bots: tuple[str | None, ...] | None = None
    """Each seat's level, or None for a person. This and the next are None if unsaid."""
    real_dice: bool | None = None

    @classmethod
    def open(cls, path: FilePath) -> "Record":
        try:
            with Path(path).open("rb") as file:
                return cls.decode(file.read(RECORD_BYTES + 1))
        except (OSError, ValueError) as error:
            raise BadRecord(cannot("read", path, error)) from None

    @classmethod
    def decode(cls, content: bytes) -> "Record":
        if len(content) > RECORD_BYTES:
            raise BadRecord(f"A record is at most {RECORD_BYTES // 10**6} MB, and this is larger.")
        try:
            # Given bytes, `loads` tells UTF-8, UTF-16 and UTF-32 apart, with or without a BOM.
            data = json.loads(
                content, object_pairs_hook=partial(without_repeats, "record", BadRecord)
            )
        except UnicodeDecodeError:
            raise BadRecord("The record is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
        except json.JSONDecodeError as error:
            if not error.doc.strip():
                raise BadRecord("The record is empty.") from None
            raise BadRecord(
                f"The record is not valid JSON at line {error.lineno}, column {error.colno}: "
                f"{_cause(error)}."
            ) from None
        except (RecursionError, ValueError):
            raise BadRecord("The record is nested too deeply, or has too long a number.") from None
        return cls.read(data)

    @classmethod
    def read(cls, data: object) -> "Record":
        if not isinstance(data, dict):
            raise BadRecord("A record is a JSON object with format, game and moves.")
        _version(data, "format", FORMAT)
        options, moves = data.get("options", {}), _needed(data, "moves")
        if not isinstance(options, dict):
            raise BadRecord(f"The record's options must be an object, not {quoted(options)}.")
        if not isinstance(moves, list):
            raise BadRecord(f"The record's moves must be a list, not {quoted(moves)}.")
        try:
            game = find(_needed(data, "game"))
            setup = game.set_up(options, _version({"edition": 1} | data, "edition", game.edition))
            names = read_names(data.get("names"), setup.first_state.players)
        except BadOption as error:
            raise BadRecord(f"The record cannot be used: {error}") from None
        real_dice = data.get("real_dice")
        # Before these keys had a meaning they were ignored, so a record may hold anything there.
        said = (
            _bots(data.get("bots"), len(names)),
            real_dice if isinstance(real_dice, bool) else None,
        )
        return cls(setup, names, tuple(moves), *said)

    def data(self) -> Json:
        data = {
            "format": FORMAT,
            "game": self.setup.game.id,
            "edition": self.setup.edition,
            "options": self.setup.options,
            "names": self.names,
            "bots": self.bots,
            "real_dice": self.real_dice,
            "moves": self.moves,
        }
        return {key: value for key, value in data.items() if value is not None}

    def encode(self) -> bytes:
        return (json.dumps(self.data(), indent=1, ensure_ascii=False) + "\n").encode()

    def save(self, path: FilePath) -> None:
        """Write the whole record or nothing, so that a failure spares an earlier one."""
        try:
            target = Path(path)
            if target.exists() and not target.is_file():
                target.write_bytes(self.encode())  # A pipe or a device must not be replaced.
                return
            target = target.resolve()
            draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
            try:
                draft.write_bytes(self.encode())
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        except (OSError, ValueError) as error:
            raise BadRecord(cannot("write", path, error)) from None


def _cause(error: json.JSONDecodeError) -> str:
    """The parser says only what it expected, which does not name the usual slips."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith("```"):
        return "remove the ``` lines around it"
    if rest.startswith(("//", "/*", "#")):
        return "it cannot hold comments"
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("]", "}"))):
        return "remove the comma after the last entry"
    if rest.startswith(tuple("'\u2018\u2019\u201c\u201d")):
        return 'text goes in straight double quotes, as in "roll"'
    if not before:
        return "a record begins with {, so this is some other kind of file"
    return error.msg.removesuffix(" at") if rest.strip() else "it is cut short"


def _bots(given: object, seats: int) -> tuple[str | None, ...] | None:
    if not isinstance(given, list) or len(given) != seats:
        return None
    return tuple(given) if all(each is None or isinstance(each, str) for each in given) else None


def _needed(data: dict[str, object], key: str) -> object:
    if key not in data:
        raise BadRecord(f"The record has no {key}. It needs format, game and moves.")
    return data[key]


def _version(data: dict[str, object], key: str, newest: int) -> int:
    version = whole(_needed(data, key))
    if type(version) is not int or version < 1:
        raise BadRecord(f"The record's {key} must be a number such as 1, not {quoted(version)}.")
    if version > newest:
        raise BadRecord(
            f"The record is in {key} {quoted(version)}, newer than the {newest} that this "
            "pipsmith reads. Upgrade pipsmith to open it."
        )
    return version
