"""A run's summary."""

from collections import Counter, defaultdict
from typing import NamedTuple
from urllib.parse import urlencode

from pipsmith.core.text import counted, listed
from pipsmith.games.lockwork.rules import career, events
from pipsmith.games.lockwork.rules.catalogue import Member, by_id
from pipsmith.games.lockwork.rules.house import HEATS
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.dial import fitted, notched
from pipsmith.web.scene import Scene


class Job(NamedTuple):
    number: int
    complication: str
    dials: str
    chain: int
    """The longest that was called."""
    falls: int
    cut: int


class Ending(NamedTuple):
    verdict: str
    terms: str
    size: int
    notches: int
    opened: str
    vaults: str
    crew: list[tuple[Member, str]]
    jobs: list[Job]
    unreached: range
    sum: str
    honours: list[tuple[str, str]]
    marks: list[str]
    share: str


def marks_of(*, daily: bool, chosen: bool, hinted: bool, real: bool) -> list[str]:
    """What sets a run apart in the records."""
    marks = {
        "Daily run" if daily else "Chosen seed": chosen and not real,
        "With hints": hinted,
        "Real cards": real,
    }
    return [mark for mark, applies in marks.items() if applies]


def verdict(scene: Scene[Lockwork]) -> str:
    if scene.state.won:
        return "The run is won"
    return "The run is abandoned" if scene.status == "abandoned" else "The crew is gone"


def ending(scene: Scene[Lockwork]) -> Ending:
    state, house, table = scene.state, scene.state.house, scene.table
    opened, heat = state.job - 1, f"Heat {HEATS[state.heat - 1]}"
    fallen = [(house.members[who], f"Fell, job {job}") for who, job, _ in state.falls]
    times = house.heat.score_percent[state.heat - 1] / 100
    jobs, marks, share = _jobs(scene), [], ""
    if table:
        real = table.real_dice
        marks = marks_of(
            daily=table.daily, chosen=table.seed_chosen, hinted=table.hinted, real=real
        )
        marks += [] if table.in_career else ["Not in the records"]
    if table and table.seed and not scene.setup.house_changes:
        terms = {"seed": table.seed, "heat": state.heat, "loadout": state.loadout.id}
        share = f"/new/lockwork?{urlencode(terms)}"
    notches, dashes = notched(opened, max(opened, house.last_job))
    return Ending(
        verdict=verdict(scene),
        terms=f"{state.loadout.name}, at {heat}",
        size=fitted(str(state.score), 140, 270),
        notches=notches,
        opened=dashes,
        vaults=f"{counted(opened, 'vault')} opened",
        crew=[*((house.members[who], "") for who in state.crew), *fallen],
        jobs=jobs,
        unreached=range(len(jobs) + 1, house.last_job + 1),
        sum=f"{state.earned} Cut earned, ×{times:g} at {heat}",
        honours=_honours(state, in_career=bool(table and table.in_career)),
        marks=marks,
        share=share,
    )


def _jobs(scene: Scene[Lockwork]) -> list[Job]:
    state, every = scene.state, scene.timeline.every
    troubles = {each.job: each.complication.name for each in every(events.Complicated)}
    falls = Counter(job for _, job, _ in state.falls)
    dials = {each.job: each.dials for each in every(events.DialReached)}
    calls: defaultdict[int, list[events.Called]] = defaultdict(list)
    # Every dial that is reached is called once, but for the last.
    for reached, call in zip(every(events.DialReached), every(events.Called), strict=False):
        calls[reached.job].append(call)
    return [
        Job(
            job,
            troubles.get(job, "–"),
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
