"""Links that move a seat, or all of someone's games, to another device."""

import pytest

from tests.web.browser.tab import TUNNEL

REDEEM = "**/api/tickets/redeem"


@pytest.fixture
def move_link(served, client):
    room, guest = (
        client.room("lockin", seats=[{"name": "Ada"}, {"player": "open"}]),
        served.client(),
    )
    guest.join(client, room, "Ben")
    return guest.post(f"/api/rooms/{room['id']}/seats/1/ticket")["link"]


def answering(status, **content):
    return lambda route: route.fulfill(status=status, **content)


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        (lambda route: route.abort(), "cannot be reached"),
        (answering(502, body="<h1>Bad Gateway</h1>"), "cannot be reached"),
        (answering(404, body="<h1>This tunnel is offline</h1>"), "cannot be reached"),
        (answering(200, body="<h1>Sign in to the Wi-Fi</h1>"), "cannot be reached"),
        (answering(500, body="Internal Server Error"), "could not do that"),
        (answering(429, json={"error": "Too many links."}), "Too many links."),
        (answering(503, json={"error": "The database is locked."}), "The database is locked."),
    ],
    ids=["network", "gateway", "tunnel", "portal", "crash", "busy", "locked"],
)
def test_a_move_link_can_be_tried_again_after_passing_trouble(tabs, move_link, trouble, words):
    phone = tabs("phone").open(move_link)
    phone.intercept(REDEEM, trouble, times=1)
    phone.press("Sit down").control("Try again").wait_for()
    assert words in phone.text("main")
    assert "You do not need a new link" in phone.text("main")
    assert "Ben" in phone.press("Try again").at_table().text("main")


def test_a_move_link_outlasts_a_failure_and_a_reload(tabs, move_link):
    phone = tabs("smallest").open(move_link)
    phone.context.set_offline(True)
    phone.press("Sit down").control("Try again").wait_for()
    phone.context.set_offline(False)
    phone.errors.clear()
    phone.check()
    phone.page.reload()
    assert "Ben" in phone.press("Sit down").at_table().text("main")


def test_a_used_link_gives_the_servers_reason_and_no_second_try(tabs, move_link):
    tabs().open(move_link).press("Sit down").at_table()
    late = tabs("smallest").open(move_link).press("Sit down")
    late.page.get_by_text("That link works once, within 10 minutes.").wait_for()
    assert late.page.locator("#enter").is_hidden()
    assert "You do not need" not in late.text("main")
    late.errors.clear()
    late.check()


def test_a_double_press_uses_a_link_once(tabs, move_link):
    phone, sent = tabs().open(move_link), []
    phone.page.on("request", lambda request: request.method == "POST" and sent.append(request))
    phone.page.evaluate("enter.click(); enter.click()")
    phone.at_table()
    assert len(sent) == 1


def test_off_loopback_a_link_waits_for_a_press_so_a_scanner_cannot_use_it(served, client, tabs):
    served.site.address.public_url = f"http://{TUNNEL}:{served.site.address.port}"
    client.room("lockin")
    link = client.post("/api/tickets")["link"]
    scanner = tabs()
    scanner.page.goto(link, wait_until="networkidle")
    assert scanner.page.url == link
    tabs("phone").open(link).press("Bring my games").control("Continue").wait_for()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_on_this_computer_a_link_lets_its_owner_in_at_once(served, tabs, host):
    owner, tab = served.owner(), tabs()
    owner.room("lockin")
    tab.page.goto(owner.post("/api/tickets")["link"].replace("127.0.0.1", host))
    tab.page.wait_for_url(f"http://{host}:{served.site.address.port}/")
    tab.control("Continue").wait_for()
