"""The Heats and loadouts on offer, with what is locked and how to open it."""

from dataclasses import replace
from typing import NamedTuple

from pipsmith.core.errors import BadOption
from pipsmith.core.game import house_with
from pipsmith.core.settings import read
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules import career
from pipsmith.games.lockwork.rules.catalogue import HEATS, Loadout
from pipsmith.games.lockwork.rules.house import House, Options
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.words import figure, named
from pipsmith.web.pages.set_up import Form


class HeatChoice(NamedTuple):
    number: int
    name: str
    times: str
    handicaps: str
    best: int | None
    locked: str


def heats(house: House, top_heat: int, best: dict[int, int]) -> list[HeatChoice]:
    table = house.heat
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


def records_page(edition: int) -> str:
    return "/lockwork/records" + (f"?edition={edition}" if edition < GAME.edition else "")


class LoadoutChoice:
    def __init__(self, house: House, loadout: Loadout, progress: career.Progress) -> None:
        crew = [named(house, member) for member in loadout.crew]
        feat = progress.missing_feat(house, loadout)
        self.loadout = loadout
        self.crew = [each.entry for each in crew]
        self.skills = " · ".join(f"{each.name}: {each.gist}" for each in crew)
        self.locked = f"Earn {progress.feat_wanted(feat)}. {feat.text}" if feat else ""


class Briefing:
    def __init__(self, form: Form) -> None:
        options = {each.name: each for each in form.options}
        house: House = house_with(GAME, form.edition, form.house.chosen.changes)
        self.in_career = not form.house.rules
        progress = career.Progress.of(form.career_so_far if self.in_career else [], form.edition)
        if not self.in_career:
            every_loadout = frozenset(each.id for each in house.loadouts)
            progress = replace(progress, top_heat=len(HEATS), opened=every_loadout)
        chosen = read(Options, {name: each.value for name, each in options.items()})
        usual = house.loadouts[0].id
        try:
            wanted = Lockwork.start(chosen, house)
        except BadOption:  # The loadout that is remembered is another edition's or house's.
            wanted = Lockwork.start(replace(chosen, loadout=usual), house)
        self.records = records_page(form.edition)
        self.hide_previews = options["hide_previews"]
        self.heats = heats(house, progress.top_heat, progress.best)
        self.loadouts = [LoadoutChoice(house, each, progress) for each in house.loadouts]
        self.heat = min(wanted.heat, progress.top_heat)
        self.loadout = usual if progress.missing_feat(house, wanted.loadout) else wanted.loadout.id
        # Why a shared run's Heat or loadout is not the one chosen.
        shared = form.seed and self.in_career
        self.objection = career.objection(wanted, form.career_so_far) if shared else None
