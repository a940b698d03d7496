"""Progress and drills, for the test of fit."""

from urllib.parse import quote

from pipsmith.core.registry import find
from pipsmith.learning.drills import Search
from pipsmith.store.matches import Matches
from tests.learning.simulated import save_game
from tests.web.browser.fit import NAMES
from tests.web.learning import caught_up, found

SEED = "0" * 12
PICKERS = ".pack, .pin, .marks"
TABS = ".tabs:first-child a"


def pages(fitting):
    fitting.check_page("progress-first", "/progress", TABS, ".alone h2", ".dock .btn")
    fitting.check_page("drills-first", "/drills", ".lead", "li:first-child .btn")
    fitting.check_page("home", "/", ".tile:first-child :is(.btn, .learn)", many=".other-ways")
    matches = Matches(fitting.served.site.database)
    for seed in range(12):
        save_game(matches, "lockin", seed, "random", rounds=2)
    save_game(matches, "lockin", 1, players=1, rounds=1)
    save_game(matches, "lockin", 1, seats=NAMES[:2], rounds=1)
    caught_up(fitting.host)
    fitting.check_page("progress", "/progress/lockin", TABS, ".verdict", ".dock .btn")
    fitting.check_page("drills", "/drills", ".lead", ".primary")
    fitting.check_page(
        "home-due", "/", ".bettering b", ".tile:first-child :is(.btn, .learn)", many=".other-ways"
    )
    fitting.check_page("lockin-card", "/lockin/card")


def drill(fitting, name, kind, *shown):
    """It is asked, and then answered with its trap. `shown` is as for `Fitting.check`."""
    trap = Search(find(name), SEED, kind).onward().found.trap
    found(fitting.host, place := f"/drills/{name}/fresh-{SEED}-{kind}")
    fitting.check_page(f"drill-{kind}", place, ".coach", *shown, many=PICKERS)
    place, answer = f"{place}?move={quote(trap)}", (".judged", "#log .move-value")
    fitting.check_page(f"drill-{kind}-answered", place, *answer, *shown, many=PICKERS)
