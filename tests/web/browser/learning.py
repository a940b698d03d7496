"""Progress and drills, for the test of fit."""

from urllib.parse import quote

from pipsmith.core.registry import find
from pipsmith.learning.drills import Search
from pipsmith.store.matches import Matches
from tests.learning.simulated import save_game
from tests.web.browser.fit import NAMES
from tests.web.learning import caught_up, found

DAY = "2026-12-01"
TABS = ".tabs:first-child a"


def pages(fitting):
    fitting.check_page("progress-first", "/progress", TABS, ".alone h2", ".dock .btn")
    fitting.check_page("drills-first", "/drills", ".lead", "li:first-child .btn")
    fitting.check_page("home", "/", ".tile:first-child :is(.btn, .learn)")
    matches = Matches(fitting.served.site.database)
    for seed in range(12):
        save_game(matches, "lockin", seed, "random", rounds=2)
    save_game(matches, "lockin", 1, players=1, rounds=1)
    save_game(matches, "lockin", 1, seats=NAMES[:2], rounds=1)
    caught_up(fitting.host)
    fitting.check_page("progress", "/progress/lockin", TABS, ".verdict", ".dock .btn")
    fitting.check_page("drills", "/drills", ".lead", ".primary")
    fitting.check_page("home-due", "/", ".bettering b", ".tile:first-child :is(.btn, .learn)")
    fitting.check_page("lockin-card", "/lockin/card")


def drills(fitting, name, numbers, *shown, **how):
    """Each is asked, and then answered with its trap. The rest is as for `Fitting.check`."""
    for number in numbers:
        source = f"daily-{DAY}-{number}"
        drill, place = Search(find(name), source).onward().found, f"/drills/{name}/{source}"
        found(fitting.host, place)
        fitting.check_page(f"drill-{name}-{number}", place, ".coach", *shown, **how)
        place += f"?move={quote(drill.trap)}"
        answered = ".judged", "#log .move-value"
        fitting.check_page(f"drill-{name}-{number}-answered", place, *answered, *shown, **how)
