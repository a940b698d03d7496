"""A tab in real Chromium, used as a player would use it."""

import json
import os
import shutil
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SIZES = {
    "desktop": (1280, 800),
    "phone": (390, 844),
    "smallest": (360, 640),
    "narrowest": (320, 568),
}
TUNNEL = "tunnel.test"
"""A public name, as far as a page can tell. It leads to loopback."""
HOW_TO_GET_ONE = (
    "The browser tests need Chromium or Chrome. Install one (on Debian: apt install chromium),"
    " or set PIPSMITH_CHROMIUM to its path."
)

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("--disable-quic", "--disable-background-networking", "--disable-component-update")
_QUIET += ("--disable-gpu",)
_TUNNELLED = (f"--host-resolver-rules=MAP {TUNNEL} 127.0.0.1", "--no-proxy-server")
_AXE = Axe()
_AT_REST = "body:not([data-busy], [data-holding])"
"""Between the moves of a held action the page is not busy, but its buttons are about to change."""
_PROBE = "() => fetch('/health?routed', {cache: 'no-store'}).then((answer) => answer.text())"


def find_chromium(playwright):
    places = (os.environ.get("PIPSMITH_CHROMIUM"), *map(shutil.which, _NAMES))
    places += (playwright.chromium.executable_path,)
    return next((place for place in places if place and Path(place).exists()), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=_QUIET + _TUNNELLED
    )


