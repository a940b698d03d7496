"""What can be wrong with PIPSMITH_DATABASE_URL, or with the database that it names."""

import os
import secrets
import socket
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from pipsmith.core.errors import PipsmithError
from pipsmith.store.database import Database
from pipsmith.store.profiles import Profiles
from tests.postgresql import SKIPPED, new_database, query


@pytest.fixture
def refusal(monkeypatch):
    """What the terminal says of a URL."""

    def refusal(url):
        monkeypatch.setenv("PIPSMITH_DATABASE_URL", url)
        with pytest.raises(PipsmithError) as raised:
            Database()
        said = " ".join([str(raised.value), *getattr(raised.value, "__notes__", ())])
        assert said.isprintable()
        assert "hunter" not in said
        return said

    return refusal


def signing_in(url, role, password):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{role}:{password}@{parts.netloc.rpartition('@')[2]}").geturl()


@pytest.mark.parametrize("scheme", ["mysql://", "postgresql+psycopg://", "sqlite:///", ""])
def test_another_scheme_is_refused(refusal, scheme):
    assert "must begin with postgresql://" in refusal(f"{scheme}ada:hunter@/games")


@pytest.mark.parametrize(
    "password", ["a@hunter", "a/hunter", "12/hunter", "hunter/?", "%hunter", "%FFhunter", "\udcff"]
)
def test_a_password_with_a_bare_sign_is_explained_and_not_shown(refusal, tmp_path, password):
    assert "percent code" in refusal(f"postgresql://ada:{password}@/games?host={tmp_path}")


def test_a_missing_driver_names_the_extra(refusal, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "pipsmith.store.postgresql", raising=False)
    assert "[postgresql]" in refusal(f"postgresql://ada:hunter@/games?host={tmp_path}")


def test_a_server_that_is_down_is_named(refusal):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/games"
        said = refusal(f"postgresql://ada:hunter@{place}")
    assert f"in postgresql://{place}: Connection refused." in said
    assert said.endswith("that PostgreSQL is running.")


def test_a_wrong_password_and_a_missing_database_are_told_apart(postgresql, refusal):
    assert "password authentication failed" in refusal(signing_in(postgresql, "ada", "hunter"))
    assert '_typo" does not exist' in refusal(f"{postgresql}_typo")


def test_the_short_scheme_will_do(postgresql, monkeypatch, home):
    monkeypatch.setenv("PIPSMITH_DATABASE_URL", postgresql.replace("postgresql:", "postgres:"))
    with closing(Database()) as database:
        Profiles(database).create({})
    assert (query("SELECT count(*) FROM tokens"), home.exists()) == ([(1,)], False)


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused_before_it_gets_a_table(refusal, encoding):
    with new_database(migrated=False, settings=f"ENCODING {encoding} LOCALE 'C'") as url:
        assert f"its encoding is {encoding}, and names need UTF8" in refusal(url)
        assert query("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


@pytest.mark.slow
@pytest.mark.parametrize("migrated", [False, True])
def test_a_role_without_rights_is_told_to_own_the_database(refusal, monkeypatch, migrated):
    role = f"pipsmith_test_{secrets.token_hex(6)}"
    with new_database(migrated=migrated) as url:
        query(f"REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE USER {role} PASSWORD 'hunter'")
        try:
            said = refusal(signing_in(url, role, "hunter"))
        finally:
            monkeypatch.setenv("PIPSMITH_DATABASE_URL", url)
            query(f"DROP USER {role}")
    assert "permission denied" in said
    assert "must own the database" in said


def test_a_newer_database_is_refused_and_left_alone(postgresql, refusal):
    query("UPDATE alembic_version SET version_num = '9999'")
    assert "a newer pipsmith wrote them" in refusal(postgresql)
    assert query("SELECT * FROM alembic_version") == [("9999",)]


@pytest.mark.slow
def test_without_postgresql_its_tests_are_skipped_and_the_run_says_so(request):
    left_out = ("PIPSMITH_TEST_POSTGRESQL", "CI")
    kept = {name: value for name, value in os.environ.items() if name not in left_out}
    test = f"{__file__}::{test_the_short_scheme_will_do.__name__}"
    ran = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-p",
            "xdist",
            "-n",
            "1",
            "-p",
            "no:cacheprovider",
            test,
        ],
        env=kept | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        cwd=request.config.rootpath,
        capture_output=True,
        text=True,
        check=True,
    )
    assert SKIPPED in ran.stdout
