"""Lockwork's figures for the lab. A turn is a card or a tool leaving the hand."""

from collections.abc import Iterator
from typing import Literal

from pipsmith.core.move import Move
from pipsmith.core.statistics import Counts, Figure, Ratio, Section
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.crack import Crack, move_for
from pipsmith.games.lockwork.rules.state import Lockwork

PACE = 3.0

MEANINGS = {
    "turns": "The cards and tools played in a run.",
    "comebacks": "The share of runs won, among those that came down to one of the crew.",
    "vaults": "The vaults opened in a run.",
    "falls": "The cracks that fail in a run.",
    "first_fence": "The share of first visits to the Fence with enough Cut to buy or burn.",
    "first_wares": "The share of first visits to the Fence with enough Cut to buy.",
    "spent": "The share of its earnings that a winning run has spent.",
    "in_reach": "The share of turns in which a card in hand would reach the band or the alarm.",
    "job.*.survived": "The share of all runs that open this job's vault.",
    "cause.*": "The share of all falls that happen this way.",
    "*.effect": "How many points it adds to a crack's chance of a fall. Below zero, it helps.",
    "feat.*": "The share of runs that earn it.",
}

_RUN = Section("The run")
_JOBS = Section("Survival by job")
_CAUSES = Section("Causes of falls")
_COMPLICATIONS = Section(
    "Complications",
    "The effect is the change in a crack's chance of a fall, against the other complications on "
    "the same job.",
)
_ITEMS = Section(
    "Crew and tools",
    "The effect is the change in a crack's chance of a fall, against cracks of the same job "
    "without the item. It is an association: whoever can afford one is already doing well.",
)
_FEATS = Section("Feats")

_FALLS = {
    "alarm": "The dial reached the alarm line",
    "nowhere_safe": "The alarm line fell through the band",
    "empty_hand": "The hand ran out",
}


def outcomes(start: Lockwork) -> tuple[Literal["wins", "scores"], ...]:
    return ("wins", "scores")


def trial_bot(start: Lockwork) -> str:
    """`best` takes seconds a run, and `casual` buys no tools and takes a price for a worth."""
    return "steady"


def leader(state: Lockwork) -> None:
    return None


def figures(start: Lockwork) -> list[Figure]:
    return [
        _RUN.mean("vaults", "Vaults opened", Ratio("vaults"), headline=True),
        _RUN.mean("falls", "Falls", Ratio("falls"), headline=True),
        _RUN.rate("fall_rate", "Cracks that end in a fall", Ratio("falls", "cracks")),
        _RUN.mean("recruits", "Crew recruited", Ratio("recruits")),
        _RUN.mean("tools", "Tools bought", Ratio("tools")),
        _RUN.mean("cards", "Cards bought", Ratio("cards")),
        _RUN.mean("burns", "Burns", Ratio("burns")),
        _RUN.rate("first_fence", "First Fence is affordable", Ratio("affordable", "cleared.1")),
        _RUN.rate("first_wares", "It affords more than a burn", Ratio("can_buy", "cleared.1")),
        _RUN.rate("spent", "Cut that a won run has spent", Ratio("spent_to_win", "earned_to_win")),
        _RUN.rate("in_reach", "Turns with the band or alarm in reach", Ratio("in_reach", "turns")),
        _RUN.mean("chain", "Chain at a call", Ratio("chain", "calls")),
        _RUN.rate("comebacks", "Comebacks from the last life", Ratio("came_back", "last_life")),
        *_by_job(start),
        *(
            _CAUSES.rate(f"cause.{cause}", title, Ratio(f"cause.{cause}", "falls"))
            for cause, title in _FALLS.items()
        ),
        *_by_complication(start),
        *_by_item(start),
        *(
            _FEATS.rate(f"feat.{feat.id}", feat.name, Ratio(f"feat.{feat.id}"))
            for feat in start.house.feats
        ),
    ]


def _jobs(start: Lockwork) -> range:
    return range(1, start.house.last_job + 1)


