"""A Lockwork run's fields, and what follows from them. `state` has its moves."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pipsmith.core.state import CHANCE, Actor, Json, Result, State
from pipsmith.games.lockwork.rules.cards import count_cards
from pipsmith.games.lockwork.rules.catalogue import HEATS, Condition, Loadout
from pipsmith.games.lockwork.rules.crack import Crack
from pipsmith.games.lockwork.rules.house import House, Options, Payout, Vault

Phase = Literal[
    "number", "deal", "crack", "fall",
    "complication", "crew", "tools", "cards", "fence", "over",
]  # fmt: skip


class Hired(NamedTuple):
    """A crew member on the rail."""

    id: str
    paid: int = 0


class Arrival(NamedTuple):
    """The fields of a run that trading changes, as they were when the Fence opened."""

    deck: tuple[str, ...]
    rail: tuple[Hired, ...]
    cut: int
    offers: tuple[str, ...]
    dismissed: tuple[str, ...]


@dataclass(frozen=True)
class Run(State):
    house: House = field(repr=False, hash=False)
    loadout: Loadout = field(repr=False, hash=False)
    options: Options
    deck: tuple[str, ...]
    rail: tuple[Hired, ...]
    phase: Phase = "number"
    job: int = 1
    """At the Fence, the job to come."""
    complication: str | None = None
    served: tuple[str, ...] = ()
    """The complications drawn since they were last reshuffled."""
    cracked: int = 0
    """Dials of this vault."""
    all_exact: bool = True
    """Whether each of those was called on its number."""
    crack: Crack | None = None
    falls: tuple[tuple[str, int, int], ...] = ()
    """Who fell, on which job and after how many of its dials."""
    cut: int = 0
    earned: int = 0
    feats: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    burns: int = 0
    """At this visit to the Fence."""
    dismissed: tuple[str, ...] = ()
    arrival: Arrival | None = field(default=None, repr=False)
    """From a visit's first trade to its end, so that the visit can be judged as a whole."""

    @property
    def players(self) -> int:
        return 1

    @property
    def actor(self) -> Actor:
        if self.phase in ("crack", "fall", "fence"):
            return 0
        return None if self.phase == "over" else CHANCE

    @property
    def heat(self) -> int:
        return self.options.heat

    @property
    def heat_name(self) -> str:
        return HEATS[self.heat - 1]

    @property
    def retries(self) -> int:
        """Falls at this dial."""
        return sum((job, cracked) == (self.job, self.cracked) for _, job, cracked in self.falls)

    @property
    def crew(self) -> tuple[str, ...]:
        return tuple(member.id for member in self.rail)

    @property
    def vault(self) -> Vault:
        return self.house.vault(self.job, self.heat)

    @property
    def won(self) -> bool:
        return self.job > self.house.last_job

    @property
    def on_a_job(self) -> bool:
        """Otherwise `job` is yet to begin, or the run is over."""
        return self.phase in ("number", "deal", "crack", "fall")

    @property
    def score(self) -> int:
        return self.earned * self.house.heat.score_percent[self.heat - 1] // 100

    @property
    def standing_cut(self) -> int:
        """Of each dial of this job, before crew and tools."""
        cut, bonus = self.house.cut, self.house.heat.standing_bonus[self.heat - 1]
        return cut.standing + cut.standing_per_job * self.job + bonus

    @property
    def tools_held(self) -> int:
        return len(self.deck) - count_cards(self.deck)

    def crack_at(self, number: int) -> Crack:
        """A new crack of this job, with the crew and the deck as they are."""
        in_force = (*self.crew, self.complication) if self.complication else self.crew
        return Crack.begin(self.house, self.vault, number, in_force, self.deck)

    def payout(self, crack: Crack) -> Payout:
        """What calling this crack would pay."""
        cut, distance = self.house.cut, abs(crack.dial - crack.number)
        effect, spare_turns = crack.effect_on_call, max(0, crack.par - crack.turns)
        extras = effect.tool_cut * crack.tools_spent + effect.spare_turn_cut * spare_turns
        return Payout(
            standing=self.standing_cut + effect.standing_add + extras,
            precision=cut.for_precision(distance) + (0 if distance else effect.exact_add),
            chain=cut.for_chain(crack.chain) * (100 + effect.chain_extra_percent) // 100,
        )

    def refund(self, member: Hired) -> int:
        return member.paid * self.house.fence.refund_percent // 100

    def meets(self, condition: Condition) -> bool:
        """Whether the dial just called leaves a feat's condition met."""
        assert self.crack
        opened = self.cracked == self.vault.dials
        moments = {"call": True, "vault": opened, "win": opened and self.job == self.house.last_job}
        falls_in_job = sum(job == self.job for _, job, _ in self.falls)
        divisor = condition.deck_divisor
        return (
            moments[condition.when]
            and self.crack.chain >= condition.chain_at_least
            and len(self.rail) >= condition.crew_at_least
            and self.tools_held >= condition.tools_at_least
            and self.cracked >= condition.dials_at_least
            and self.heat >= condition.heat_at_least
            and self.job >= condition.job_at_least
            and _within(len(self.falls), condition.falls_at_most)
            and _within(falls_in_job, condition.falls_in_job_at_most)
            and (divisor is None or len(self.deck) <= len(self.loadout.deck.items) // divisor)
            and (self.all_exact or not condition.all_exact)
        )

    def result(self) -> Result | None:
        if self.phase != "over":
            return None
        return {"scores": [self.score], "winners": [0] if self.won else []}

    def view(self) -> Json:
        vault = self.vault
        dismissed = {"dismissed": list(self.dismissed)} if self.house.fence.dismissals else {}
        return {
            "phase": self.phase,
            "heat": self.heat,
            "loadout": self.loadout.id,
            "job": self.job,
            "vault": vault._asdict() | {"numbers": [vault.numbers[0], vault.numbers[-1]]},
            "cracked": self.cracked,
            "all_exact": self.all_exact,
            "complication": self.complication,
            "served": list(self.served),
            "cut": self.cut,
            "earned": self.earned,
            "score": self.score,
            "won": self.won,
            "crew": list(self.crew),
            "refunds": [self.refund(member) for member in self.rail],
            "fallen": [member for member, _, _ in self.falls],
            **dismissed,
            "feats": list(self.feats),
            "deck": list(self.deck),
            "crack": self.crack.view() if self.crack else None,
        }


def _within(count: int, most: int | None) -> bool:
    return most is None or count <= most