class Tab:
    """Each has its own cookies, unless it is opened `beside` another."""

    def __init__(self, browser, url, size="desktop", *, motion=False, beside=None, zone=None):
        width, height = SIZES[size]
        self.context = (
            beside.context
            if beside
            else browser.new_context(
                base_url=url,
                viewport={"width": width, "height": height},
                timezone_id=zone,
                has_touch=size != "desktop",
                reduced_motion="no-preference" if motion else "reduce",
            )
        )
        self.page, self.errors = self.context.new_page(), []
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def be(self, served, client):
        """Become the visitor that a program is, so a test can set a position up by the API."""
        cookie = {"name": served.site.cookie, "value": client.token, "url": served.url}
        self.context.add_cookies([cookie])
        return self

    def intercept(self, url, handler, **how):
        """Route the page's requests for `url` to `handler`, from the very next one."""
        self.page.route(url, handler, **how)
        # A page that is already open learns of its routes a moment late, so wait until it has.
        self.page.route("**/health?routed", lambda route: route.fulfill(body="routed"))
        while self.page.url != "about:blank" and self.page.evaluate(_PROBE) != "routed":
            self.page.wait_for_timeout(10)

    def with_plan(self, **plan):
        """Have the next table that this tab asks for made with these settings as well."""

        def amend(route):
            route.continue_(post_data=route.request.post_data_json | plan)

        self.intercept("**/api/rooms", amend)

    def open(self, path):
        self.page.goto(path)
        return self.settle()

    def settle(self):
        """Wait until a table is connected, and shows the outcome of the last press."""
        ready = f"body:not([data-room], [data-busy]), {_AT_REST}[data-connected]"
        self.page.wait_for_selector(ready, state="attached")
        return self

    def at_table(self):
        self.page.wait_for_selector("body[data-room]", state="attached")
        return self.settle()

    def reach(self, number):
        """Wait until the table shows this many entries, or more."""
        self.page.wait_for_function("n => document.body.dataset.number >= n", arg=number)
        return self.settle()

    def reconnected(self):
        """After a restart, without waiting for the page's next try. Failed tries log errors."""
        self.page.evaluate("document.body.removeAttribute('data-connected')")
        self.page.evaluate("dispatchEvent(new Event('online'))")
        self.settle().errors[:] = [each for each in self.errors if "WebSocket" not in each]
        return self

    def survives(self, served):
        """Check that a restart, and then a reload, leave the same position on the screen."""
        before = self.number, self.text("main"), self.text("#actions")
        served.restart()
        assert (self.reconnected().number, self.text("main"), self.text("#actions")) == before
        assert (self.open(self.page.url).number, self.text("main"), self.text("#actions")) == before

    def control(self, name):
        """The visible button or link with this name, or whose name matches this pattern."""
        button, link = (self.page.get_by_role(role, name=name) for role in ("button", "link"))
        return button.or_(link).first

    def press(self, name):
        control = self.control(name)
        control.wait_for()
        self.page.wait_for_load_state()  # Until then, its scripts may not have run.
        control.click()
        return self.settle()

    def key(self, key):
        self.page.wait_for_load_state()
        # A key that has just come to mean something else is ignored, as a click would be.
        pressed = f":is(:focus, [aria-keyshortcuts~='{key}' i])"
        self.page.wait_for_selector(f"{pressed}[data-unready]", state="hidden")
        self.page.keyboard.press(key)
        return self.settle()

    def tap_twice(self, control, apart_ms):
        return self.tap_in_rhythm(control, apart_ms, taps=2)

    def tap_in_rhythm(self, control, apart_ms, taps):
        """Tap the same spot again and again, whatever is there by then.

        A busy machine cannot time taps, so the page's clock is stopped and moved by hand.
        """
        box, clock = control.bounding_box(), self.page.clock
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        expect(control).to_be_enabled()
        clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)
        for wait in (*[apart_ms] * (taps - 1), 0):
            self.page.touchscreen.tap(*spot)
            self.settle()
            clock.run_for(wait)
        clock.resume()
        return self

    def any_move(self):
        self.settle().page.evaluate(_ANY_MOVE)
        return self.settle()

    def play_on(self):
        """Have the page press its own buttons, which is far quicker than doing it from here."""
        self.page.evaluate(f"""() => {{
          window.titles = [];
          const look = () => {{
            titles.push(document.title);
            if (document.title[0] === '●') ({_ANY_MOVE})();
          }};
          document.addEventListener('shown', look);
          look();
        }}""")

    def titles_to_the_end(self):
        self.page.wait_for_function("() => document.title.startsWith('Game over')", timeout=300_000)
        return self.page.evaluate("titles")

    def prefer(self, **wishes):
        self.page.evaluate(
            "body => fetch('/api/me', {method: 'PATCH', body,"
            " headers: {'content-type': 'application/json'}})",
            json.dumps(wishes),
        )

    def text(self, selector):
        return " ".join(self.page.inner_text(selector).split())

    @property
    def number(self):
        return int(self.page.get_attribute("body", "data-number"))

    @property
    def over(self):
        return self.page.title().startswith("Game over")

    def await_turn(self):
        """Wait until this tab is to move or the game is over, and say whether it goes on."""
        self.page.wait_for_function(
            "atRest => /^(●|Game over)/.test(document.title) && document.body.matches(atRest)",
            arg=_AT_REST,
        )
        return not self.over

    def check(self):
        """What must hold on every screen."""
        spill = self.page.evaluate(_SPILL)
        assert not spill, f"These reach past the side of the screen: {spill}"
        found = _AXE.run(self.page).response["violations"]
        serious = [
            (each["id"], [node["html"][:200] for node in each["nodes"][:3]])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
        assert not serious, serious
        assert not self.errors, self.errors


# The page clips what spills, so its width alone would never show it.
_SPILL = """() => {
  const width = document.documentElement.clientWidth;
  const clipped = (each) => each !== document.body &&
    (getComputedStyle(each).overflowX !== 'visible' || clipped(each.parentElement));
  const spills = [...document.querySelectorAll('body *:not(svg *, .unseen)')].filter((each) => {
    const box = each.getBoundingClientRect();
    return box.width && (box.right > width + 1 || box.left < -1) && !clipped(each.parentElement);
  });
  if (document.documentElement.scrollWidth > width) spills.push(document.body);
  return spills.slice(0, 3).map((each) => each.outerHTML.slice(0, 120));
}"""

# The primary button if there is one, and otherwise the last choice: stop, or the Challenge Lock.
_ANY_MOVE = """() => {
  const all = [...document.querySelectorAll('#board [data-moves], #actions [data-moves]')];
  const wanted = (words) => all.find((each) => each.dataset.moves.includes(words));
  const control = document.querySelector('#actions .primary[data-moves]')
    ?? wanted('pick challenge') ?? wanted('raise skill') ?? all.at(-1);
  control.dispatchEvent(new MouseEvent('click', {bubbles: true}));
}"""
