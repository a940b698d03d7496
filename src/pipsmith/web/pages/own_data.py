"""Your data: what is kept, a copy of it, and the question before it is erased."""

from functools import partial

from fastapi import APIRouter
from starlette.responses import HTMLResponse, RedirectResponse, Response

from pipsmith.store.rooms import Rooms
from pipsmith.web.site import Anyone, TheSite
from pipsmith.web.templating import page

router = APIRouter(prefix="/data", include_in_schema=False)


@router.get("")
async def own_data(site: TheSite, visitor: Anyone, erased: str = "") -> HTMLResponse:
    if visitor is None:
        return page("own_data/nothing.html", erased=bool(erased))
    place = str(site.database.backend.place) if visitor.owner else None
    return page("own_data/kept.html", place=place)


@router.get("/erase")
async def erase(site: TheSite, visitor: Anyone) -> Response:
    if visitor is None:
        return page("deleting/already.html")
    if visitor.owner:
        return RedirectResponse("/data", 303)
    rooms = await site.threads.run(visitor.id, partial(Rooms(site.database).of, visitor.id, None))
    hosted = sum(room.hosting and room.people > 1 for room in rooms)
    return page("deleting/visitor.html", hosted=hosted)