def _by_job(start: Lockwork) -> Iterator[Figure]:
    for job in _jobs(start):
        reached = f"cleared.{job - 1}" if job > 1 else "games"
        for key, column, ratio in (
            ("survived", "Runs that get past it", Ratio(f"cleared.{job}")),
            ("cleared", "Of those that reach it", Ratio(f"cleared.{job}", reached)),
            ("fall_rate", "Falls a crack", Ratio(f"falls.{job}", f"cracks.{job}")),
        ):
            yield Figure(f"job.{job}.{key}", "rate", [ratio], _JOBS, f"Job {job}", column)


def _by_complication(start: Lockwork) -> Iterator[Figure]:
    for each in start.house.complications:
        key, falls = f"complication.{each.id}", f"falls.with.{each.id}"
        share, rate = Ratio(falls, "falls"), Ratio(falls, f"cracks.with.{each.id}")
        place = _COMPLICATIONS, each.name
        yield Figure(f"{key}.share", "rate", [share], *place, "Share of all falls")
        yield Figure(f"{key}.fall_rate", "rate", [rate], *place, "Falls a crack")
        yield Figure(f"{key}.effect", "effect", _job_by_job(start, each.id), *place, "Effect")


def _by_item(start: Lockwork) -> Iterator[Figure]:
    for each in (*start.house.crew, *start.house.tools):
        key, place = f"item.{each.id}", (_ITEMS, each.name)
        bought = Ratio(f"bought.{each.id}", f"offered.{each.id}")
        yield Figure(f"{key}.bought", "rate", [bought], *place, "Bought when offered")
        yield Figure(f"{key}.effect", "effect", _job_by_job(start, each.id), *place, "Effect")


def _job_by_job(start: Lockwork, entry: str) -> list[Ratio]:
    """Later jobs are harder and better equipped, so only cracks of one job are compared."""
    return [
        Ratio(f"falls.{side}.{entry}.{job}", f"cracks.{side}.{entry}.{job}")
        for job in _jobs(start)
        for side in ("with", "without")
    ]


def count(before: Lockwork, move: Move, after: Lockwork, counts: Counts) -> None:
    if move.verb in ("play", "use", "slip"):
        counts.update(turns=1, in_reach=before.crack is not None and _in_reach(before.crack))
    fence_opens = after.phase == "fence" and before.phase != "fence"
    if fence_opens and after.job == 2:
        verbs = {each.verb for each in after.legal_moves()}
        counts["affordable"], counts["can_buy"] = bool(verbs & {"buy", "burn"}), "buy" in verbs
    for event in after.events:
        match event:
            case events.Called(_, _, chain):
                counts.update(calls=1, chain=chain)
                _crack_ended(before, counts, "cracks")
            case events.CrackFailed(tripped, nowhere_safe):
                _crack_ended(before, counts, "cracks", "falls")
                cause = "nowhere_safe" if nowhere_safe else "alarm" if tripped else "empty_hand"
                counts[f"cause.{cause}"] += 1
            case events.Fell() if len(after.rail) == 1 and not after.won:
                counts["last_life"] = 1
            case events.VaultOpened(job, wins):
                counts.update(("vaults", f"cleared.{job}"))
                if wins:
                    counts["came_back"] = counts["last_life"]
                    counts["spent_to_win"] = max(0, after.earned - after.cut)
                    counts["earned_to_win"] = after.earned
            case events.Offered(items) if not after.won:
                counts.update(f"offered.{item}" for item in items)
            case events.Bought(item, _, _, recruit) if not after.won:
                kind = "recruits" if recruit else "cards" if item in RANK else "tools"
                counts.update((kind, f"bought.{item}"))
            case events.Burned() if not after.won:
                counts["burns"] += 1
            case events.FeatEarned(feat):
                counts[f"feat.{feat.id}"] = 1


def _in_reach(crack: Crack) -> bool:
    """Whether a card in the hand would land in the band or trip the alarm."""
    afters = (crack.turn(move_for(card)) for card in crack.hand if card in RANK)
    return any(after.in_band or after.tripped for after in afters)


def _crack_ended(state: Lockwork, counts: Counts, *kinds: str) -> None:
    present = {*state.crew, *state.deck, state.complication}
    sides = [f"{'with' if each in present else 'without'}.{each}" for each in state.house.entries]
    for kind in kinds:
        counts.update((kind, f"{kind}.{state.job}", f"{kind}.with.{state.complication}"))
        counts.update(f"{kind}.{side}.{state.job}" for side in sides)
