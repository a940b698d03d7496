"""The work of listing a person's games."""

import pytest
from sqlalchemy import event

from pipsmith.core.registry import find
from pipsmith.store.played import Played
from pipsmith.store.schema import OWNER
from pipsmith.tables.table import Table


@pytest.mark.sqlite_only
def test_twice_the_games_take_twice_the_steps_to_list(database, matches):
    steps = []

    def count_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def steps_after_more_games():
        for _ in range(40):
            Table.start(matches, find("lockin").set_up({})).abandon(after=0)
        steps.clear()
        played = Played(database, OWNER)
        played.seats("lockin"), played.company(), played.latest_game()
        played.unassessed({"lockin": "a coach"})
        return len(steps)

    event.listen(database.backend._engine, "checkout", count_steps)
    first = steps_after_more_games()
    assert first < steps_after_more_games() < 2.2 * first
