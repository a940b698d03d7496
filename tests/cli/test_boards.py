"""Whole games played by random keys, with every screen checked on the way."""

import io
from random import Random

import pytest
from rich.console import Console

from pipsmith.cli.boards import plain
from pipsmith.cli.boards.scene import Leaving, key_lines
from pipsmith.cli.output import THEME, _ascii
from pipsmith.cli.terminal.sitting import Playback, Sitting
from pipsmith.core.registry import find
from pipsmith.store.matches import Seat
from pipsmith.tables.table import Table
from tests.added.install import BAZAAR, PIG, installed

VARIANTS = dict.fromkeys(["difficulty", "overlift", "replacement", "rekey", "start_at_two"], True)
SEATED = {"turn_order": "leader-first", "head_start": [100], "extra_chips": [0, 20]}
RICH_RUN = {"cut": {"standing": 200}, "jobs": {"band": [25] * 8, "gap": [40] * 8}}


class Monkey:
    interactive = True

    def __init__(self, table, questions):
        self.console = Console(theme=THEME, width=80, height=24, file=io.StringIO(), markup=False)
        self.table, self.left, self.random = table, questions, Random(1)

    def lines(self, part):
        rows = self.console.render_lines(part, pad=False)
        return ["".join(segment.text for segment in row) for row in rows]

    def ask(self, scene):
        shown = [line for part in (scene.heading, scene.board) for line in self.lines(part)]
        keys = key_lines(scene.keys, 80) + key_lines(scene.footer, 80)
        assert len(shown) + len(self.lines(scene.prompt)) + len(keys) < 24, "\n".join(shown)
        for letter in set("".join([*shown, *scene.log, scene.prompt])) - {"?"}:
            assert _ascii(letter) != "?", f"{letter} has no ASCII form"
        offered = [choice.key for choice in scene.choices]
        assert len(set(offered)) == len(offered)
        assert not set(offered) & {key for key, _ in scene.footer}
        self.left -= 1
        if not self.left or self.table.status != "live":
            raise Leaving
        state = self.table.state
        if not self.table.real_dice or not scene.typing:
            return self.random.choice(offered or ["Esc"])
        if state.actor != "chance":
            return str(state.legal_moves()[-1])
        return " ".join(map(str, state.chance().sample(self.random).words))

    def watch(self, scene, seconds):
        pass

    def narrate(self, lines):
        pass

    def page(self, content):
        assert self.lines(content)


def monkey_plays(matches, game, options, real_dice, questions):
    setup = find(game).set_up(options)
    seats = [Seat(f"Bartholomew the {n}th") for n in range(setup.first_state.players)]
    table = Table.start(matches, setup, seats, seed=1, real_dice=real_dice)
    with pytest.raises(Leaving):
        Sitting(table, Monkey(table, questions), Playback(pace=0, auto=False)).play()
    return table


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("lockin", {"players": 8, "rounds": 20}),
        ("lockin", {"players": 1, "rounds": 2}),
        ("lockin", {"players": 8, "rounds": 20, "house": SEATED | {"dice": 12, "sides": 20}}),
        ("lockin", {"players": 8, "house": SEATED | {"dice": 10, "sides": 10}}),
        ("lockdice", {"players": 8} | VARIANTS),
        ("lockdice", {"players": 5} | VARIANTS),
        ("lockwork", {}),
        ("lockwork", {"loadout": "workshop", "house": RICH_RUN}),
        ("crib", {"rank": 4, "target": 15, "modifier": -2}),
    ],
)
def test_every_screen_fits_80_by_24_and_has_an_ascii_form(matches, game, options, real_dice):
    table = monkey_plays(matches, game, options, real_dice, questions=150)
    assert table.status == "finished" or len(table.steps) > 60


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pig", {"players": 6}),
        ("pig", {"house": {"sides": 20}}),
        ("bazaar", {"players": 1}),
        ("bazaar", {"players": 8, "house": {"stall": 12}}),
    ],
)
def test_so_does_every_screen_of_an_added_game(matches, tmp_path, game, options, real_dice):
    with installed(tmp_path / "added", PIG, BAZAAR):
        table = monkey_plays(matches, game, options, real_dice, questions=60)
    assert table.status == "finished" or len(table.steps) > 15


def test_a_game_with_no_board_of_its_own_is_playable(matches, monkeypatch):
    monkeypatch.setattr("pipsmith.games.crib.terminal.board.BOARD", plain.BOARD)
    assert monkey_plays(matches, "crib", {"rank": 1}, True, questions=9).status == "finished"
