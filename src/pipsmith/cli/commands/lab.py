"""`sim`, `compare` and `house`."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from pipsmith.cli.commands.records import GameName
from pipsmith.cli.editions import EditionFlag, edition_on_refusal, note_edition
from pipsmith.cli.game_flags import JsonFlag, for_each_game
from pipsmith.cli.output import new_console, print_json
from pipsmith.core.editions import typed_edition
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.own_bots import look_in
from pipsmith.core.pasted import plain
from pipsmith.core.ready_made import ready_made
from pipsmith.core.registry import find
from pipsmith.core.state import Json
from pipsmith.core.text import cannot, harmless

if TYPE_CHECKING:
    from pipsmith.lab import Comparison, Results

INTERRUPTED = 130

Games = Annotated[int | None, typer.Option(help="How many to play. Default: 1000.")]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAMES",
        help="In seat order, the last filling any seats left: random, casual, best, any other of "
        "the game's, or your own as my_module:choose. Default: casual.",
    ),
]
Rotate = Annotated[bool, typer.Option("--rotate", help="Bots move round a seat each game.")]
Seed = Annotated[
    str | None, typer.Option(help="A number or a word. The same seed gives the same results.")
]
Cap = Annotated[
    int | None, typer.Option(metavar="TURNS", help="Cut a game off here. Default: 2000.")
]
Pace = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="How long people take over a roll or a real decision."),
]
MoveSeconds = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="Name your bot and stop if a move takes longer. Default: no limit."
    ),
]
NoKernel = Annotated[
    bool, typer.Option("--no-kernel", help="Play on the rules even where a kernel could.")
]
Workers = Annotated[int | None, typer.Option(help="How many cores to use. Default: all.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Csv = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write CSV. With -, print only that.")
]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a report with plots.")]


def simulate_game(
    game: Game,
    options: Json,
    *,
    games: Games = None,
    bots: Bots = None,
    rotate: Rotate = False,
    seed: Seed = None,
    cap: Cap = None,
    pace: Pace = None,
    move_seconds: MoveSeconds = None,
    no_kernel: NoKernel = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: JsonFlag = False,
    csv: Csv = None,
    html: Html = None,
) -> None:
    check_outputs(as_json, csv, html)
    from pipsmith import lab

    how = given(games=games, bots=joined(bots), rotate=rotate, seed=seed, cap=cap, pace=pace)
    where = given(kernel=not no_kernel, workers=workers, cluster=cluster, move_seconds=move_seconds)
    with edition_on_refusal(game, by_default="edition" not in options), watched() as progress:
        results = lab.simulate(game.id, progress=progress, **how, **where, **options)
    _deliver(game, results, as_json, csv, html)


def compare_game(
    game: Game,
    options: Json,
    *,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=VALUES",
            help="An option, a house key, edition or bots, as in players=2..8, overlift, "
            "xp.level=6,4 or bots=best+casual,casual; or whole houses, as files or ready-made "
            "names, in house=built-in,mine.toml. It can be repeated. The first values are the "
            "baseline.",
        ),
    ],
    each: Annotated[
        bool, typer.Option("--each", help="Change one key at a time, not every combination.")
    ] = False,
    figures: Annotated[
        list[str] | None,
        typer.Option(metavar="KEYS", help="Those to test, as in turns,job.*. Default: headlines."),
    ] = None,
    games: Games = None,
    bots: Bots = None,
    rotate: Rotate = False,
    seed: Seed = None,
    cap: Cap = None,
    pace: Pace = None,
    move_seconds: MoveSeconds = None,
    no_kernel: NoKernel = False,
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: JsonFlag = False,
    csv: Csv = None,
    html: Html = None,
) -> None:
    check_outputs(as_json, csv, html)
    from pipsmith import lab
    from pipsmith.lab.sweep import read_vary

    what = given(each=each, figures=joined(figures))
    how = given(games=games, bots=joined(bots), rotate=rotate, seed=seed, cap=cap, pace=pace)
    where = given(kernel=not no_kernel, workers=workers, cluster=cluster, move_seconds=move_seconds)
    varied = read_vary(vary)
    by_default = "edition" not in options and "edition" not in varied
    with edition_on_refusal(game, by_default=by_default), watched() as progress:
        comparison = lab.compare(
            game.id, varied, progress=progress, **what, **how, **where, **options
        )
        # Finding these plays a few games, in which a user's bot may print.
        _ = comparison.warnings
    _deliver(game, comparison, as_json, csv, html)


def house(
    name: GameName,
    file: Annotated[
        Path | None, typer.Argument(help="TOML, or JSON if it ends in .json. Default: print it.")
    ] = None,
    edition: EditionFlag = None,
    as_json: JsonFlag = False,
    listing: Annotated[
        bool, typer.Option("--list", help="List the game's ready-made houses instead.")
    ] = False,
) -> None:
    """Write out a game's numbers, to change and give to --house.

    The file needs only the keys that it changes. To change one without a file, use --set, as in
    --set xp.level=4 or --set crew.cat.price=40. --house also takes the name of a ready-made
    house, which --list shows.
    """
    game = find(name)
    if listing:
        if file or edition:
            raise BadOption("--list takes no file or edition: it shows every ready-made house.")
        _list_houses(game, as_json)
        return
    number = typed_edition(game, edition)
    if as_json and file:
        raise BadOption("Give a file or --json, not both. A file ending in .json gets JSON.")
    as_json = as_json or (file is not None and file.suffix.lower() == ".json")
    text = f"{json.dumps(game.tables(number), indent=2)}\n" if as_json else game.house_file(number)
    if file is None or str(file) == "-":
        sys.stdout.buffer.write(text.encode())
    else:
        try:
            with file.open("x", encoding="utf-8") as new:
                new.write(text)
        except OSError as error:
            raise BadOption(f"{cannot('write', file, error)} Choose another name.") from None
        sim = f"pipsmith sim {game.id}{f' --edition {number}' if number > 1 else ''}"
        print(harmless(f"Wrote {file}. Change it, then: {sim} --house {file}"))
    note_edition(game, number)


def _list_houses(game: Game, as_json: bool) -> None:
    houses = ready_made(game).values()
    if as_json:
        keys = ("name", "edition", "title", "about")
        print_json({"houses": [{key: getattr(each, key) for key in keys} for each in houses]})
        return
    console = new_console()
    for each in houses:
        flags = f"--house {each.name}{f' --edition {each.edition}' if each.edition > 1 else ''}"
        console.print(Text.assemble((each.title, "title"), f": {flags}\n{each.about}\n"))
    if not houses:
        console.print(f"{game.title} has no ready-made houses.")


def given(**flags: Any) -> Json:
    return {name: value for name, value in flags.items() if value is not None}


def joined(lists: list[str] | None) -> str | None:
    return plain(",".join(lists)) if lists else None


def check_outputs(as_json: bool, csv: Path | None, html: Path | None) -> None:
    """Before the games, which may take hours."""
    if as_json and str(csv) == "-":
        raise BadOption("Only one of --json and --csv can have standard output.")
    if str(html) == "-":
        raise BadOption("--html needs a file, as in report.html.")
    if csv is not None and csv == html:
        raise BadOption("Give --csv and --html different files.")
    for file, ending in ((csv, ".csv"), (html, ".html")):
        if file is None or (str(file), ending) == ("-", ".csv"):
            continue
        try:
            if file.is_dir() or not file.parent.is_dir():
                raise BadOption(f"Cannot write {file}: name a file in a folder that exists.")
            if file.is_file() and file.stat().st_size and file.suffix.lower() != ending:
                raise BadOption(f"{file} exists and is not a {ending} file. Choose another name.")
        except OSError as error:
            raise BadOption(cannot("write", file, error)) from None


@contextmanager
def watched() -> Iterator[Callable[[int, int], object]]:
    """Shows progress on standard error, where anything that a user's bot prints goes too."""
    from pipsmith.cli.reports.progress import progress_bar

    look_in(Path.cwd())
    with progress_bar() as progress, redirect_stdout(sys.stderr):
        yield progress


