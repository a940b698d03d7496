"""Lockwork's options and tables. `edition-2.toml` explains each number."""

from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.settings import Amount, Between, Positive
from pipsmith.core.text import quoted, suggestion
from pipsmith.games.lockwork.rules.cards import RANK, SuitName, pictured
from pipsmith.games.lockwork.rules.catalogue import (
    Complication,
    Entry,
    Feat,
    Loadout,
    Member,
    Ranks,
    Tool,
    by_id,
)
from pipsmith.games.lockwork.rules.effects import Times

HEATS = ("I", "II", "III", "IV", "V")

Few = Annotated[int, Between(0, 20)]
AtLeastOne = Annotated[int, Between(1, 20)]


@dataclass(frozen=True)
class Options:
    heat: Annotated[int, Between(1, len(HEATS))] = field(
        default=1, metadata={"help": "1 to 5. A win opens the next."}
    )
    loadout: str = field(
        default="old-firm", metadata={"help": "old-firm, double-act, workshop or family."}
    )
    hide_previews: bool = field(
        default=False,
        metadata={"help": "Do the sums yourself: cards do not show where they land.", "rare": True},
    )


@dataclass(frozen=True)
class Limits:
    hand: Annotated[int, Between(1, 10)]
    rail: AtLeastOne
    tools_in_deck: Amount
    band_floor: Amount
    gap_floor: Positive
    par_floor: Amount
    min_playing_cards: Positive


@dataclass(frozen=True)
class Links:
    twin: Times
    smooth: Times


@dataclass(frozen=True)
class Jobs:
    dials: tuple[AtLeastOne, ...]
    number_from: tuple[Positive, ...]
    number_spread: Annotated[int, Between(0, 100)]
    band: tuple[Amount, ...]
    gap: tuple[Amount, ...]

    def __post_init__(self) -> None:
        if not len(self.dials) == len(self.number_from) == len(self.band) == len(self.gap) > 0:
            raise BadOption("house.jobs needs one entry a job in dials, number_from, band and gap.")


@dataclass(frozen=True)
class Endless:
    dials: AtLeastOne
    number_step: Amount
    band: Amount
    gap: Amount


@dataclass(frozen=True)
class Heats:
    band_loss: tuple[Amount, ...]
    price_percent: tuple[Amount, ...]
    standing_bonus: tuple[Amount, ...]
    score_percent: tuple[Amount, ...]

    def __post_init__(self) -> None:
        if any(len(column) != len(HEATS) for column in astuple(self)):
            raise BadOption(f"Each list in house.heat needs {len(HEATS)} entries, one a Heat.")


class Payout(NamedTuple):
    standing: int
    precision: int
    chain: int

    @property
    def total(self) -> int:
        return self.standing + self.precision + self.chain

    @property
    def in_words(self) -> list[str]:
        return [f"{part} {cut}" for part, cut in self._asdict().items() if cut]


@dataclass(frozen=True)
class Cut:
    standing: Amount
    standing_per_job: Amount
    precision: tuple[Amount, ...]
    chain: tuple[Amount, ...]
    chain_beyond: Amount

    def __post_init__(self) -> None:
        if not self.chain:
            raise BadOption("house.cut.chain needs at least one entry, for a chain of 0.")

    def for_precision(self, distance: int) -> int:
        return self.precision[distance] if distance < len(self.precision) else 0

    def for_chain(self, links: int) -> int:
        beyond = max(0, links - len(self.chain) + 1)
        return self.chain[links - beyond] + beyond * self.chain_beyond


@dataclass(frozen=True)
class Stock:
    crew_offers: Few
    tool_offers: Few
    card_offers: Few
    card_suits: tuple[SuitName, ...]
    card_ranks: Ranks
    card_price: Amount
    burn_price: Amount
    burn_step: Amount
    refund_percent: Annotated[int, Between(0, 100)]
    dismissals: bool = False


class Vault(NamedTuple):
    """One job at one Heat, before crew and tools."""

    dials: int
    numbers: range
    band: int
    gap: int


@dataclass(frozen=True)
class House:
    limits: Limits
    links: Links
    jobs: Jobs
    endless: Endless
    heat: Heats
    cut: Cut
    fence: Stock
    crew: tuple[Member, ...]
    tools: tuple[Tool, ...]
    complications: tuple[Complication, ...]
    loadouts: tuple[Loadout, ...]
    feats: tuple[Feat, ...]

    def __post_init__(self) -> None:
        for entries in ((*self.crew, *self.tools, *self.complications), self.loadouts, self.feats):
            ids = [entry.id for entry in entries]
            if repeated := [each for each in ids if ids.count(each) > 1]:
                raise BadOption(f"The house uses the id {quoted(repeated[0])} twice.")
        if not self.complications:
            raise BadOption("house.complications needs at least one entry.")
        for loadout in self.loadouts:
            self._check(loadout)

    def _check(self, loadout: Loadout) -> None:
        where = f"house.loadouts.{loadout.id}"
        if not 0 < len(set(loadout.crew)) == len(loadout.crew) <= self.limits.rail:
            raise BadOption(f"{where}.crew needs 1 to {self.limits.rail} different members.")
        if len(loadout.deck.items) - len(loadout.deck.tools) < self.limits.min_playing_cards:
            raise BadOption(f"{where}.deck needs {self.limits.min_playing_cards} playing cards.")
        references: dict[str, tuple[tuple[str, ...], tuple[Entry, ...]]] = {
            "crew": (loadout.crew, self.crew),
            "deck.tools": (loadout.deck.tools, self.tools),
            "opened_by": (() if loadout.opened_by is None else (loadout.opened_by,), self.feats),
        }
        for key, (names, entries) in references.items():
            for name in names:
                if name not in (known := by_id(entries)):
                    raise BadOption(
                        f"{where}.{key} names {quoted(name)}. {suggestion(name, known)}"
                    )

    @cached_property
    def members(self) -> dict[str, Member]:
        return by_id(self.crew)

    @cached_property
    def gear(self) -> dict[str, Tool]:
        return by_id(self.tools)

    @cached_property
    def entries(self) -> dict[str, Member | Tool | Complication]:
        """Everything that has an effect."""
        return {**self.members, **self.gear, **by_id(self.complications)}

    @property
    def last_job(self) -> int:
        """The job that wins the run."""
        return len(self.jobs.dials)

    def name(self, item: str) -> str:
        """What people call a card, tool, crew member or complication."""
        return pictured(item) if item in RANK else self.entries[item].name

    def vault(self, job: int, heat: int) -> Vault:
        jobs, beyond = self.jobs, job - self.last_job
        if beyond > 0:
            lowest = jobs.number_from[-1] + self.endless.number_step * beyond * (beyond + 1) // 2
            dials, band, gap = self.endless.dials, self.endless.band, self.endless.gap
        else:
            lowest = jobs.number_from[job - 1]
            dials, band, gap = jobs.dials[job - 1], jobs.band[job - 1], jobs.gap[job - 1]
        return Vault(
            dials=dials,
            numbers=range(lowest, lowest + jobs.number_spread + 1),
            band=max(self.limits.band_floor, band - self.heat.band_loss[heat - 1]),
            gap=max(self.limits.gap_floor, gap),
        )
