import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pipsmith.store.claims import Claim, ShareTaken
from pipsmith.store.scratch import SILENT_SECONDS, Scratch

pytestmark = pytest.mark.both_databases


@pytest.fixture
def scratch(database):
    return Scratch(database)


def test_a_claim_is_its_holders_until_they_release_it(scratch):
    first, second = Claim(scratch, "work"), Claim(scratch, "work")
    assert (first.take(), second.take(), first.take(7)) == (True, False, True)
    second.release()
    assert (second.take(), second.done()) == (False, 7)
    first.release()
    assert second.take()


def test_claims_that_are_not_renewed_lapse_and_free_their_share(scratch, monkeypatch):
    assert Claim(scratch, "a").take_for(1, most=1)
    assert not Claim(scratch, "a").take_for(1, most=1)
    with pytest.raises(ShareTaken):
        Claim(scratch, "b").take_for(1, most=1)
    assert Claim(scratch, "b").take_for(2, most=1)
    later = time.time() + SILENT_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert Claim(scratch, "c").take_for(1, most=1)
    assert Claim(scratch, "a").take()


def test_claims_made_at_once_do_not_pass_a_share(scratch):
    def claimed(name):
        try:
            return Claim(scratch, name).take_for(1, most=3)
        except ShareTaken:
            return False

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(claimed, "abcdefgh")) == 3
