"""What Lock Dice's templates draw."""

from typing import NamedTuple

from pipsmith.core.text import counted
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.bench import Bench, bench
from pipsmith.games.lockdice.web.choices import (
    LevelUp,
    Sheet,
    SwapRow,
    advised,
    level_up,
    sheets,
    swaps,
)
from pipsmith.games.lockdice.web.entry import Entry, entry
from pipsmith.games.lockdice.web.locks import Locks, locks
from pipsmith.games.lockdice.web.offers import Offer, offers
from pipsmith.games.lockdice.web.opening import Opening, opening
from pipsmith.games.lockdice.web.words import IN_A_LABEL, in_brief
from pipsmith.web.scene import Scene


class Win(NamedTuple):
    title: str
    words: str


class Picture(NamedTuple):
    now: str
    stage: str
    locks: Locks
    opening: Opening | None
    bench: Bench | None
    entry: Entry | None
    level_up: LevelUp | None
    swaps: list[SwapRow]
    sheets: list[Sheet]
    advised: Offer | None
    win: Win | None


def picture(scene: Scene[LockDice]) -> Picture:
    state, entered, brief = scene.state, entry(scene), in_brief(scene, IN_A_LABEL)
    offered, attack = {} if entered else offers(scene), bench(brief, entered)
    dialogs = sheets(scene, offered)
    return Picture(
        now=_now(in_brief(scene)),
        stage=stage(state),
        locks=locks(scene, offered),
        opening=None if attack else opening(brief),
        bench=attack,
        entry=entered,
        level_up=level_up(brief, offered),
        swaps=swaps(scene, offered),
        sheets=dialogs,
        advised=advised(scene, offered, dialogs),
        win=_win(scene) if state.phase == "over" else None,
    )


def stage(state: LockDice) -> str:
    if state.setting_up or state.phase == "over":
        return ""
    left = len(state.unopened)
    return f"{counted(left, 'lock')} standing" if left else "Race for the Challenge Lock"


def _now(scene: Scene[LockDice]) -> str:
    state = scene.state
    if scene.status != "live":
        return "Game over"
    if state.setting_up:
        return "Setting up"
    if state.levelling is not None:
        return f"{scene.cast.whose(state.levelling, opening=True)} level"
    return f"{scene.cast.whose(state.turn, opening=True)} turn"


def _win(scene: Scene[LockDice]) -> Win:
    seat, every = scene.state.turn, scene.timeline.every
    player = scene.state.seats[seat]
    attacks = counted(sum(each.seat == seat for each in every(events.Picked)), "attack")
    words = f"After {attacks}, with Tool {player.tool} and Skill {player.skill}"
    return Win(f"{scene.cast.does(seat, 'win')}!", words)
