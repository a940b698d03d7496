"""The page that goes from nothing to a game against a trained bot, followed to its end."""

import re
from contextlib import closing

import pytest

from tests.test_docs import OWN_BOTS, needs_a_shell, run_page
from tests.web.browser.tab import Tab
from tests.web.test_running import started


@pytest.mark.slow
@needs_a_shell
def test_a_policy_is_trained_measured_rated_and_played_against(browser, tmp_path, monkeypatch):
    page = OWN_BOTS.read_text(encoding="utf-8")
    printed = run_page(page, tmp_path)
    assert re.search("^Regret: .*", page, re.MULTILINE)[0] in printed
    ratings = dict(re.findall(r"^(\S+) +(\d+) \d+–\d+", printed, re.MULTILINE))
    assert int(ratings["best"]) > int(ratings["mybots:student"]) > int(ratings["random"]) + 400
    assert "mybots:student" in (tmp_path / "cup.html").read_text(encoding="utf-8")

    monkeypatch.chdir(tmp_path)
    flags = re.search("^ +pipsmith (--bot .*)", page, re.MULTILINE)[1].split()
    with started("serve", "--port", "0", *flags) as (server, url):
        tab = Tab(browser, url)
        with closing(tab.context):
            tab.open("/").press("Set up")
            tab.page.get_by_label("Who plays seat 2").select_option(label="Bot: student")
            tab.press("Start").at_table().prefer(speed="instant")
            while tab.await_turn():
                tab.key("s" if "Stop" in tab.text("#actions") else "Enter")
            assert "Student wins" in tab.text("body")
        server.terminate()
        # Had another bot made any of its moves, the log would say so.
        assert "WARNING" not in server.communicate()[1]
