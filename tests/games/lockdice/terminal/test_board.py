from types import SimpleNamespace

from rich.console import Console

import pipsmith
from pipsmith.cli.output import THEME
from pipsmith.games.lockdice.terminal.board import BOARD
from tests.games.script import play

LONGEST = "anchor 1; dice 20 19 18 17 16 15 14 13 12"


def test_the_longest_locks_of_the_largest_dice_fit_the_terminal():
    house = {"sides": 20, "lock_dice": 12, "levels": {"tool": 5}}
    state = pipsmith.new("lockdice", difficulty=True, house=house)
    state = play(state, f"dice 1; dice 1 2; dice 11 2 3; dice 13 5 6; {LONGEST}; {LONGEST}; pick 2")
    table = SimpleNamespace(
        names=("Maximiliana Feather", "Ben"), latest_events=lambda: state.events
    )
    console = Console(theme=THEME, width=80)
    with console.capture() as screen:
        console.print(BOARD.draw(state.play("dice 20 20 20 20 20"), table))
    assert screen.get().count("d20") == 10
    assert "Tool 5  Skill 1 XP 0/6 13 20 19 18 17 16 15 14 13 12  d12 ✓1" in screen.get()
