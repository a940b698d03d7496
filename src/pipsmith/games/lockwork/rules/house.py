"""Lockwork's options and tables. `edition-2.toml` explains each number."""

from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Annotated, NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.keys import about
from pipsmith.core.settings import Amount, Between, Positive
from pipsmith.core.text import quoted, suggestion
from pipsmith.games.lockwork.rules.cards import RANK, SuitName, pictured
from pipsmith.games.lockwork.rules.catalogue import (
    HEATS,
    Complication,
    Entry,
    Feat,
    Loadout,
    Member,
    Ranks,
    Tool,
    by_id,
    slug,
)
from pipsmith.games.lockwork.rules.effects import CALL_KEYS, CARD_KEYS, Times
from pipsmith.games.lockwork.rules.texts import Context, with_true_text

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
    hand: Annotated[int, Between(1, 10)] = field(
        metadata=about(
            "Cards in hand", "How many cards you hold, before crew, tools and the complication."
        )
    )
    rail: AtLeastOne = field(
        metadata=about("Places on the rail", "The most crew that you can have at once.")
    )
    tools_in_deck: Amount = field(
        metadata=about(
            "Most tools in the deck", "The Fence sells no tool to a deck that holds this many."
        )
    )
    band_floor: Amount = field(
        metadata=about("Narrowest band", "Nothing narrows the band to less than this on each side.")
    )
    gap_floor: Positive = field(
        metadata=about("Smallest gap", "The alarm line never starts nearer to the band than this.")
    )
    par_floor: Amount = field(
        metadata=about(
            "Shortest par",
            "Par is a tenth of the number, but at least this, before crew and tools.",
        )
    )
    min_playing_cards: Positive = field(
        metadata=about(
            "Fewest playing cards",
            "Burning must leave at least this many playing cards in the deck.",
        )
    )


@dataclass(frozen=True)
class Links:
    twin: Times = field(
        metadata=about(
            "Twin multiplier", "A card of the same rank as the last one counts this many times."
        )
    )
    smooth: Times = field(
        metadata=about(
            "Smooth multiplier", "A card of the same suit as the last one counts this many times."
        )
    )


@dataclass(frozen=True)
class Jobs:
    dials: tuple[AtLeastOne, ...] = field(
        metadata=about("Dials", "How many dials each job's vault has.", each="job")
    )
    number_from: tuple[Positive, ...] = field(
        metadata=about(
            "Lowest number", "The lowest number that a dial of each job can have.", each="job"
        )
    )
    number_spread: Annotated[int, Between(0, 100)] = field(
        metadata=about(
            "Spread of the numbers",
            "A dial's number is drawn from its job's lowest up to this many more.",
        )
    )
    band: tuple[Amount, ...] = field(
        metadata=about(
            "Band", "How far the band reaches on each side of the number, at Heat I.", each="job"
        )
    )
    gap: tuple[Amount, ...] = field(
        metadata=about("Gap", "How far above the band the alarm line starts.", each="job")
    )

    def __post_init__(self) -> None:
        if not len(self.dials) == len(self.number_from) == len(self.band) == len(self.gap) > 0:
            raise BadOption("house.jobs needs one entry a job in dials, number_from, band and gap.")


@dataclass(frozen=True)
class Endless:
    dials: AtLeastOne = field(
        metadata=about("Dials", "How many dials each vault has once the run is won.")
    )
    number_step: Amount = field(
        metadata=about(
            "Rise in the numbers",
            "The numbers rise by this for the first extra job, twice this for the next, and so on.",
        )
    )
    band: Amount = field(
        metadata=about("Band", "How far the band reaches on each side of the number, at Heat I.")
    )
    gap: Amount = field(metadata=about("Gap", "How far above the band the alarm line starts."))


