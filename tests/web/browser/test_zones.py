"""A browser far from its server."""

import pytest
from playwright.sync_api import expect

from tests.web.test_zones import at_noon, rolled_at_noon

pytestmark = pytest.mark.slow


def test_the_very_first_page_is_dated_by_the_browsers_clock(served, client, tabs):
    client.room("lockin")
    at_noon(served)
    for zone, day in (("Pacific/Kiritimati", "2 Mar 2026"), ("Pacific/Pago_Pago", "1 Mar 2026")):
        tab = tabs("smallest", zone=zone).be(served, client).open("/games")
        expect(tab.page.locator("time")).to_have_text(day)
        expect(tab.page.locator("time")).to_be_visible()
        tab.check()


def test_a_log_is_timed_by_the_browsers_clock(served, client, tabs):
    room = rolled_at_noon(served, client)
    tab = tabs(zone="Pacific/Chatham").be(served, client).open(room["page"])
    expect(tab.page.locator("time")).to_have_text("01:45")
    expect(tab.page.locator(".day")).to_have_text("Monday 2 March 2026")
