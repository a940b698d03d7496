"""One visitor's career: best scores, feats with their progress, and the latest runs."""

from datetime import date, tzinfo
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel, Field

from pipsmith.core.editions import edition_tag
from pipsmith.core.errors import PipsmithError
from pipsmith.games.lockwork import GAME, first_state
from pipsmith.games.lockwork.rules.career import Progress
from pipsmith.games.lockwork.rules.catalogue import Feat
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.ending import DAILY_RUN, daily_run, run_tags
from pipsmith.games.lockwork.web.feats import Highs, Nearness, highs_of, nearness
from pipsmith.store.database import Database
from pipsmith.store.matches import Listing, Matches, Status
from pipsmith.tables.table import Table
from pipsmith.web.zones import day_at

LATEST = 50
"""Each of these is replayed, once, to see how near it came to the feats."""


class RunLine(BaseModel):
    page: str
    day: date
    status: Status
    heat: int
    loadout: str | None = Field(description="Its name. Null if the run no longer replays.")
    vaults: int | None
    score: int
    won: bool
    seed_chosen: bool
    hinted: bool
    real_dice: bool
    marks: list[str] = Field(description="All that sets the run apart, in words.")
    daily: date | None = Field(description="The day whose daily run it was.")
    edition: int

    @property
    def tags(self) -> list[str]:
        """The marks, with a daily run's date."""
        return [daily_run(self.daily) if mark == DAILY_RUN else mark for mark in self.marks]

    @property
    def older_edition(self) -> str:
        return edition_tag(GAME, self.edition)

    @property
    def outcome(self) -> str:
        ends = {"live": "In play", "finished": "Lost", "abandoned": "Abandoned"}
        won = "Won, and in play" if self.status == "live" else "Won"
        return won if self.won else ends[self.status]


class FeatLine(BaseModel):
    id: str
    name: str
    text: str
    opens: list[str] = Field(description="The names of the loadouts that it opens.")
    earned: bool = Field(description="In any edition.")
    still_locked: list[str] = Field(description="Those of `opens` that are not open yet.")
    measure: str
    reached: int = Field(description=f"The most in any of the latest {LATEST} runs.")
    needed: int

    @property
    def percent(self) -> int:
        return round(100 * Nearness(self.measure, self.reached, self.needed).share)


class Career(BaseModel):
    """The first six keys are those of `pipsmith career lockwork --json`."""

    runs: int
    wins: int
    top_heat: int
    feats: list[str]
    best: dict[int, int]
    loadouts: list[str]
    best_runs: dict[int, RunLine]
    progress: list[FeatLine]
    latest: list[RunLine] = Field(description="Of every edition.")
    edition: int = Field(description="Whose best scores, feats and loadouts these are.")
    tally: str = Field(description="The runs and wins in words, by edition where that differs.")


class _Replayed(NamedTuple):
    loadout: str
    vaults: int
    daily: date | None
    previews_hidden: bool
    nearness: dict[str, Nearness]


@lru_cache(maxsize=4096)
def _replayed(database: Database, match: int, played_at: float) -> _Replayed | None:
    """`played_at` is here so that a run that has moved on is replayed again."""
    try:
        table = Table(Matches(database), match)
    except PipsmithError:
        return None
    first, run = table.setup.first_state, table.state
    assert isinstance(first, Lockwork)
    assert isinstance(run, Lockwork)
    highs = highs_of(table.timeline, first)
    near = {feat.id: nearness(feat.condition, run, highs) for feat in run.house.feats}
    return _Replayed(run.loadout.name, run.job - 1, table.daily, run.options.hide_previews, near)


def _line(database: Database, listing: Listing, zone: tzinfo | None) -> RunLine:
    assert listing.achievements
    run, room = _replayed(database, listing.id, listing.played_at), f"/rooms/{listing.room}"
    chosen, hinted, real = listing.seed_chosen, listing.hinted, listing.real_dice
    daily = run.daily if run else None
    return RunLine(
        page=room if listing.status == "live" else f"{room}/matches/{listing.id}/review",
        day=day_at(listing.played_at, zone),
        status=listing.status,
        heat=listing.achievements["heat"],
        loadout=run.loadout if run else None,
        vaults=run.vaults if run else None,
        score=listing.achievements["score"],
        won=listing.achievements["won"],
        seed_chosen=chosen,
        hinted=hinted,
        real_dice=real,
        marks=run_tags(
            daily=DAILY_RUN if daily else "",
            chosen=chosen,
            hinted=hinted,
            real=real,
            hidden=run is not None and run.previews_hidden,
        ),
        daily=daily,
        edition=listing.edition,
    )


def _feat(feat: Feat, first: Lockwork, progress: Progress, runs: list[_Replayed]) -> FeatLine:
    nothing = nearness(feat.condition, first, Highs())
    tries = (run.nearness.get(feat.id, nothing) for run in runs)
    nearest = max(tries, key=lambda each: (each.only_to_win, each.share), default=nothing)
    return FeatLine(
        id=feat.id,
        name=feat.name,
        text=feat.text,
        opens=[each.name for each in first.house.loadouts if each.opened_by == feat.id],
        earned=feat.id in progress.feats,
        still_locked=progress.still_locked(first.house, feat),
        **nearest._asdict(),
    )


def career_of(
    database: Database, profile: int | None, zone: tzinfo | None = None, edition: int = 1
) -> Career:
    """Someone who has yet to visit has an empty one."""
    first, matches = first_state({}, edition), Matches(database, profile or 0)
    listings = matches.career("lockwork")
    house, achieved = first.house, [(each, each.achieved) for each in listings if each.achieved]
    progress = Progress.of(matches.career_so_far("lockwork"), edition)
    # Of runs with the same score, the latest is listed first, so it is entered last.
    scoring = {
        (it["heat"], it["score"]): each
        for each, it in reversed(achieved)
        if each.edition == edition
    }
    latest = [each for each, _ in achieved[:LATEST]]
    runs = [run for each in latest if (run := _replayed(database, each.id, each.played_at))]
    return Career(
        **progress.report(house),
        best_runs={
            heat: _line(database, scoring[heat, it], zone)
            for heat, it in progress.best.items()
            if (heat, it) in scoring  # A best score outlasts its run's removal.
        },
        progress=[_feat(feat, first, progress, runs) for feat in house.feats],
        latest=[_line(database, each, zone) for each in latest],
        edition=edition,
        tally=progress.tally,
    )
