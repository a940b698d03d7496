"""One visit to the drills: which come in what order, and how they went."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime

from rich.console import Group

from pipsmith.cli.backlog import assess_for_a_while
from pipsmith.cli.boards.question import Choice
from pipsmith.cli.boards.scene import Leaving, Scene, Terminal, heading
from pipsmith.cli.house_notice import house_notice
from pipsmith.cli.output import new_console
from pipsmith.cli.saved import saved_games
from pipsmith.cli.terminal.busy import FRAME_SECONDS, glance
from pipsmith.cli.terminal.dialogue import QUIT
from pipsmith.cli.terminal.drill_table import DrillTable
from pipsmith.cli.terminal.screen import open_terminal
from pipsmith.core.errors import BrokenGame, PipsmithError
from pipsmith.core.game import Game, Setup
from pipsmith.core.house_rules import Change, house_rules
from pipsmith.core.text import counted
from pipsmith.learning import drill_words
from pipsmith.learning.drills import Posed, Search, pose
from pipsmith.learning.players import Players
from pipsmith.learning.schedule import Schedule
from pipsmith.learning.sources import DAILY, Fresh, Source
from pipsmith.store.errors import StoreError
from pipsmith.store.schema import OWNER

MORE = "m"

_OUTCOMES = ("right", "close", "wrong", "skipped")


def today() -> date:
    return datetime.now().astimezone().date()


def practise(game: Game, name: str, *, daily: bool, kind: str, plain: bool) -> None:
    console, tally, parting = new_console(), Counter[str](), list[str]()
    with saved_games() as matches, suppress(Leaving, KeyboardInterrupt):
        players = Players(matches.database, OWNER)
        player = players.named(name)
        news = [] if daily else _games_left(game, assess_for_a_while(matches.database, game))
        with open_terminal(console, plain=plain) as terminal:
            drilling = Drilling(terminal, Schedule(players, player, game, today()), tally, news)
            if terminal.interactive:
                parting += news  # A tall board leaves no room for it in the log.
            if daily:
                parting.append(drilling.daily())
            else:
                parting.append(drilling.more(kind) if kind else drilling.all_due())
    for line in (*filter(None, parting), _tally_in_words(tally)):
        console.print(line, soft_wrap=True)


def _games_left(game: Game, left: int) -> list[str]:
    more = f"The coach has {counted(left, 'more game')} to go over"
    return [f"{more}. For all: pipsmith progress {game.id}"] if left else []


def _tally_in_words(tally: Counter[str]) -> str:
    each = ", ".join(f"{tally[outcome]} {outcome}" for outcome in _OUTCOMES if tally[outcome])
    return f"{counted(tally.total(), 'drill')}: {each}." if each else "No drills this time."


class Drilling:
    """Each series returns its last words, unless the person leaves first."""

    def __init__(
        self, terminal: Terminal, schedule: Schedule, tally: Counter[str], news: list[str]
    ) -> None:
        self._terminal, self._schedule, self._tally = terminal, schedule, tally
        self._news = list(news)
        self._heading = heading(schedule.game.title, "drills")
        self._house_rules: tuple[Change, ...] = ()
        self._met: set[Source] = set()
        """Whatever was skipped or cannot be shown is still due, but not again on this visit."""

    def all_due(self) -> str:
        while source := self._schedule.next_of("due", but=self._met):
            self._drill(source)
        lines = [self.daily(), self._next_due()]
        more = [Choice(MORE, "More drills")]
        scene = Scene(self._heading, Group("", *lines), "Go on?", more, [(QUIT, "Quit")])
        return self.more() if self._terminal.ask(scene).lower() in (MORE, "more") else ""

    def daily(self) -> str:
        while source := self._schedule.next_of("daily", but=self._met):
            self._drill(source)
        marks = self._schedule.daily_marks()
        done = DAILY - marks.count(None)
        so_far = "Today's drills are done" if done == DAILY else f"{done} of today's {DAILY} done"
        drawn = " ".join({True: "✓", False: "✗", None: "·"}[each] for each in marks)
        return " ".join([*self._take_news(), f"{so_far}, with {marks.count(True)} right: {drawn}"])

    def more(self, kind: str = "") -> str:
        while source := self._schedule.next_of("more", kind, but=self._met):
            if not self._drill(source) and isinstance(source, Fresh):
                break
        return " ".join(self._take_news())

    def _next_due(self) -> str:
        schedule = self._schedule
        if waiting := len(schedule.due()):
            return f"Still due, for your next visit: {counted(waiting, 'drill')}."
        day = schedule.next_day
        again = f"More of yours are due {drill_words.when(day, schedule.today)}. " if day else ""
        return f"Nothing else is due. {again}Tomorrow has {DAILY} new ones."

    def _take_news(self) -> list[str]:
        news, self._news = list(dict.fromkeys(self._news)), []
        return news

    def _drill(self, source: Source) -> bool:
        """False if there was none to show."""
        schedule, showing = self._schedule, self._schedule.showing(source)
        self._met.add(source)
        if (posed := self._posed(source, showing)) is None:
            return False
        self._announce_house(posed.position.setup)
        table = DrillTable(self._terminal, posed)
        moves = table.ask([*self._take_news(), drill_words.origin(source, posed, showing)])
        if not moves:
            self._tally["skipped"] += 1
            return True
        schedule.answer(source, showing, posed, moves[0])
        self._tally[posed.verdict(moves[0])] += 1
        day = schedule.answered[str(source)].due_day
        when = (
            f"comes back {drill_words.when(day, schedule.today)}" if day else "need not come back"
        )
        table.explain(moves, f"This one {when}.")
        return True

    def _announce_house(self, setup: Setup) -> None:
        """Once for a run of drills that have the same. A tall board leaves no room for the log."""
        if house_rules(setup) != self._house_rules:
            self._house_rules = house_rules(setup)
            for notice in house_notice(setup, "The next drill is from a game with these changes."):
                self._terminal.page(notice)

    def _posed(self, source: Source, showing: int) -> Posed | None:
        busy = Scene(self._heading, "", "Looking for a position…", footer=[(QUIT, "Quit")])
        self._terminal.show(lambda: busy)
        try:
            way = self._schedule.find(source)
            while isinstance(way, Search) and not (way.found or way.exhausted):
                way = way.onward(FRAME_SECONDS)
                glance(self._terminal, lambda: busy)
            drill = way.found if isinstance(way, Search) else way()
            posed = pose(drill, showing) if drill else None
        except (StoreError, BrokenGame):
            raise
        except PipsmithError as error:
            self._news.append(f"One drill is left out. {error}")
            return None
        if posed is None:
            self._news.append(drill_words.NONE_FOUND)
        while glance(self._terminal, lambda: busy):
            pass  # A key that was pressed before the position showed is no answer to it.
        return posed
