"""What `tournament` returns."""

from collections.abc import Sequence

from pipsmith.core.record import FilePath
from pipsmith.core.state import Json
from pipsmith.lab import saving
from pipsmith.lab.cells import Table
from pipsmith.lab.intervals import CONFIDENCE, Reading
from pipsmith.lab.pages import Page
from pipsmith.lab.tournaments import sentences
from pipsmith.lab.tournaments.deals import Withdrawal
from pipsmith.lab.tournaments.page import tournament_page
from pipsmith.lab.tournaments.ratings import AVERAGE
from pipsmith.lab.tournaments.schedule import Schedule
from pipsmith.lab.tournaments.standings import Meeting, Standings
from pipsmith.lab.tournaments.sums import DealSums

_PLOTTED_NAME = 20


class Tournament:
    """`ratings`, `pairs` and `withdrawn` are lists of plain dictionaries, as in `to_dict()`."""

    def __init__(
        self,
        schedule: Schedule,
        sums: DealSums,
        withdrawn: Sequence[Withdrawal],
        workers: str,
        seconds: float,
    ) -> None:
        self._standings = Standings(schedule, sums, withdrawn)
        self._plan, self._workers, self._seconds = schedule.plan, workers, seconds

    @property
    def ratings(self) -> list[Json]:
        """Best first."""
        standings, rows = self._standings, []
        for bot in standings.order:
            elo, low, high, *_ = standings.elo(bot)
            score = _keyed("score", standings.score(bot)) if standings.schedule.is_solo else {}
            rows.append(
                {"bot": self._plan.names[bot], "elo": elo, "low": low, "high": high} | score
            )
        return rows

    @property
    def pairs(self) -> list[Json]:
        """Each once, as its higher placed bot saw it."""
        return [_pair(each) for each in self._standings.meetings.values()]

    @property
    def withdrawn(self) -> list[Json]:
        return [
            {"bot": self._plan.names[each.bot], "deal": each.deal, "reason": str(each)}
            for each in self._standings.withdrawn
        ]

    @property
    def games(self) -> int:
        """For each pair, or in a solo game for each bot."""
        return self._standings.games

    @property
    def interrupted(self) -> bool:
        return self._standings.interrupted

    @property
    def summary(self) -> list[str]:
        return list(sentences.summary(self._standings))

    @property
    def warnings(self) -> list[str]:
        return [*map(str, self._standings.withdrawn), *sentences.warnings(self._standings)]

    def __repr__(self) -> str:
        plan = self._plan
        return f"<Tournament of {len(plan.bots)} bots at {plan.game}, seed {plan.seed}>"

    def to_dict(self) -> Json:
        """Plain JSON data. It leaves out where and how fast the games ran, so it repeats."""
        plan, schedule = self._plan, self._standings.schedule
        return {
            "game": plan.game,
            "edition": plan.edition,
            "options": plan.setup.options,
            "seed": plan.seed,
            "cap": plan.cap,
            "engines": schedule.engines,
            "confidence": CONFIDENCE,
            "average_elo": AVERAGE,
            "ranked_by": "score" if schedule.is_solo else "elo",
            "interrupted": self.interrupted,
            "summary": self.summary,
            "warnings": self.warnings,
            "games": self.games,
            "unfinished": self._standings.unfinished,
            "ratings": self.ratings,
            "pairs": self.pairs,
            "withdrawn": self.withdrawn,
        }

    def save(self, path: FilePath) -> None:
        """Write `.json`, `.csv` or one self-contained `.html` report, by the file's ending."""
        self._save(path, None)

    def _save(self, path: FilePath, form: str | None) -> None:
        saving.write(path, form, html=self._html, table=self._csv, data=self.to_dict)

    def _page(self) -> Page:
        return tournament_page(self._standings, self._workers, self._seconds)

    def _html(self) -> str:
        from pipsmith.lab.report import dot_plot, rendered

        page = self._page()
        cards = [(it, None if n else dot_plot(_briefly(it))) for n, it in enumerate(page.tables)]
        withdrawals = map(str, self._standings.withdrawn)
        return rendered(page._replace(warnings=[*withdrawals, *page.warnings]), cards, stacked=True)

    def _csv(self) -> str:
        """A row for each rated bot, which ends with its share against each."""
        ratings, shares = self.ratings, {}
        for pair in self.pairs:
            shares[pair["bot"], pair["against"]] = pair["share"]
            shares[pair["against"], pair["bot"]] = 1 - pair["share"]
        names = [row["bot"] for row in ratings]
        keys = ratings[0] if ratings else ("bot", "elo", "low", "high")
        rows = [
            [
                *row.values(),
                self.games,
                self._plan.edition,
                *(shares.get((row["bot"], name)) for name in names),
            ]
            for row in ratings
        ]
        heading = [*keys, "games", "edition", *(f"against {name}" for name in names)]
        return saving.csv_text([heading, *rows])


def _briefly(table: Table) -> Table:
    """Long names would leave a plot no room. Bots of one module differ at the end."""
    rows = [
        (name if len(name) <= _PLOTTED_NAME else f"…{name[-_PLOTTED_NAME:]}", cells)
        for name, cells in table.rows
    ]
    return table._replace(rows=rows)


def _pair(meeting: Meeting) -> Json:
    plain = ("bot", "against", "wins", "ties", "losses", "unfinished")
    share, low, high, *_ = meeting.share
    return {
        **{key: getattr(meeting, key) for key in plain},
        **{"share": share, "low": low, "high": high, "expected": meeting.expected},
        **({} if meeting.lead is None else _keyed("lead", meeting.lead)),
        "real": bool(meeting.verdict),
    }


def _keyed(name: str, reading: Reading) -> Json:
    return {name: reading.value, f"{name}_low": reading.low, f"{name}_high": reading.high}