def _deliver(
    game: Game, found: "Results | Comparison", as_json: bool, csv: Path | None, html: Path | None
) -> None:
    from pipsmith.lab import Results, saving

    # Hours of games must outlast either failure: a closed pipe, or a file that cannot be written.
    try:
        _show(found, as_json, str(csv) == "-")
    finally:
        for file, form in ((csv, "csv"), (html, "html")):
            if file and str(file) != "-":
                saving.save(found, file, form)
    every = [found] if isinstance(found, Results) else found.results
    note_edition(game, max(each.edition for each in every))
    if found.interrupted:
        raise typer.Exit(INTERRUPTED)


def _show(found: "Results | Comparison", as_json: bool, as_csv: bool) -> None:
    from pipsmith.cli.reports.lab import comparison_text, results_text
    from pipsmith.lab import Results, pages, saving

    console = new_console()
    if as_json:
        print_json(found.to_dict())
    elif as_csv:
        sys.stdout.buffer.write(saving.as_csv(found).encode())
    elif isinstance(found, Results):
        console.print(results_text(pages.results_page(found)))
    else:
        console.print(comparison_text(pages.comparison_page(found), console.width))


sim = typer.Typer(
    cls=for_each_game(simulate_game),
    help="Have bots play many games: who wins, how long it takes, and more.",
    subcommand_metavar="GAME [OPTIONS]",
)
compare = typer.Typer(
    cls=for_each_game(compare_game),
    help="Simulate several settings, and say which differences are real.",
    subcommand_metavar="GAME [OPTIONS]",
)
