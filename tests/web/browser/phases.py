"""What every room has, for the test of fit: its lobby, its dialogs and a message."""

from tests.web.browser.fit import NAMES, told


def tour(fitting):
    room = fitting.open("lockin", seats=[{"name": NAMES[0]}, *[{"player": "open"}] * 7], timer=300)
    fitting.check("room-lobby", "[data-copy]", ".handout input")

    fitting.served.client().join(fitting.host, room, NAMES[1])
    fitting.host.post(f"/api/rooms/{room['id']}/start")
    fitting.check("room-timer", ".countdown")
    fitting.check("room-menu", "h2", first=lambda tab: tab.press("Menu"))
    fitting.check("room-people", "h2", first=lambda tab: tab.press("People"))
    fitting.check("room-message", "#toast", ".toast .dismiss", first=told)


def house_tour(fitting):
    house = {"sides": 8, "dice": 7, "chip_points": 3}
    seats = [{"name": NAMES[0]}, *[{"player": "open"}] * 3]
    fitting.open("lockin", seats=seats, options={"house": house})
    fitting.check("house-lobby", ".house-mark", "[data-copy]")

    fitting.open("lockin", 2, options={"house": house})
    fitting.check("house-table", ".house-mark")

    fitting.open("lockwork", edition=2, options={"house": {"crew": {"muscle": {"name": "Ox"}}}})
    fitting.check("house-lockwork", ".house-mark", many=".hand", scrolling=".scrolls")
    fitting.open("crib", name="Ada", options={"house": {"pair": 5}})
    fitting.check("house-crib", ".house-mark")
    fitting.check("house-list", ".house-rules", first=_open_house_rules)


def _open_house_rules(tab):
    tab.page.click(".house-mark")
    tab.page.wait_for_selector("dialog[open] .house-rules")
