"""What Lockwork keeps between runs: unlocks, feats and best scores."""

from dataclasses import asdict, dataclass
from typing import Self

from pipsmith.core.state import Json
from pipsmith.games.lockwork.rules.catalogue import Feat, Loadout
from pipsmith.games.lockwork.rules.house import HEATS, House
from pipsmith.games.lockwork.rules.state import Lockwork


@dataclass(frozen=True)
class Progress:
    """A player's runs, summed up."""

    runs: int
    wins: int
    top_heat: int
    """The highest Heat that is open."""
    feats: frozenset[str]
    best: dict[int, int]
    """The best score at each Heat that has been played."""

    @classmethod
    def of(cls, career_so_far: list[Json]) -> Self:
        won = [run["heat"] for run in career_so_far if run["won"]]
        heats = sorted({run["heat"] for run in career_so_far})
        return cls(
            runs=len(career_so_far),
            wins=len(won),
            top_heat=min(max(won, default=0) + 1, len(HEATS)),
            feats=frozenset(feat for run in career_so_far for feat in run["feats"]),
            best={h: max(run["score"] for run in career_so_far if run["heat"] == h) for h in heats},
        )

    def missing_feat(self, house: House, loadout: Loadout) -> Feat | None:
        """The feat that would open this loadout, if it is locked."""
        unearned = (feat for feat in house.feats if feat.id not in self.feats)
        return next((feat for feat in unearned if feat.id == loadout.opened_by), None)

    def report(self, house: House) -> Json:
        loadouts = [each.id for each in house.loadouts if not self.missing_feat(house, each)]
        return asdict(self) | {"feats": sorted(self.feats), "loadouts": loadouts}


def achievements(state: Lockwork) -> Json:
    return {"heat": state.heat, "score": state.score, "won": state.won, "feats": list(state.feats)}


def objection(state: Lockwork, career_so_far: list[Json]) -> str | None:
    progress, loadout = Progress.of(career_so_far), state.loadout
    if state.heat > progress.top_heat:
        return (
            f"Heat {state.heat_name} opens with a win at Heat {HEATS[state.heat - 2]}. "
            f"You can play up to Heat {HEATS[progress.top_heat - 1]}."
        )
    if feat := progress.missing_feat(state.house, loadout):
        return f"{loadout.name} opens with the feat {feat.name}: {feat.text}"
    return None
