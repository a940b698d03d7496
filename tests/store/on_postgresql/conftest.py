import pytest

from tests.postgresql import new_database


@pytest.fixture(autouse=True)
def journal_mode():
    """These tests run once."""


@pytest.fixture
def empty(home):
    """The URL of a database with no tables."""
    with new_database(migrated=False) as url:
        yield url
