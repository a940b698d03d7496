"""What any game's state gets from `State`."""

from dataclasses import dataclass

import pytest

import pipsmith
from pipsmith.core.state import replace

TICK = pipsmith.Move("tick")


@dataclass(frozen=True)
class Ticked(pipsmith.Event):
    def _words(self, cast):
        return "Tick."


def clock(*, slots, step):
    @dataclass(frozen=True, slots=slots)
    class Clock(pipsmith.State):
        verbs = frozenset({"tick"})
        players, actor = 1, 0

        ticks: int = 0

        def legal_moves(self):
            return (TICK,)

        def _after(self, move, log):
            log.append(Ticked())
            return replace(self, ticks=self.ticks + step) if step else self

        view = result = _request = None

    return Clock()


@pytest.mark.parametrize("slots", [False, True])
@pytest.mark.parametrize("step", [0, 1])
def test_a_move_s_events_go_to_the_new_state_alone(slots, step):
    before = clock(slots=slots, step=step)
    after = before.play(TICK)
    assert (after.ticks, after.events) == (step, (Ticked(),))
    assert (before.ticks, before.events) == (0, ())


@pytest.mark.parametrize("slots", [False, True])
def test_replace_refuses_a_misspelt_field(slots):
    with pytest.raises(TypeError, match="tiks"):
        replace(clock(slots=slots, step=1), tiks=3)
