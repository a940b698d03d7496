"""An operator's setting, which clears out idle rooms and visitors who never played."""

import asyncio
import time

from pipsmith.store.clearing import clear_room, clear_visitors, idle_rooms
from pipsmith.store.errors import StoreError
from pipsmith.web.guard import log
from pipsmith.web.limits import HOUR
from pipsmith.web.site import Site

DAY = 24 * HOUR


async def keep_clear(site: Site, days: int) -> None:
    """Every process may run it, since a room that two would clear is cleared by the first."""
    while True:
        try:
            await clear(site, time.time() - days * DAY)
        except StoreError as error:
            log.warning("Idle rooms were not cleared: %s", error)
        await asyncio.sleep(HOUR)


async def clear(site: Site, before: float) -> None:
    """In small transactions, between which other tables' moves are saved."""
    database, rooms, visitors = site.database, 0, 0
    while idle := await asyncio.to_thread(idle_rooms, database, before):
        for room in idle:
            rooms += await asyncio.to_thread(clear_room, database, room, before)
    while cleared := await asyncio.to_thread(clear_visitors, database, before):
        visitors += cleared
    if rooms or visitors:
        log.info("Cleared out: idle rooms, %d; visitors with nothing saved, %d", rooms, visitors)
