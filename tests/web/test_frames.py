"""Whatever happens in a room, a frame drawn with the caches equals one drawn without them."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest

from pipsmith.core.errors import PipsmithError
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.store.profiles import Profiles
from pipsmith.store.rooms import RoomPlan, RoomSettings
from pipsmith.store.schema import OWNER
from pipsmith.tables.lobby import VACANT
from pipsmith.tables.own_bots.loaded import OwnBots
from pipsmith.tables.rooms import make_lobby, make_roll_room, open_room
from pipsmith.web import frames, templating
from pipsmith.web.address import Address
from pipsmith.web.live_room import LiveRoom, Services
from pipsmith.web.turns import next_turn
from pipsmith.web.visitors import Preferences, Visitor
from pipsmith.web.watcher import Watcher

NAMES = ("Ben", "Cy", "Di <b>", "Eve & co", "Flo")
STEPS = 150


class Party:
    """Three devices at a room, with no server. Each change is made by one of them, or refused."""

    def __init__(self, database, room, seed):
        self.room, self.random, self.now = open_room(database, room), Random(seed), 1000.0
        devices = (OWNER, Profiles(database).reserve(), Profiles(database).reserve())
        self.pages = [Watcher(Visitor(device, Preferences())) for device in devices]
        self.address = Address()
        self.live = LiveRoom(
            self.room,
            self.pages[0].visitor,
            Services(self.address, "", None, None, OwnBots(), None),
        )

    def frames(self, before_each=lambda: None):
        drawn = []
        for page in self.pages:
            if self.room.member_on(page.visitor.id):
                before_each()
                drawn.append(self.live.frame(page.visitor)._replace(scene=None))
        return drawn

    def forget(self):
        self.live._surround = frames.Surround()
        templating.remembered.cache_clear()

    def join(self, page, member):
        self.room.join(page.visitor.id, self.random.choice(NAMES), sit=self.random.random() < 0.8)

    def leave(self, page, member):
        self.room.remove(member, member)

    def rename(self, page, member):
        self.room.rename(member, self.random.choice(NAMES))

    def pass_host(self, page, member):
        self.room.pass_host(self.room.host, member)

    def open_or_close_page(self, page, member):
        attendance = self.live.attendance
        (attendance.discard if page in attendance.watchers else attendance.add)(page)

    def prefer(self, page, member):
        page.visitor.preferences = Preferences(
            coach=self.random.choice(["off", "ask"]),
            speed=self.random.choice(["normal", "instant"]),
            opened_network=self.random.random() < 0.5,
        )

    def open_or_close_network(self, page, member):
        self.address.network = None if self.address.network else "127.0.0.2"

    def allow_coach(self, page, member):
        self.room.agree_coach(self.room.host, not self.room.settings.coach)

    def wait(self, page, member):
        self.now += self.random.choice([1, 70])

    def set_timer(self, page, member):
        self.room.set_timer(self.room.host, self.random.choice([None, 15, 120]))

    def stand_in(self, page, member):
        self.room.stand_in(member, self.random.randrange(2))

    def come_back(self, page, member):
        self.room.come_back(member)

    def start(self, page, member):
        self.room.start(member)

    def abandon(self, page, member):
        if table := self.room.in_play:
            self.room.abandon(member, table.id, table.number)

    def rematch(self, page, member):
        self.room.rematch(member)

    def roll(self, page, member):
        self.room.roll(member, {"rank": self.random.randrange(3)})

    def move(self, page, member):
        table = self.room.shown_to(member)
        if not table or table.status != "live":
            raise PipsmithError("There is no move to make.")
        if table.bot_to_move():
            table.advance()
        else:
            table.play(self.random.choice(table.state.legal_moves()), after=table.number)


IN_ANY_ROOM = (
    *(Party.join, Party.leave, Party.rename, Party.pass_host, Party.open_or_close_page),
    *(Party.prefer, Party.open_or_close_network, Party.allow_coach, Party.wait, Party.move),
)
WITH_SEATS = (
    *(Party.set_timer, Party.stand_in, Party.come_back, Party.start, Party.abandon),
    *(Party.rematch, Party.move, Party.move),
)


def make_room(database, game):
    if game.one_roll:
        return make_roll_room(database, OWNER, "Ada", game), (*IN_ANY_ROOM, Party.roll)
    plan, seats = RoomPlan(RoomSettings(OWNER, game.id), "Ada"), [Seat("Ada", holder=OWNER), VACANT]
    setup = game.set_up(game.for_players(2))
    return make_lobby(database, plan, setup, seats, 1, False), (*IN_ANY_ROOM, *WITH_SEATS)


def changed_frames(database, monkeypatch, game, seed):
    """The party after each change, until every kind of change has been made."""
    seeds = count()
    monkeypatch.setattr("secrets.token_hex", lambda _: str(next(seeds)))
    room, changes = make_room(database, find(game))
    party, made = Party(database, room, seed), []
    monkeypatch.setattr("time.monotonic", lambda: party.now)
    party.live.attendance.add(party.pages[0])
    while len(made) < STEPS or set(made) != set(changes):
        page, change = party.random.choice(party.pages), party.random.choice(changes)
        member = party.room.member_on(page.visitor.id)
        with suppress(PipsmithError):
            (change if member else Party.join)(party, page, member)
            made.append(change if member else Party.join)
        party.live.attendance.find_host()
        party.live._turn = next_turn(party.room, ["instant"], party.live._turn)
        yield party


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seed"), [("lockin", 1), ("crib", 3)])
def test_cached_frames_equal_fresh_ones(database, monkeypatch, game, seed):
    timed = False
    for party in changed_frames(database, monkeypatch, game, seed):
        cached = party.frames()
        assert cached == party.frames(before_each=party.forget)
        party.frames()  # So that the next change meets everyone's regions in the caches.
        timed |= any("s to move" in frame.regions["notice"] for frame in cached)
    assert timed or game == "crib"


def test_a_move_does_not_draw_the_people_again(database):
    room, _ = make_room(database, find("lockin"))
    party = Party(database, room, 1)
    party.start(None, OWNER)
    (before,) = party.frames()
    party.move(None, OWNER)
    templating.remembered.cache_clear()  # As other rooms would, on a busy server.
    (after,) = party.frames()
    assert after.regions["board"] != before.regions["board"]
    assert after.regions["people"] is before.regions["people"]


def test_a_text_is_escaped_even_if_the_same_markup_has_been_drawn():
    kbd = templating.macros("parts.html").kbd
    assert "<i>" in templating.remembered(kbd, templating.Markup("<i>"))
    assert "&lt;i&gt;" in templating.remembered(kbd, "<i>")
