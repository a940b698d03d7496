"""All that is a visitor's, as a zip file: `about.json`, and a record of each of their games."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from pipsmith.core.errors import PipsmithError
from pipsmith.core.state import Json
from pipsmith.store.belongings import belongings
from pipsmith.store.matches import Listing, Matches, Rows
from pipsmith.store.unnaming import OWN_WORDS
from pipsmith.tables.saved_match import SavedMatch
from pipsmith.web.site import Site
from pipsmith.web.visitors import Visitor
from pipsmith.web.workers.shares import Share

_GAMES_A_JOB = 50


class Written(NamedTuple):
    record: bytes | None
    about: Json


async def write_download(site: Site, visitor: Visitor, target: IO[bytes]) -> None:
    run, matches = partial(site.threads.run, visitor.id), Matches(site.database, visitor.id)
    # Listed first, so that each match's room is among the belongings, unless it has been deleted.
    listings = (await run(partial(matches.recent, None)))[::-1]
    own = await run(partial(belongings, site.database, visitor.id))
    members = {room["id"]: room["you"] for room in own["rooms"]}
    games: list[Json] = []
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        for start in range(0, len(listings), _GAMES_A_JOB):
            some = [each for each in listings[start : start + _GAMES_A_JOB] if each.room in members]
            rows = await run(partial(matches.rows, [each.id for each in some]))
            viewers = {each.id: members[each.room] for each in some}
            written = await site.pool.run(Share(visitor.id), partial(_written, rows, viewers))
            games += await run(partial(_add, archive, some, written))
        about = {"id": visitor.id, "preferences": visitor.preferences.model_dump()}
        await run(partial(_add_about, archive, about | own | {"games": games}))


def _written(rows: Rows, viewers: Mapping[int, int]) -> dict[int, Written]:
    """For a worker to do, as a record takes a replay."""
    return {match: _one(rows, match, viewers[match]) for match in rows.heads}


def _one(rows: Rows, match: int, viewer: int) -> Written:
    try:
        table = SavedMatch(match, partial(rows.saved, match))
    except PipsmithError as error:
        return Written(None, {"fault": str(error)})
    held = [number for number, seat in enumerate(table.seats) if seat.holder == viewer]
    # The rest of a note may be a game master's secret.
    words = {key: table.note[key] for key in OWN_WORDS if held and table.note.get(key)}
    about = {"your_seats": held, "seed": table.seed, "result": table.state.result()}
    return Written(table.record(viewer).encode(), about | words)


def _add(archive: ZipFile, listings: list[Listing], written: Mapping[int, Written]) -> list[Json]:
    games = []
    for each in (each for each in listings if each.id in written):
        record, about = written[each.id]
        path = f"games/{each.game}-{each.id}.json" if record else None
        if path and record:
            archive.writestr(path, record)
        played = datetime.fromtimestamp(each.played_at, UTC).isoformat(timespec="seconds")
        listed = {"id": each.id, "room": each.room, "game": each.game, "status": each.status}
        games.append(listed | {"played_at": played, "record": path} | about)
    return games


def _add_about(archive: ZipFile, about: Json) -> None:
    written = json.dumps(about, indent=1, ensure_ascii=False, default=str)
    archive.writestr("about.json", f"{written}\n".encode(errors="backslashreplace"))
