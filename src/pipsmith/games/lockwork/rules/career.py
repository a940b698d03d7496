"""What Lockwork keeps between runs: unlocks, feats and best scores."""

from dataclasses import dataclass
from functools import cache
from typing import Self

from pipsmith.core.registry import find
from pipsmith.core.state import Json
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules.catalogue import HEATS, Feat, Loadout
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.state import Lockwork


@dataclass(frozen=True)
class Progress:
    """A player's runs, summed up. Only the best scores are of one edition."""

    runs: int
    wins: int
    top_heat: int
    """The highest Heat that is open."""
    feats: frozenset[str]
    best: dict[int, int]
    """The best score at each Heat that has been played."""
    opened: frozenset[str]
    """The loadouts that runs have opened, each by its own edition's feats."""
    runs_in_edition: int

    @classmethod
    def of(cls, career_so_far: list[Json], edition: int = 1) -> Self:
        won = [run["heat"] for run in career_so_far if run["won"]]
        scored = [run for run in career_so_far if _edition(run) == edition]
        heats = sorted({run["heat"] for run in scored})
        return cls(
            runs=len(career_so_far),
            wins=len(won),
            top_heat=min(max(won, default=0) + 1, len(HEATS)),
            feats=frozenset(feat for run in career_so_far for feat in run["feats"]),
            best={h: max(run["score"] for run in scored if run["heat"] == h) for h in heats},
            opened=frozenset(
                loadout.id
                for run in career_so_far
                for loadout in _loadouts(_edition(run))
                if loadout.opened_by in run["feats"]
            ),
            runs_in_edition=len(scored),
        )

    @property
    def tally(self) -> str:
        """It heads one edition's best scores, so it says if it counts another's runs."""
        in_all = f"{counted(self.runs, 'run')}, {self.wins} won"
        if self.runs_in_edition == self.runs:
            return in_all
        return f"{counted(self.runs_in_edition, 'run')} in this edition. In all: {in_all}"

    def still_locked(self, house: House, feat: Feat) -> list[str]:
        """The names of the loadouts that wait for this feat to be earned in this house."""
        return [each.name for each in house.loadouts if self.missing_feat(house, each) == feat]

    def missing_feat(self, house: House, loadout: Loadout) -> Feat | None:
        """The feat that would open this loadout, if it is locked."""
        if loadout.id in self.opened:
            return None
        return next((feat for feat in house.feats if feat.id == loadout.opened_by), None)

    def feat_wanted(self, feat: Feat) -> str:
        """The name of a missing feat, which may have been earned where it opens nothing."""
        return f"{feat.name} in this edition" if feat.id in self.feats else feat.name

    def report(self, house: House) -> Json:
        return {
            "runs": self.runs,
            "wins": self.wins,
            "top_heat": self.top_heat,
            "feats": sorted(feat.id for feat in house.feats if feat.id in self.feats),
            "best": self.best,
            "loadouts": [each.id for each in house.loadouts if not self.missing_feat(house, each)],
        }


def _edition(run: Json) -> int:
    return int(run.get("edition", 1))


@cache
def _loadouts(edition: int) -> tuple[Loadout, ...]:
    """A run of an edition that this release lacks opens none."""
    game = find("lockwork")
    if edition not in game.editions:
        return ()
    first = game.set_up({}, edition).first_state
    assert isinstance(first, Lockwork)
    return first.house.loadouts


def achievements(state: Lockwork) -> Json:
    run = {"heat": state.heat, "score": state.score, "won": state.won, "feats": list(state.feats)}
    return run | ({"hide_previews": True} if state.options.hide_previews else {})


def personal_options(career_so_far: list[Json]) -> Json:
    """As in the latest run."""
    return {"hide_previews": any(run.get("hide_previews") for run in career_so_far[-1:])}


def objection(state: Lockwork, career_so_far: list[Json]) -> str | None:
    progress, loadout = Progress.of(career_so_far), state.loadout
    if state.heat > progress.top_heat:
        return (
            f"Heat {state.heat_name} opens with a win at Heat {HEATS[state.heat - 2]}. "
            f"You can play up to Heat {HEATS[progress.top_heat - 1]}."
        )
    if feat := progress.missing_feat(state.house, loadout):
        return f"{loadout.name} opens with the feat {progress.feat_wanted(feat)}: {feat.text}"
    return None
