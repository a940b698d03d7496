"""Lockwork's own commands."""

from pipsmith.cli.game_flags import Commands, JsonFlag
from pipsmith.cli.output import new_console, print_json
from pipsmith.cli.saved import saved_games
from pipsmith.core.registry import new


def career(as_json: JsonFlag = False) -> None:
    """Show your Lockwork unlocks, feats and best scores."""
    from pipsmith.cli.boards.lockwork.briefing import records
    from pipsmith.games.lockwork.career import Progress
    from pipsmith.games.lockwork.rules import Lockwork

    with saved_games() as matches:
        progress = Progress.of(matches.marks("lockwork"))
    first = new("lockwork")
    assert isinstance(first, Lockwork)
    if as_json:
        loadouts = [loadout.id for loadout in first.house.loadouts if progress.has(loadout)]
        print_json(vars(progress) | {"feats": sorted(progress.feats), "loadouts": loadouts})
    else:
        new_console().print(records(first.house, progress))


COMMANDS: Commands = {"career": career}
