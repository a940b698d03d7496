import pytest

from tests.web.served import serving


@pytest.fixture
def served(home):
    with serving() as served:
        yield served


@pytest.fixture
def client(served):
    return served.client()
