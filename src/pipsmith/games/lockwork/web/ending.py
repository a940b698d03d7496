"""A run's summary."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from pipsmith.core.text import counted, dated, listed
from pipsmith.games.lockwork.rules import career, events
from pipsmith.games.lockwork.rules.catalogue import HEATS, by_id
from pipsmith.games.lockwork.rules.daily_result import LEGEND, daily_result
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import fitted, notched
from pipsmith.web.scene import Scene

DAILY_RUN = "Daily run"


class Job(NamedTuple):
    number: int
    complication: str
    dials: str
    chain: int
    """The longest that was called."""
    falls: int
    cut: int


def daily_run(day: date | None) -> str:
    return f"{DAILY_RUN} of {dated(day)}" if day else ""


def run_tags(*, daily: str, chosen: bool, hinted: bool, real: bool, hidden: bool) -> list[str]:
    """What sets a run apart in the records."""
    tags = {
        daily or "Chosen seed": chosen and not real,
        "With hints": hinted,
        "Previews hidden": hidden,
        "Real cards": real,
    }
    return [tag for tag, applies in tags.items() if applies]


class Ending:
    def __init__(self, scene: Scene[Lockwork]) -> None:
        state, house, table = scene.state, scene.state.house, scene.table
        opened, times = state.job - 1, house.heat.score_percent[state.heat - 1] / 100
        lost = "The run is abandoned" if scene.status == "abandoned" else "The crew is gone"
        self.verdict = "The run is won" if state.won else lost
        self.loadout_and_heat = f"{state.loadout.name}, at Heat {state.heat_name}"
        self.edition = edition = scene.setup.edition
        self.size = fitted(str(state.score), 140, 270)
        self.notches, self.opened = notched(opened, max(opened, house.last_job))
        self.vaults = f"{counted(opened, 'vault')} opened"
        self.crew = [(house.members[who], "") for who in state.crew]
        self.crew += [(house.members[who], f"Fell, job {job}") for who, job, _ in state.falls]
        self.crew += [(house.members[who], "Let go") for who in state.dismissed]
        self.jobs = _jobs(scene)
        self.unreached = range(len(self.jobs) + 1, house.last_job + 1)
        self.sum = f"{state.earned} Cut earned, ×{times:g} at Heat {state.heat_name}"
        self.honours = _honours(state, in_career=table is not None and table.in_career)
        hidden = state.options.hide_previews
        self.tags = run_tags(daily="", chosen=False, hinted=False, real=False, hidden=hidden)
        self.share, self.result, self.legend = "", "", LEGEND
        if table is None:
            return
        daily, chosen, real = daily_run(table.daily), table.seed_chosen, table.real_dice
        self.tags = run_tags(
            daily=daily, chosen=chosen, hinted=table.hinted, real=real, hidden=hidden
        )
        self.tags += [] if table.in_career else ["Not in the records"]
        if table.daily and not real:
            self.result = daily_result(
                scene.setup, state, table.daily, hinted=table.hinted, try_number=table.try_number
            )
        if table.seed and not scene.setup.house_changes:
            query = {"seed": table.seed, "heat": state.heat, "loadout": state.loadout.id}
            self.share = f"/new/lockwork?{urlencode(query | {'edition': edition})}"


def _jobs(scene: Scene[Lockwork]) -> list[Job]:
    state, every = scene.state, scene.timeline.every
    complications = {each.job: each.complication.name for each in every(events.Complicated)}
    falls = Counter(job for _, job, _ in state.falls)
    dials = {each.job: each.dials for each in every(events.DialReached)}
    calls: defaultdict[int, list[events.Called]] = defaultdict(list)
    # Every dial that is reached is called once, but for the last.
    for reached, call in zip(every(events.DialReached), every(events.Called), strict=False):
        calls[reached.job].append(call)
    return [
        Job(
            job,
            complications.get(job, "–"),
            f"{len(calls[job])}/{count}",
            max((call.chain for call in calls[job]), default=0),
            falls[job],
            sum(call.payout.total for call in calls[job]),
        )
        for job, count in dials.items()
    ]


def _honours(state: Lockwork, *, in_career: bool) -> list[tuple[str, str]]:
    honours = []
    top = career.Progress.of([career.achievements(state)]).top_heat
    if in_career and top > state.heat:
        honours.append((f"Heat {HEATS[top - 1]}", "is open to you."))
    for feat in map(by_id(state.house.feats).__getitem__, state.feats):
        opens = [each.name for each in state.house.loadouts if each.opened_by == feat.id]
        more = f" It opens {listed(opens)}." if opens and in_career else ""
        honours.append((feat.name, feat.text + more))
    return honours
