"""The Heats and loadouts on offer, with what is locked and how to open it."""

from typing import NamedTuple

from pipsmith.games.lockwork import first_state
from pipsmith.games.lockwork.rules import career
from pipsmith.games.lockwork.rules.catalogue import Loadout
from pipsmith.games.lockwork.rules.house import HEATS, House
from pipsmith.games.lockwork.web.words import figure, named
from pipsmith.web.pages.set_up import Form


class HeatChoice(NamedTuple):
    number: int
    name: str
    times: str
    handicaps: str
    best: int | None
    locked: str


def heats(top_heat: int, best: dict[int, int]) -> list[HeatChoice]:
    table = first_state({}).house.heat
    columns = zip(HEATS, table.score_percent, table.band_loss, table.price_percent, strict=True)
    return [
        HeatChoice(
            heat,
            name,
            f"×{score / 100:g}",
            f"{f'Band {figure(-loss)}' if loss else 'Full band'}, prices ×{price / 100:g}",
            best.get(heat),
            f"Win Heat\N{NO-BREAK SPACE}{HEATS[heat - 2]}" if heat > top_heat else "",
        )
        for heat, (name, score, loss, price) in enumerate(columns, 1)
    ]


class LoadoutChoice:
    def __init__(self, house: House, loadout: Loadout, progress: career.Progress) -> None:
        crew = [named(house, member) for member in loadout.crew]
        feat = progress.missing_feat(house, loadout)
        self.loadout = loadout
        self.crew = [each.entry for each in crew]
        self.skills = " · ".join(f"{each.name}: {each.gist}" for each in crew)
        self.locked = f"Earn {feat.name}. {feat.text}" if feat else ""


class Briefing:
    def __init__(self, form: Form) -> None:
        usual, progress = first_state({}), career.Progress.of(form.career_so_far)
        house, wanted = usual.house, first_state({it.name: it.value for it in form.options})
        self.heats = heats(progress.top_heat, progress.best)
        self.loadouts = [LoadoutChoice(house, each, progress) for each in house.loadouts]
        self.heat = min(wanted.heat, progress.top_heat)
        locked = progress.missing_feat(house, wanted.loadout)
        self.loadout = usual.loadout.id if locked else wanted.loadout.id
        # Why a shared run's Heat or loadout is not the one chosen.
        self.objection = career.objection(wanted, form.career_so_far) if form.seed else None
