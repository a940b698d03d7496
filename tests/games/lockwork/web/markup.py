"""A Lockwork table that is looked at with no browser."""

import json
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from pipsmith.games.lockwork import GAME
from pipsmith.store.database import Database
from pipsmith.store.matches import Matches, Seat
from pipsmith.store.schema import OWNER
from pipsmith.tables.rooms import open_room
from pipsmith.tables.table import Table
from pipsmith.web.frames import draw_scene, scene_of


class Markup(HTMLParser):
    def __init__(self, scene):
        super().__init__()
        self.html, self.elements, self.words = "".join(draw_scene(scene)[0].values()), [], []
        self.feed(self.html)

    def handle_starttag(self, tag, attrs):
        self.elements.append(dict(attrs))

    def handle_data(self, data):
        self.words.append(data)

    @property
    def text(self):
        return " ".join(" ".join(self.words).split())

    def having(self, attribute):
        return [each for each in self.elements if attribute in each]

    def classed(self, name):
        return [each for each in self.elements if name in each.get("class", "").split()]

    @property
    def moves(self):
        """Each control, by the move that it comes to."""
        burns = {f"burn {each['data-burns']}": each for each in self.having("data-burns")}
        return burns | {json.loads(it["data-moves"])[-1]: it for it in self.having("data-moves")}


class Run:
    """A table whose moves are not saved, as these tests only look."""

    def __init__(self, database, options, real=True, name="You", seed=1, edition=1):
        # A changed house needs no unlocks.
        options = {"house": {"limits": {"gap_floor": 2}}} | options
        seats = [Seat(name)]
        self.table = Table.start(
            Matches(database), GAME.set_up(options, edition), seats, seed=seed, real_dice=real
        )
        self.room = open_room(database, self.table.room)

    @property
    def scene(self):
        return scene_of(self.room, self.table, OWNER)

    def play(self, script):
        for move in script.split("; "):
            self.table.timeline.take(move, "person")
            if not self.table.real_dice:
                self.table.timeline.deal()
        return self

    def look(self, **changes):
        return Markup(replace(self.scene, **changes))


@pytest.fixture
def start(home):
    database = Database()

    def start(real=True, name="You", seed=1, edition=1, **options):
        return Run(database, options, real, name, seed, edition)

    yield start
    database.close()
