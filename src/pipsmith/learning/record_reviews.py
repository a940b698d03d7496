"""The reviews of records that are no saved game, kept in a folder so that each is made once."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from pipsmith.coach.review import Review, require_reviewable
from pipsmith.core.match import replay
from pipsmith.core.record import Record
from pipsmith.learning.reviews import coach_key, packed, study, unpacked
from pipsmith.store.errors import StoreError
from pipsmith.store.folders import data_folder, make_folder


def digest(record: Record) -> str:
    """Equal for records of the same game, whatever their names and however moves are spelled."""
    setup, moves = record.setup, [str(move) for move, _ in replay(record)]
    played = json.dumps([setup.game.id, setup.edition, setup.options, moves], sort_keys=True)
    return sha256(played.encode()).hexdigest()[:32]


def record_review(record: Record, progress: Callable[[int], None] | None = None) -> Review:
    """Keeping it only saves time, so a folder that cannot be used is no error."""
    require_reviewable(record)
    file, coach = data_folder() / "reviews" / digest(record), coach_key(record.setup.game).encode()
    with suppress(OSError):
        made_by, _, content = file.read_bytes().partition(b"\n")
        if made_by == coach and (review := unpacked(record, content)):
            return review
    review = study(record, progress)
    with suppress(OSError, StoreError):
        _replace(file, coach + b"\n" + packed(review))
    return review


def _replace(file: Path, content: bytes) -> None:
    # One at a time, as only the last folder of a path is made private.
    make_folder(data_folder())
    make_folder(file.parent)
    draft = file.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
