"""The viewer's clock. A page names its time zone in a cookie, and the server words every date."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Depends
from starlette.requests import HTTPConnection

COOKIE = "pipsmith_zone"
"""Set by `static/js/zone.js`. A name that began `pipsmith-` would be tried as a token."""

_SAID = re.compile(r"([A-Za-z0-9_+/-]{0,64})(?::(-?[0-9]{1,4}))?")


def zone_of(connection: HTTPConnection) -> tzinfo | None:
    """None, which `datetime` takes as the server's own, for a caller that names none."""
    said = _SAID.fullmatch(connection.cookies.get(COOKIE, ""))
    return _zone(*said.groups()) if said else None


@lru_cache(maxsize=256)
def _zone(name: str, minutes_east: str | None) -> tzinfo | None:
    """A browser may know a zone that we do not. Its offset is then right for this season."""
    with suppress(LookupError, ValueError, OSError, TypeError):
        return ZoneInfo(name)
    with suppress(ValueError):
        return timezone(timedelta(minutes=int(minutes_east or "")))
    return None


def day_at(timestamp: float, zone: tzinfo | None) -> date:
    return datetime.fromtimestamp(timestamp, zone).date()


def today(zone: tzinfo | None) -> date:
    return datetime.now(zone).date()


async def _viewers(connection: HTTPConnection) -> tzinfo | None:
    return zone_of(connection)


Zone = Annotated[tzinfo | None, Depends(_viewers)]
