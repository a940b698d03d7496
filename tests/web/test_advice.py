"""With advice showing, the brass button and Enter play the advised move and nothing else."""

import json
from contextlib import closing
from dataclasses import replace
from html.parser import HTMLParser
from random import Random

import pytest

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.registry import find
from pipsmith.store.database import Database
from pipsmith.store.matches import Matches, Seat
from pipsmith.store.schema import OWNER
from pipsmith.tables.rooms import make_roll_room, open_room
from pipsmith.tables.table import Table
from pipsmith.web.boards import board_for
from pipsmith.web.frames import draw_scene, scene_of
from tests.games.lockwork.web.houses import short

LOCK_DICE = {"rekey": True, "replacement": True, "house": {"levels": {"tool": 4, "skill": 5}}}
GAMES = [
    ("lockin", {"players": 2, "rounds": 2}, "lock roll spend stop"),
    ("lockdice", {"players": 2, **LOCK_DICE}, "anchor build keep pick raise rekey swap wait"),
    ("lockdice", {"players": 5, **LOCK_DICE}, "anchor build keep pick raise rekey swap"),
    ("lockwork", {"house": short(jobs=4)}, "burn buy call fall leave play slip"),
    ("crib", {"rank": 2}, "keep swap"),
]


class Controls(HTMLParser):
    def __init__(self, regions):
        super().__init__()
        self.primary, self.on_enter, self._in_dialog = [], [], False
        self.feed("".join(regions.values()))

    def handle_endtag(self, tag):
        self._in_dialog &= tag != "dialog"

    def handle_starttag(self, tag, attributes):
        self._in_dialog |= tag == "dialog"
        if self._in_dialog:
            return
        control = dict(attributes)
        moves = json.loads(control.get("data-moves", "null"))
        if "primary" in control.get("class", "").split():
            self.primary.append(moves)
        if "Enter" in control.get("aria-keyshortcuts", "").split():
            self.on_enter.append(moves)


def decisions(database, game, options, real_dice):
    """Those of a seeded game in which one person holds every seat."""
    setup, random = game.set_up(options), Random(1)
    seats = [Seat(f"P{n}") for n in range(setup.first_state.players)]
    how = {"room": make_roll_room(database, OWNER, "Ada", game)} if game.one_roll else {}
    table = Table.start(Matches(database), setup, seats, seed=1, real_dice=real_dice, **how)
    room, timeline = open_room(database, table.room), table.timeline
    while (state := timeline.state).actor is not None:
        if len(moves := state.legal_moves()) > 1:
            yield scene_of(room, table, OWNER, "always")
        # Each kind of move is as likely as another, but rekeying so often would stall the game.
        verbs = sorted({m.verb for m in moves if m.verb != "rekey" or random.random() < 0.2})
        verb = random.choice(verbs or [None])
        chosen = [move for move in moves if move.verb == verb]
        timeline.take(random.choice(chosen) if moves else state.chance().sample(random), "person")


def advising(scene, best):
    rest = [Appraisal(move, 0.4, 0, "") for move in scene.state.legal_moves() if move != best]
    return replace(scene, advice=Advice("win", 0, (Appraisal(best, 0.6, 0, ""), *rest)))


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(("game", "options", "verbs"), GAMES)
def test_enter_plays_the_move_that_the_advice_names(home, game, options, verbs, real_dice):
    board, seen = board_for(game), set()
    with closing(Database()) as database:
        for scene in decisions(database, find(game), options, real_dice):
            for best in {move.verb: move for move in scene.state.legal_moves()[::-1]}.values():
                seen.add(best.verb)
                regions, words = draw_scene(advising(scene, best))
                controls, named = Controls(regions), [str(best)]
                if board.no_advice(scene):
                    assert (regions, words) == draw_scene(replace(scene, coach="off"))
                    continue
                assert words.startswith(board.phrase(scene, best))
                if real_dice and best.verb == "roll":
                    # The player takes this advice by rolling, and only they can say what came.
                    assert controls.primary == controls.on_enter == []
                else:
                    assert controls.primary in ([], [named])
                    assert {tuple(moves or ()) for moves in controls.on_enter} == {(*named,)}
    assert seen >= set(verbs.split())
