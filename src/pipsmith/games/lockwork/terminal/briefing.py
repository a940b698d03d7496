"""The briefing: set the Heat, then take a loadout."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from pipsmith.cli.boards.question import ENTER, ESCAPE, Choice
from pipsmith.cli.boards.scene import Scene, Terminal, heading
from pipsmith.core.game import Game, Setup
from pipsmith.core.state import Json
from pipsmith.core.text import listed
from pipsmith.games.lockwork import first_state
from pipsmith.games.lockwork.rules.career import Progress, objection, personal_options
from pipsmith.games.lockwork.rules.catalogue import HEATS
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.preview import EDITIONS_IN_WORDS


def briefing(
    terminal: Terminal, game: Game, career_so_far: list[Json], edition: int
) -> Setup | None:
    heat, complaint = Progress.of(career_so_far).top_heat, ""
    hidden = personal_options(career_so_far)["hide_previews"]
    while True:
        progress, house = Progress.of(career_so_far, edition), first_state({}, edition).house
        loadouts = {str(number): loadout for number, loadout in enumerate(house.loadouts, 1)}
        next_edition = edition % game.edition + 1
        choices = [Choice(key, "", on_board=True) for key in loadouts]
        choices += [Choice(ENTER, f"Take {house.loadouts[0].name}"), Choice("f", "Feats")]
        if progress.top_heat > 1:
            choices.append(Choice("h", "Change the Heat"))
        choices.append(Choice("p", "Show previews" if hidden else "Hide previews"))
        other = f"Switch to edition {next_edition}: {EDITIONS_IN_WORDS[next_edition - 1]}"
        choices.append(Choice("e", other))
        about = Text(f"This edition: {EDITIONS_IN_WORDS[edition - 1]}.", "quiet")
        facts = ("The briefing", f"Edition {edition}", "Previews hidden" if hidden else "")
        key = terminal.ask(
            Scene(
                heading(game.title, *facts),
                Group(about, _heats(house, progress, heat), "", _loadouts(house, progress)),
                "Taking a loadout starts the run.",
                choices,
                [(ESCAPE, "Back")],
                complaint=complaint,
            )
        )
        complaint = ""
        if key == ESCAPE:
            return None
        if key == "h":
            heat = heat % progress.top_heat + 1
        elif key == "p":
            hidden = not hidden
        elif key == "e":
            edition = next_edition
        elif key == "f":
            terminal.page(records(house, progress))
        elif loadout := loadouts.get("1" if key == ENTER else key):
            options = {"heat": heat, "loadout": loadout.id, "hide_previews": hidden}
            if not (complaint := objection(first_state(options, edition), career_so_far) or ""):
                return game.set_up(options, edition)


def _heats(house: House, progress: Progress, chosen: int | None = None) -> Grid:
    grid = Grid.grid(padding=(0, 3))
    grid.add_column()
    heats = range(1, len(HEATS) + 1)
    for _ in heats:
        grid.add_column(justify="center", min_width=8)
    names = [
        Text(f"› {name}", "title") if heat == chosen else Text(name)
        for heat, name in enumerate(HEATS, 1)
    ]
    grid.add_row("Heat", *names)
    grid.add_row("Score", *(f"×{percent / 100:g}" for percent in house.heat.score_percent))
    best = [
        progress.best.get(heat, "·") if heat <= progress.top_heat else "locked" for heat in heats
    ]
    grid.add_row("Best", *map(str, best))
    return grid


def _loadouts(house: House, progress: Progress) -> Grid:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(no_wrap=True)
    for number, loadout in enumerate(house.loadouts, 1):
        feat, crew = progress.missing_feat(house, loadout), listed(map(house.name, loadout.crew))
        note = f"Locked until the feat {progress.feat_wanted(feat)}." if feat else f"{crew}."
        grid.add_row(
            Text(f"[{number}]", "key"),
            Text(loadout.name, "bold"),
            f"{loadout.text}\n{note}",
            style="quiet" if feat else "",
        )
    return grid


def records(house: House, progress: Progress) -> RenderableType:
    feats = Grid.grid(padding=(0, 1))
    for feat in house.feats:
        earned = feat.id in progress.feats
        text = feat.text
        if earned and (locked := progress.still_locked(house, feat)):
            text += f" Earn it in this edition to open {listed(locked)}."
        feats.add_row("✓" if earned else "·", feat.name, text, style="good" if earned else "")
    return Group(Text(progress.tally, "title"), "", _heats(house, progress), "", feats)
