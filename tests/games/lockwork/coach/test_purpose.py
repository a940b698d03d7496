"""A hint names one move, and says what it is for."""

import pytest
from rich.console import Console

import pipsmith
from pipsmith.cli.reports.coach import advice_page
from pipsmith.coach.advice import advise
from pipsmith.core.state import replace
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.coach.purpose import purpose
from tests.games.lockwork.heist import deal, dial


@pytest.mark.parametrize(
    ("reading", "hand", "move", "said"),
    [
        (90, "KS", "call", "Playing on is not expected to pay more."),
        (82, "4S KC", "play 4S", "It lands in the band, where a call pays 26."),
        (74, "4C 6C", "play 4C", "It leaves you sure of at least 26, by way of 6♣."),
        (9, "4S KC", "play 4S", "It starts a chain of 1."),
        (9, "4H 4C", "play 4H", "It sets up Twin ×3 with 4♣."),
        (9, "4H KC", "play 4H", "It sheds a card that goes down while no link multiplies it."),
        (9, "KH 4C", "slip KH", "It gets K♥ out of your hand at no cost to the dial."),
        (9, "KC 4H", "play KC", "It brings the dial nearer."),
        (87, "KS", "play KS", "No move is safe."),
    ],
)
def test_the_purpose_is_read_off_the_hand(reading, hand, move, said):
    state = deal(dial("play 9S", crew="cat", cut={"standing": 14}))
    state = replace(state, crack=replace(state.crack, dial=reading, hand=tuple(hand.split())))
    assert purpose(state, state.crack, state.parse(move)) == said


@pytest.mark.parametrize("edition", [1, 2])
def test_an_early_hint_ticks_one_move_and_says_why(edition):
    state = pipsmith.Match("lockwork", seed="qa1", edition=edition).state
    advice, console = advise(GAME, state), Console(width=200, record=True)
    console.print(advice_page(advice))
    rows = console.export_text().splitlines()[1:-1]
    assert len(rows) == len(state.legal_moves())
    assert [row for row in rows if row.startswith("✓")] == rows[:1]
    assert purpose(state, state.crack, advice.moves[0].move) in rows[0]
