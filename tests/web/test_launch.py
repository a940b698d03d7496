import os
import signal
import sys

import pytest

from pipsmith.core.errors import PipsmithError
from pipsmith.store.errors import StoreError
from pipsmith.web.launch import address_published, claim, owners_link
from tests.store.files import process

WORKERS = {
    "loky": "pid = loky.get_reusable_executor(1).submit(os.getpid).result()",
    "fork": "pid = os.fork() or time.sleep(60) or os._exit(0)",
}


def test_a_holder_that_never_answers_is_reported_and_keeps_the_folder(home):
    with claim(home), pytest.raises(StoreError, match="does not answer"), claim(home, patience=0):
        pass
    with claim(home, patience=0) as rival:
        assert rival is None


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork.")
@pytest.mark.parametrize("worker", WORKERS)
def test_a_killed_server_frees_its_folder_though_a_worker_lives_on(home, worker):
    script = f"""
import loky, os, time
from pipsmith.web.launch import claim
with claim(Path(sys.argv[1])):
    {WORKERS[worker]}
    print(f"\\n{{pid}}", flush=True)
    input()
"""
    with process(script, home) as server:
        pid = int(server.stdout.readline())
        try:
            with pytest.raises(StoreError), claim(home, patience=0):
                pass
            server.kill()
            server.wait()
            with claim(home, patience=5) as rival:
                assert rival is None
        finally:
            os.kill(pid, signal.SIGKILL)


def test_a_server_that_takes_no_lock_is_still_found(served, home):
    with address_published(home, served.url), claim(home) as rival:
        assert rival == served.url


def test_a_server_that_stops_before_it_lets_the_owner_in_is_reported(served, home):
    served.stop()
    with pytest.raises(PipsmithError, match="stopped answering"):
        owners_link(home, served.url)


def test_a_folder_that_cannot_be_locked_is_explained(home):
    (home / "server.lock").mkdir(parents=True)
    with pytest.raises(StoreError, match="PIPSMITH_HOME"), claim(home):
        pass
