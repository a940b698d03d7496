"""A database's locale changes no order."""

from contextlib import closing
from datetime import date

import psycopg
import pytest

from pipsmith.store.belongings import belongings
from pipsmith.store.database import Database
from pipsmith.store.drills import Answered, KeptDrills
from pipsmith.store.matches import Matches, MatchProgress, MatchSettings, Seat
from pipsmith.store.played import Played
from pipsmith.store.schema import OWNER
from tests.postgresql import new_database

NAMES = ["ada", "Émile", "Zoe"]
"""In English order, which is not that of their code points."""


@pytest.mark.slow
def test_text_is_sorted_as_on_sqlite(home):
    def orders():
        settings = MatchSettings("lockin", 1, {}, "7", seed_chosen=True, real_dice=False)
        day = date(2026, 3, 1)
        with closing(Database()) as database:
            seats = [Seat(name, holder=OWNER) for name in NAMES]
            Matches(database).create(settings, seats, [], MatchProgress("finished", None))
            for name in NAMES:
                answered = Answered("game-1-1", "", 1, True, day, day, None, 0, 0)
                KeptDrills(database, OWNER, name, "lockin").keep(answered, {})
            company = [(each.name, each.beside) for each in Played(database, OWNER).company()]
            return company, [each["player"] for each in belongings(database, OWNER)["drills"]]

    expected = [(a, b) for a in sorted(NAMES) for b in sorted(NAMES) if a != b], sorted(NAMES)
    assert orders() == expected
    try:
        with new_database(migrated=False, settings="LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"):
            assert orders() == expected
    except (psycopg.errors.SyntaxError, psycopg.errors.FeatureNotSupported):
        pytest.skip("This PostgreSQL cannot give a database an ICU locale.")