@dataclass(frozen=True)
class Heats:
    band_loss: tuple[Amount, ...] = field(
        metadata=about("Band lost", "How much narrower the band is on each side.", each="Heat")
    )
    price_percent: tuple[Amount, ...] = field(
        metadata=about(
            "Prices in percent",
            "What everything at the Fence costs, as a percentage of its listed price.",
            each="Heat",
        )
    )
    standing_bonus: tuple[Amount, ...] = field(
        metadata=about("Extra standing Cut", "How much more every dial pays.", each="Heat")
    )
    score_percent: tuple[Amount, ...] = field(
        metadata=about(
            "Score in percent",
            "The score, as a percentage of all the Cut earned from dials.",
            each="Heat",
        )
    )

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
    standing: Amount = field(
        metadata=about(
            "Standing part", "What every called dial pays, before precision and the chain."
        )
    )
    standing_per_job: Amount = field(
        metadata=about(
            "Standing part per job",
            "A dial also pays this much for each job reached: once on job 1, twice on job 2.",
        )
    )
    precision: tuple[Amount, ...] = field(
        metadata=about(
            "Precision pay",
            "What a call pays on the number, then 1 away, 2 away and so on; further off, nothing.",
            each="distance",
        )
    )
    chain: tuple[Amount, ...] = field(
        metadata=about(
            "Chain pay",
            "What a call pays on a chain of 0, then of 1, of 2 and so on.",
            each="length",
        )
    )
    chain_beyond: Amount = field(
        metadata=about(
            "Pay for each further link",
            "What each link adds to a chain that is longer than those listed.",
        )
    )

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
    crew_offers: Few = field(
        metadata=about("Crew on offer", "How many different recruits each visit offers.")
    )
    tool_offers: Few = field(
        metadata=about("Tools on offer", "How many different tools each visit offers.")
    )
    card_offers: Few = field(
        metadata=about("Cards on offer", "How many different playing cards each visit offers.")
    )
    card_suits: tuple[SuitName, ...] = field(
        metadata=about("Suits sold", "The suits of the playing cards that can be on offer.")
    )
    card_ranks: Ranks = field(
        metadata=about(
            "Ranks sold",
            "The ranks of the playing cards that can be on offer, from Ace 1 to King 13.",
        )
    )
    card_price: Amount = field(
        metadata=about("Price of a card", "What a playing card costs at Heat I.")
    )
    burn_price: Amount = field(
        metadata=about("Price of a burn", "What the first burn of a visit costs at Heat I.")
    )
    burn_step: Amount = field(
        metadata=about(
            "Rise for each burn", "How much dearer each further burn of the same visit is."
        )
    )
    refund_percent: Annotated[int, Between(0, 100)] = field(
        metadata=about(
            "Refund in percent",
            "How much of the price paid comes back when a recruit takes the fall.",
        )
    )
    dismissals: bool = field(
        default=False,
        metadata=about(
            "Letting crew go",
            "Whether a full rail may let a member go, to make room for a recruit.",
        ),
    )


class Vault(NamedTuple):
    """One job at one Heat, before crew and tools."""

    dials: int
    numbers: range
    band: int
    gap: int


@dataclass(frozen=True)
class House:
    limits: Limits = field(
        metadata=about(
            "Limits",
            "The sizes of the hand, the rail and the deck, and the floors of band, gap and par.",
        )
    )
    links: Links = field(metadata=about("Links", "The two links that every run has."))
    jobs: Jobs = field(
        metadata=about("Jobs", "The vaults of a run, in order; opening the last one wins.")
    )
    endless: Endless = field(
        metadata=about("Jobs after the win", "The vaults for a player who stays out for score.")
    )
    heat: Heats = field(metadata=about("Heat", "What changes at each Heat, from I to V."))
    cut: Cut = field(
        metadata=about(
            "Cut",
            "What a called dial pays: a standing part, and parts for precision and the chain.",
        )
    )
    fence: Stock = field(
        metadata=about("The Fence", "What is on offer between jobs, and what cards and burns cost.")
    )
    crew: tuple[Member, ...] = field(
        metadata=about(
            "Crew",
            "Everyone who can start on the rail or be recruited at the Fence.",
            each="crew member",
        )
    )
    tools: tuple[Tool, ...] = field(
        metadata=about("Tools", "The tools that can be bought for the deck.", each="tool")
    )
    complications: tuple[Complication, ...] = field(
        metadata=about(
            "Complications",
            "Every job after the first draws one of these, for all of its dials.",
            each="complication",
        )
    )
    loadouts: tuple[Loadout, ...] = field(
        metadata=about("Loadouts", "The crews and decks that a run can start with.", each="loadout")
    )
    feats: tuple[Feat, ...] = field(
        metadata=about("Feats", "What a run can achieve besides its score.", each="feat")
    )

    def __post_init__(self) -> None:
        for entries in ((*self.crew, *self.tools, *self.complications), self.loadouts, self.feats):
            ids = [entry.id for entry in entries]
            if repeated := [entry for entry in entries if ids.count(entry.id) > 1]:
                last = repeated[-1]
                raise BadOption(f"The house uses the id {quoted(last.id)} twice: see {last.key}.")
        if not self.complications:
            raise BadOption("house.complications needs at least one entry.")
        if not self.loadouts:
            raise BadOption("house.loadouts needs at least one entry.")
        for loadout in self.loadouts:
            self._check(loadout)
        # The cached tables of entries must wait for the texts.
        with_effects: dict[str, Member | Tool | Complication] = by_id(
            (*self.crew, *self.tools, *self.complications)
        )
        for entry in with_effects.values():
            _check_condition(entry)
        context = Context(with_effects, self.last_job)
        for kind in (Member, Tool, Complication, Loadout, Feat):
            told = (with_true_text(each, context) for each in getattr(self, kind.table))
            object.__setattr__(self, kind.table, tuple(told))

    def _check(self, loadout: Loadout) -> None:
        where = loadout.key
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

    @cached_property
    def ids_by_slug(self) -> dict[str, str]:
        """Each entry's id, by its name or its id as typed. An id comes before another's name."""
        names = {slug(entry.name): entry.id for entry in reversed(self.entries.values())}
        return names | {each: each for each in self.entries}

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


def _check_condition(entry: Member | Tool | Complication) -> None:
    for key in entry.effect.keys_in_use if entry.effect.when else ():
        if key not in (*CARD_KEYS, *CALL_KEYS):
            raise BadOption(
                f"{entry.key}.effect.{key} holds for the whole crack, so the effect cannot have a "
                "condition (`when`)."
            )
