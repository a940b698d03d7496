"""What is on a Lock Dice table, and what can be read off it. `state` plays the moves."""

from dataclasses import dataclass
from typing import Literal, Self

from pipsmith.core.state import CHANCE, Actor, Json, Result, State, replace
from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.games.lockdice.rules.lock import Attack, Lock

Phase = Literal[
    "centre", "start", "share", "anchor", "personal",
    "turn", "check", "attack", "attempt", "level", "key", "swap", "building", "over",
]  # fmt: skip

_ROLLS = frozenset({"centre", "start", "share", "personal", "check", "attempt", "key", "building"})


@dataclass(frozen=True)
class Player:
    tool: int
    skill: int
    xp: int = 0
    lock: Lock | None = None
    anchor: int | None = None
    """The place in the Challenge Lock of the latest lock's anchor."""
    rebuilt: bool = False
    lost_turns: int = 0

    def level(self, what: str) -> int:
        return self.tool if what == "tool" else self.skill

    def stepped(self, what: str, step: int) -> Self:
        if what == "tool":
            return replace(self, tool=self.tool + step)
        return replace(self, skill=self.skill + step)


@dataclass(frozen=True)
class Position(State):
    """A lock is named by its owner: a seat, or None for the Challenge Lock."""

    options: Options
    house: House
    seats: tuple[Player, ...]
    phase: Phase = "centre"
    turn: int = 0
    starter: int | None = None
    challenge: Lock = Lock()  # noqa: RUF009
    die: int | None = None
    """The centre die while players roll to start, or the die that a rekey has rolled."""
    contenders: tuple[int, ...] = ()
    target: int | None = None
    """The owner of the lock under attack."""
    attack: Attack | None = None
    levelling: int | None = None
    """The seat that is choosing a level."""
    owed: tuple[tuple[int, int], ...] = ()
    """Seats and their XP, to be settled after that choice."""

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def actor(self) -> Actor:
        if self.phase in _ROLLS:
            return CHANCE
        if self.phase == "level":
            return self.levelling
        return None if self.phase == "over" else self.turn

    @property
    def setting_up(self) -> bool:
        return self.phase in ("centre", "start", "share", "anchor", "personal")

    @property
    def unopened(self) -> list[int]:
        """The seats whose personal locks are built and not yet opened."""
        return [seat for seat, player in enumerate(self.seats) if player.lock]

    def earns_xp(self, seat: int) -> bool:
        """Not once both levels are at the top."""
        player = self.seats[seat]
        return min(player.tool, player.skill) < self.house.levels.top

    def lock(self, owner: int | None) -> Lock:
        lock = self.challenge if owner is None else self.seats[owner].lock
        assert lock is not None
        return lock

    def cap(self, owner: int | None) -> int:
        return self.house.difficulty.challenge if owner is None else self.house.difficulty.personal

    def difficulty(self, owner: int | None) -> int:
        return self.lock(owner).difficulty(self.cap(owner))

    def needs_check(self, seat: int, owner: int | None) -> bool:
        return self.options.difficulty and seat not in self.lock(owner).passed

    def fresh_attack(self, seat: int, owner: int | None, *, passed: bool = True) -> Attack:
        """How a seat's attack begins. Over-lifting goes by the real level even after a failure."""
        player = self.seats[seat]
        slack = self.house.overlift_margin * min(player.tool, player.skill)
        tool, skill = (player.tool, player.skill) if passed else (1, 1)
        pins = self.lock(owner).pins
        return Attack.fresh(pins, tool, skill, slack if self.options.overlift else None)

    def share(self, seat: int) -> range:
        """The places in the Challenge Lock of the pins that a seat rolls."""
        assert self.starter is not None
        first = (seat - self.starter) % self.players * self.options.share
        return range(first, first + self.options.share)

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        scores = [int(seat == self.turn) for seat in range(self.players)]
        return {"scores": scores, "winners": [self.turn]}

    def view(self) -> Json:
        seats = range(self.players if self.starter is not None else 0)
        rollers = {place: seat for seat in seats for place in self.share(seat)}
        return {
            "phase": self.phase,
            "turn": None if self.starter is None else self.turn,
            "starter": self.starter,
            "die": self.die,
            "contenders": list(self.contenders),
            "challenge": list(self.challenge.pins),
            "challenge_owners": [rollers[place] for place in range(len(self.challenge.pins))],
            "challenge_passed": sorted(self.challenge.passed),
            "target": self.target,
            "attack": _attack_view(self.attack) if self.attack else None,
            "levelling": self.levelling,
            "owed": [{"seat": seat, "xp": xp} for seat, xp in self.owed],
            "seats": [_player_view(player) for player in self.seats],
        }

    def _seated(self, seat: int, player: Player) -> tuple[Player, ...]:
        return (*self.seats[:seat], player, *self.seats[seat + 1 :])

    def _with_lock(self, owner: int | None, lock: Lock) -> Self:
        if owner is None:
            return replace(self, challenge=lock)
        return replace(self, seats=self._seated(owner, replace(self.seats[owner], lock=lock)))


def _attack_view(attack: Attack) -> Json:
    return {
        "tool": attack.tool,
        "skill": attack.skill,
        "set": [place not in attack.unset for place in range(len(attack.pins))],
        "window": list(attack.window),
        "failures": attack.failures,
    }


def _player_view(player: Player) -> Json:
    return {
        "tool": player.tool,
        "skill": player.skill,
        "xp": player.xp,
        "lock": list(player.lock.pins) if player.lock else None,
        "passed": sorted(player.lock.passed) if player.lock else [],
        "anchor": player.anchor,
        "rebuilt": player.rebuilt,
        "lost_turns": player.lost_turns,
    }
