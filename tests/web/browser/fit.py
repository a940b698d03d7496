"""Shows a table on every screen, and notes what a player could not see or press.

With PIPSMITH_PICTURES set to a folder, it also leaves a picture of each screen there.
"""

import os
from pathlib import Path

from pipsmith.core.names import NAME_LENGTH
from tests.web.served import match_path

PHONES = [(360, 640), (390, 720), (844, 390)]
TABLET = (768, 1024)
COMPUTERS = [(1366, 650), (1920, 1080)]
NAMES = [
    f"{first} Featherstonehaugh-Wollstonecraft of Wem"[:NAME_LENGTH].strip()
    for first in ("Maximiliana", "Bartholomew", "Wilhelmina", "Christopher",
                  "Anastasia", "Montgomery", "Guinevere", "Theodoros")
]  # fmt: skip

_NOTICE = ".news:has(#toast:empty) .notice, #toast:not(:empty)"
_ON_EVERY_TABLE = (".bar .mark", "[aria-label=Menu]", _NOTICE, ".coach")
FAULTS = Path(__file__).with_suffix(".js").read_text()


def told(tab):
    """A long message that stays. A real one could fade before every screen had been seen."""
    words = f"{NAMES[0]} will see every secret roll. Press again to confirm."
    tab.page.locator("#toast").evaluate("(toast, words) => toast.textContent = words", words)


class Fitting:
    """One host, who holds every seat, on a touch screen and on a computer."""

    def __init__(self, served, tabs):
        self.served, self.host, self.faults = served, served.owner(), []
        self.host.ask("PATCH", "/api/me", {"speed": "instant"})
        self._screens = {
            tabs("phone").be(served, self.host): [*PHONES, TABLET],
            tabs("desktop").be(served, self.host): COMPUTERS,
        }
        # With a guest who is not connected, this brings the longest notice that has a button.
        self.host.post("/api/network")
        served.restart()

    def open(self, game, players=None, **plan):
        """A new room, with a watcher. The other methods act on it."""
        if players:
            plan["seats"] = [{"name": name} for name in NAMES[:players]]
        self.room = self.host.room(game, **plan)
        self.served.client().join(self.host, self.room, "Watcher", sit=False)
        for tab in self._screens:
            tab.open(self.room["page"])
        return self.room

    @property
    def match(self):
        return self.host.match(self.room)

    def play(self, *moves):
        """Returns the match."""
        return self.host.play(self.room, *moves)

    def play_until(self, done, choose=lambda match: match["moves"][-1], most=3000):
        """Both functions take the match, as the API gives it."""
        match = self.match
        for _ in range(most):
            if done(match):
                return match
            path = f"{match_path(self.room, match)}/moves"
            match = self.host.post(path, moves=[choose(match)], after=match["number"])
        raise AssertionError(f"It was not reached in {most} moves.")

    def coach(self, setting):
        self.host.ask("PATCH", "/api/me", {"coach": setting})

    def check(self, phase, *shown, first=None, many="", scrolling=""):
        """Each selector in `shown` must match something, and all that it matches must be in view.

        So must every move on offer, unless it is inside `scrolling`. Of a tuple of selectors, the
        first that matches counts. Controls inside `many` may be as small as a picker's. `first` is
        given each tab, to open a dialog or wait for a hint.
        """
        match = self.match
        for tab, sizes in self._screens.items():
            if match:
                tab.page.wait_for_selector(f"body[data-match='{match['id']}']")
                tab.reach(match["number"])
            if first:
                first(tab)
            in_dialog = tab.page.locator("dialog[open]").count()
            wanted = shown if in_dialog else (*_ON_EVERY_TABLE, *shown)
            for size in sizes:
                asked = {"shown": wanted, "many": many, "scrolling": scrolling}
                self._look(tab, phase, size, asked)
            if in_dialog:
                tab.page.keyboard.press("Escape")
            self.faults += [f"{phase}: {error}" for error in tab.errors]
            tab.errors.clear()

    def check_replay(self, phase, *shown, at=None, many=""):
        """As `check`, for the match's replay: at its end, or after `at` moves."""
        match = self.match
        place = f"{self.room['page']}/matches/{match['id']}/replay?at={at or match['number']}"
        self.check_page(phase, place, ".coach", *shown, many=many)
        for tab in self._screens:
            tab.open(self.room["page"])

    def check_page(self, phase, place, *shown, first=None, many="", scrolling=""):
        """As `check`, for a page that is no room's."""
        for tab, sizes in self._screens.items():
            tab.open(place)
            if first:
                first(tab)
            top = () if first else ((".bar .mark", ".masthead .icon"),)
            asked = {"shown": (*top, *shown), "many": many, "scrolling": scrolling}
            for size in sizes:
                self._look(tab, phase, size, asked)
            self.faults += [f"{phase}: {error}" for error in tab.errors]
            tab.errors.clear()

    def _look(self, tab, phase, size, asked):
        width, height = size
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("() => new Promise(requestAnimationFrame)")
        faults = tab.page.evaluate(FAULTS, asked | {"phone": size in PHONES})
        self.faults += [f"{phase} at {width}x{height}: {fault}" for fault in faults]
        if folder := os.environ.get("PIPSMITH_PICTURES"):
            tab.page.screenshot(path=Path(folder, f"{phase}-{width}x{height}.png"))
