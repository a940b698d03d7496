"""The menu of games, and the set-up screen before one."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, fields

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards import board_for, summary
from pipsmith.cli.boards.pieces import one_line
from pipsmith.cli.boards.question import ENTER, ESCAPE, Choice
from pipsmith.cli.boards.scene import Leaving, Scene, Terminal, heading
from pipsmith.cli.editions import edition_on_refusal, with_edition
from pipsmith.cli.seats import read_seats
from pipsmith.cli.summaries import BUG
from pipsmith.cli.terminal.own_seats import OwnSeats
from pipsmith.cli.terminal.screen import attended
from pipsmith.core.errors import PipsmithError
from pipsmith.core.game import Game, Setup
from pipsmith.core.houses import Layers, combined
from pipsmith.core.pasted import whole_number
from pipsmith.core.registry import find, shelf
from pipsmith.core.state import Json
from pipsmith.store.matches import Matches
from pipsmith.tables.saved_match import DamagedMatch
from pipsmith.tables.table import Table

_CONTINUE_KEYS = "abcde"
_ANY_TEXT = "abcdefghijklmnopqrstuvwxyz0123456789-"


@dataclass
class Plan:
    """A game about to start."""

    game: Game
    options: Json = field(default_factory=dict)
    seats: str | None = None
    seed: str | None = None
    real_dice: bool = False
    named_edition: int | None = None

    @property
    def edition(self) -> int:
        """Unless one is named, a person gets the newest, and piped input gets edition 1."""
        return self.named_edition or (self.game.edition if attended() else 1)

    def set_up(self, options: Json) -> Setup:
        if isinstance(layers := options.get("house"), Layers):
            options = options | {"house": combined(self.game, layers, self.edition)}
        return self.game.set_up(options, self.edition)

    def start(self, matches: Matches, own: OwnSeats) -> Table:
        seats = None if self.seats is None else read_seats(self.seats, self.game)
        players = self.game.for_players(len(seats)) if seats else {}
        by_default = self.named_edition is None and self.edition == 1
        with edition_on_refusal(self.game, by_default=by_default):
            setup = self.set_up(players | self.options)
        own.load_typed(self.game, seats or ())
        return Table.start(matches, setup, seats, seed=self.seed, real_dice=self.real_dice)


def choose_table(terminal: Terminal, matches: Matches, own: OwnSeats) -> Table:
    """A new or unfinished game, as the person picks."""
    games = {str(number): game for number, game in enumerate(shelf(), 1)}
    unfinished = dict(zip(_CONTINUE_KEYS, _unfinished(matches), strict=False))
    grid = Grid.grid(padding=(0, 1))
    for key, game in games.items():
        grid.add_row(Text(f"[{key}]", "key"), Text(game.title, "bold"), game.blurb)
        grid.add_row()
    for key, (_, words) in unfinished.items():
        grid.add_row(Text(f"[{key}]", "key"), "Continue", one_line(Text(words)))
    choices = [Choice(key, "", on_board=True) for key in (*games, *unfinished)]
    top = heading("pipsmith", "games of dice, cards and nerve")
    scene = Scene(top, Group("", grid), "Choose a game.", choices, [("q", "Quit")])
    while (key := terminal.ask(scene).lower()) != "q":
        if key in unfinished:
            return Table(matches, unfinished[key][0])
        if key in games and (started := set_up(terminal, matches, own, Plan(games[key]))):
            return started
    raise Leaving


def _unfinished(matches: Matches) -> Iterator[tuple[int, str]]:
    """Each game's number, and a line about it."""
    for listing in matches.recent(len(_CONTINUE_KEYS), status="live"):
        try:
            words = summary(Table(matches, listing.id))
        except DamagedMatch:
            continue
        except Exception:  # A traceback would not show on this screen. Choosing the game gives it.
            words = BUG
        game = find(listing.game)
        yield listing.id, with_edition(f"{game.title} · {words}", game, listing.edition)


def set_up(terminal: Terminal, matches: Matches, own: OwnSeats, plan: Plan) -> Table | None:
    """Let the person settle the options, then start. None if they go back."""
    if briefing := board_for(plan.game.id).briefing:
        chosen = briefing(terminal, plan.game, matches.career_so_far(plan.game.id), plan.edition)
        if chosen is None:
            return None
        plan.options, plan.named_edition = plan.options | chosen.options, chosen.edition
        return plan.start(matches, own)
    complaint = ""
    while (key := terminal.ask(_set_up_scene(plan, complaint))) != ESCAPE:
        try:
            complaint = ""
            if key == ENTER:
                return plan.start(matches, own)
            _change(terminal, plan, key)
        except PipsmithError as error:
            complaint = str(error)
    return None


def _set_up_scene(plan: Plan, complaint: str = "") -> Scene:
    values = asdict(plan.set_up(plan.options).chosen)
    rows = [
        (str(number), each.name.replace("_", " "), values[each.name], each.metadata.get("help", ""))
        for number, each in enumerate(fields(plan.game.options), 1)
    ]
    usual = "all people" if plan.real_dice else "you, then bots"
    rows.append(("s", "seats", plan.seats or usual, "Names and bots, as in: Ada, Ben, casual"))
    rows.append(("r", "real dice", plan.real_dice, "You roll, and pipsmith keeps the score."))
    if plan.game.edition > 1:
        rows.append(("e", "edition", plan.edition, f"The newest is {plan.game.edition}."))
    grid = Grid.grid(padding=(0, 2))
    for key, name, value, note in rows:
        shown = ("on" if value else "off") if isinstance(value, bool | None) else str(value)
        grid.add_row(Text(f"[{key}]", "key"), name.capitalize(), Text(shown, "bold"), note)
    choices = [Choice(ENTER, "Start"), *(Choice(row[0], "", on_board=True) for row in rows)]
    return Scene(
        heading(plan.game.title, "set-up"),
        Group("", grid),
        "Change anything, then start.",
        choices,
        [(ESCAPE, "Back")],
        complaint=complaint,
    )


def _change(terminal: Terminal, plan: Plan, key: str) -> None:
    options = {str(number): each for number, each in enumerate(fields(plan.game.options), 1)}
    if key == "r":
        plan.real_dice = not plan.real_dice
    elif key == "e":
        following = plan.edition % plan.game.edition + 1
        plan.game.set_up(plan.options, following)
        plan.named_edition = following
    elif key == "s" and (seats := _typed(terminal, plan, "the seats, with commas between")):
        players = plan.game.for_players(len(read_seats(seats, plan.game)))
        plan.options = plan.set_up(plan.options | players).options
        plan.seats = seats
    elif option := options.get(key):
        value: object = not plan.options.get(option.name)
        if not isinstance(option.default, bool):
            if not (text := _typed(terminal, plan, f"the {option.name}")):
                return
            value = text if (number := whole_number(text)) is None else number
        plan.options = plan.set_up(plan.options | {option.name: value}).options
        if option.name == "players":
            plan.seats = None


def _typed(terminal: Terminal, plan: Plan, what: str) -> str | None:
    scene = _set_up_scene(plan)
    scene = Scene(scene.heading, scene.board, f"Type {what}.", (), scene.footer, typing=_ANY_TEXT)
    answer = terminal.ask(scene)
    return None if answer in (ENTER, ESCAPE) else answer
