"""One open page. It is sent only the regions that differ from those it has."""

from asyncio import Queue
from datetime import tzinfo

from pydantic_core import to_json

from pipsmith.web.frames import Frame
from pipsmith.web.visitors import Visitor

BACKLOG = 64
"""Frames. A page further behind is dropped; it catches up in one when it returns."""

GONE, BEHIND = 4403, 4408
"""Why a socket is closed: its visitor is no longer in the room, or cannot keep up."""

_STEPS_TOLD = 6


class Watcher:
    def __init__(
        self, visitor: Visitor, *, aside: bool = False, zone: tzinfo | None = None
    ) -> None:
        self.visitor, self.zone = visitor, zone
        self.aside = aside
        """Whether the page is not the table itself, as a review is not."""
        self.outbox: Queue[str | int] = Queue()
        """Messages, and last of all a code to close with."""
        self.shown = Frame(None, -1, "", {})
        self._steps = 0

    def message(self, frame: Frame) -> str | None:
        shown, steps = self.shown, len(frame.scene.timeline.steps) if frame.scene else 0
        changed = {
            key: html for key, html in frame.regions.items() if shown.regions.get(key) != html
        }
        if not changed and (frame.position, frame.title) == (shown.position, shown.title):
            return None
        say = self._news(frame, steps) if shown.regions else ""
        self.shown, self._steps = frame._replace(scene=None), steps
        head = {"match": frame.match, "number": frame.number, "title": frame.title, "say": say}
        return to_json(head | {"regions": changed}).decode()

    def _news(self, frame: Frame, steps: int) -> str:
        """Something for a screen reader on every move, even one that repeats the last."""
        scene, shown = frame.scene, self.shown
        if scene is None or frame.position == shown.position:
            return frame.words if frame.words != shown.words else ""
        seen = self._steps if frame.match == shown.match else 0
        if steps < seen:
            return f"Taken back. {frame.words}"
        new = scene.timeline.steps[max(seen, steps - _STEPS_TOLD) :]
        told = [event.tell(scene.names) for step in new for event in step.events]
        return " ".join([*told, frame.words] if scene.asked or not told else told)

    def post(self, message: str) -> None:
        if self.outbox.qsize() < BACKLOG:
            self.outbox.put_nowait(message)
        else:
            self.close(BEHIND)

    def close(self, code: int) -> None:
        while not self.outbox.empty():
            self.outbox.get_nowait()
        self.outbox.put_nowait(code)
