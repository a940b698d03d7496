from contextlib import ExitStack

import pytest

from pipsmith.cli.served_bots import served_bots
from tests.web.gathering import gather, play_out
from tests.web.served import serving, serving_twice


@pytest.fixture
def served(home):
    with serving() as served:
        yield served


@pytest.fixture
def two_servers(postgresql):
    with serving_twice() as both:
        yield both


@pytest.fixture
def client(served):
    return served.client()


@pytest.fixture
def ada(served):
    return served.client()


@pytest.fixture
def ben(served):
    return served.client()


@pytest.fixture
def ended(ada, ben):
    return play_out(gather(ada, "Ada", {"Ben": ben}), ada, ben)


@pytest.fixture
def offer(served, bot_folder):
    """Restarts the server with these `--bot` flags."""
    with ExitStack() as stack:
        yield lambda *flags: served.restart(stack.enter_context(served_bots(flags)))
