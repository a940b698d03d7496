"""A tournament as titled tables of text, for the terminal and the HTML report alike."""

import shlex
from collections.abc import Iterator, Sequence

from pipsmith.core.statistics import Section
from pipsmith.core.text import counted, harmless, listed
from pipsmith.lab import wording
from pipsmith.lab.cells import Cell, Table, cells
from pipsmith.lab.intervals import Reading
from pipsmith.lab.pages import Page, options_text
from pipsmith.lab.plan import CAP
from pipsmith.lab.tournaments import sentences
from pipsmith.lab.tournaments.ratings import AVERAGE
from pipsmith.lab.tournaments.schedule import MOVE_SECONDS, Schedule
from pipsmith.lab.tournaments.standings import Meeting, Standings

_NOTHING = Cell("", "", Reading(), "mean")
_MARKS = (
    "Ranges are 95% intervals. ▲ or ▼ marks a pair whose own interval leaves out an even match. "
    "Go by that, and not by whether two bots' intervals overlap."
)
_ELO = (
    f"Bradley-Terry ratings, averaging {AVERAGE} over these bots. A lead of 100 is a share of 64%, "
    "and one of 400 is 91%."
)


def tournament_page(standings: Standings, workers: str, seconds: float) -> Page:
    schedule, plan = standings.schedule, standings.plan
    each = "bot" if schedule.is_solo else "pair"
    engines = listed(f"the {engine}" for engine in schedule.engines or ["rules"])
    stopped = f"Interrupted after {standings.games:,} of {wording.games(plan.games)} a {each}."
    facts = [
        options_text(plan.setup.options.items()),
        f"Seed {plan.seed}. Ran on {engines} in {seconds:.1f} s, on {workers}",
    ]
    tables = [_ratings(standings), _pairs(standings)]
    length = f", {wording.games(standings.games)} a {each}" if standings.games else ""
    return Page(
        title=f"{plan.setup.game.title}: a tournament of {counted(len(plan.bots), 'bot')}{length}",
        summary=list(sentences.summary(standings)),
        facts=list(filter(None, facts)),
        warnings=[*[stopped] * standings.interrupted, *sentences.warnings(standings)],
        tables=[table for table in tables if table.rows],
        notes=[_MARKS],
        meanings=list(_meanings(standings)),
        edition=plan.edition if plan.setup.game.edition > 1 else None,
    )


def _ratings(standings: Standings) -> Table:
    order, neighbours = standings.order, standings.neighbours
    ratings = [standings.elo(bot) for bot in order]
    places = int(any(0 < (each.stderr or 0) < 1 for each in ratings))
    elo = [_elo(each, places) for each in ratings]
    if standings.schedule.is_solo:
        columns = {
            "Score": cells([standings.score(bot) for bot in order], "mean"),
            "Lead over the next": [*_leads(neighbours), _NOTHING],
            "Elo": elo,
        }
    else:
        columns = {"Elo": elo, "Share against the next": [*_shares(neighbours), _NOTHING]}
    return _table("Ratings, best first", [standings.plan.names[bot] for bot in order], columns)


def _pairs(standings: Standings) -> Table:
    meetings = list(standings.meetings.values())
    expected = cells([Reading(each.expected) for each in meetings], "rate")
    if standings.schedule.is_solo:
        columns = {"Lead": _leads(meetings), "Share": _shares(meetings)}
    else:
        columns = {"Share": _shares(meetings), "By Elo": expected}
    columns["Won, tied, lost"] = [
        _NOTHING._replace(interval=f"{each.wins} / {each.ties} / {each.losses}")
        for each in meetings
    ]
    return _table("Pairs", [f"{each.bot} v {each.against}" for each in meetings], columns)


def _table(title: str, labels: Sequence[str], columns: dict[str, list[Cell]]) -> Table:
    rows = [(label, [each[n] for each in columns.values()]) for n, label in enumerate(labels)]
    return Table(Section(title), list(columns), rows)


def _elo(rating: Reading, places: int) -> Cell:
    value, low, high = (each or 0 for each in rating[:3])
    texts = [f"{each:z.{places}f}".replace("-", "−") for each in (value, low, high)]
    interval = (" to " if low < 0 else "–").join(texts[1:]) if low < high else ""
    return Cell(texts[0], interval, rating, "mean")


def _shares(meetings: Sequence[Meeting]) -> list[Cell]:
    column = cells([each.share for each in meetings], "rate")
    return [
        cell._replace(verdict=each.verdict if each.lead is None else "")
        for cell, each in zip(column, meetings, strict=True)
    ]


def _leads(meetings: Sequence[Meeting]) -> list[Cell]:
    column = cells([each.lead or Reading() for each in meetings], "mean", signed=True)
    return [it._replace(verdict=each.verdict) for it, each in zip(column, meetings, strict=True)]


def _meanings(standings: Standings) -> Iterator[tuple[str, str]]:
    schedule = standings.schedule
    if schedule.is_solo:
        yield "Method", "Every bot plays the same deals, and the intervals allow for that."
        yield "Lead", "How much more the first of two bots scores on the same deal."
        yield "Share", "How often it scores more, with a tie as half. Elo is fitted to these."
    else:
        many = schedule.plan.setup.first_state.players > 2
        seats = " The two take alternate seats." if many else ""
        yield (
            "Method",
            f"Every pair plays each deal twice, with seats swapped.{seats} Pairs share luck "
            "too, so the intervals count deals and not games.",
        )
        yield "Share", "The games that the first of two bots wins, with a tie as half."
        yield "By Elo", "The share that the two ratings would give."
    yield "Elo", _ELO
    if standings.games:
        yield "To repeat it", harmless(_call(schedule, standings.games))


def _call(schedule: Schedule, games: int) -> str:
    """The command, unless only Python can name its bots or hold its house."""
    plan, setup = schedule.plan, schedule.plan.setup
    usual = setup.game.set_up({}, plan.edition).options | {"cap": CAP, "move_seconds": MOVE_SECONDS}
    given = setup.options | {"cap": plan.cap, "move_seconds": plan.move_seconds}
    given = {key: value for key, value in given.items() if usual.get(key, ...) != value}
    given = {"games": games, "seed": plan.seed, **given}
    given |= {"edition": plan.edition} if plan.edition > 1 else {}
    plain = all(isinstance(each, str | int | float) for each in given.values())
    if plain and all(isinstance(bot, str) for bot in plan.bots):
        flags = [_flag(key.replace("_", "-"), value) for key, value in given.items()]
        flags += ["--no-kernel"] * (not plan.kernel)
        bots = shlex.quote(",".join(plan.names))
        return " ".join([f"pipsmith tournament {plan.game} --bots {bots}", *flags])
    pairs = zip(plan.bots, plan.names, strict=True)
    bots = ", ".join(repr(bot) if isinstance(bot, str) else name for bot, name in pairs)
    given |= {} if plan.kernel else {"kernel": False}
    keywords = ", ".join(f"{key}={value!r}" for key, value in given.items())
    return f"pipsmith.lab.tournament({plan.game!r}, bots=[{bots}], {keywords})"


def _flag(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    return f"--{name} {shlex.quote(str(value))}"
