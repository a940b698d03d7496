"""The Heats and loadouts on offer, with what is locked and how to open it."""

from functools import cache
from typing import NamedTuple

from pipsmith.core.state import Json
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules import career
from pipsmith.games.lockwork.rules.catalogue import Loadout, Member, by_id
from pipsmith.games.lockwork.rules.house import HEATS, House
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.words import figure, named
from pipsmith.web.pages.set_up import Form


class Heat(NamedTuple):
    number: int
    name: str
    times: str
    terms: str
    best: int | None
    locked: str


class Outfit(NamedTuple):
    loadout: Loadout
    crew: list[Member]
    skills: str
    locked: str


class Briefing(NamedTuple):
    heats: list[Heat]
    loadouts: list[Outfit]
    heat: int
    loadout: str
    objection: str | None
    """Why a shared run's Heat or loadout is not the one chosen."""


def first_state(options: Json) -> Lockwork:
    state = GAME.set_up(options).first_state
    assert isinstance(state, Lockwork)
    return state


@cache
def usual_house() -> House:
    return first_state({}).house


def heats(progress: career.Progress) -> list[Heat]:
    table = usual_house().heat
    return [
        Heat(
            heat,
            name,
            f"×{score / 100:g}",
            f"{f'Band {figure(-loss)}' if loss else 'Full band'}, prices ×{price / 100:g}",
            progress.best.get(heat),
            f"Win Heat\N{NO-BREAK SPACE}{HEATS[heat - 2]}" if heat > progress.top_heat else "",
        )
        for heat, (name, score, loss, price) in enumerate(
            zip(HEATS, table.score_percent, table.band_loss, table.price_percent, strict=True), 1
        )
    ]


def _outfit(house: House, loadout: Loadout, progress: career.Progress) -> Outfit:
    crew = [named(house, member) for member in loadout.crew]
    feat = None if progress.has(loadout) else by_id(house.feats)[str(loadout.opened_by)]
    return Outfit(
        loadout,
        [house.members[member] for member in loadout.crew],
        " · ".join(f"{each.name}: {each.gist}" for each in crew),
        f"Earn {feat.name}. {feat.text}" if feat else "",
    )


def briefing(form: Form) -> Briefing:
    house, progress = usual_house(), career.Progress.of(form.career_so_far)
    wanted = first_state({option.name: option.value for option in form.options})
    loadout = wanted.loadout if progress.has(wanted.loadout) else first_state({}).loadout
    return Briefing(
        heats(progress),
        [_outfit(house, each, progress) for each in house.loadouts],
        min(wanted.heat, progress.top_heat),
        loadout.id,
        career.objection(wanted, form.career_so_far) if form.seed else None,
    )
