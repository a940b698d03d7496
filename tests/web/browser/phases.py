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
