"""Verbs that a game answers with a command of its own, as in `pipsmith odds crib`."""

from collections.abc import Callable
from typing import Any

import typer

from pipsmith.cli.examples import examples
from pipsmith.cli.game_flags import with_edition_flag
from pipsmith.cli.mistakes import Games
from pipsmith.core.game import Game
from pipsmith.core.parts import part
from pipsmith.core.registry import find, game_ids, shelf

Commands = dict[str, Callable[..., None]]
"""A game's `COMMANDS`, by verb."""


class OwnCommands(Games):
    """Loads a game's commands only when the game is named, or the games are listed."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*self.commands, *(game.id for game in shelf() if self.name in _commands(game))]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in game_ids():
            return super().get_command(ctx, cmd_name)
        if not (command := _commands(find(cmd_name)).get(verb := str(self.name))):
            return None
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(cmd_name, epilog=examples(verb, cmd_name))(
            with_edition_flag(command, find(cmd_name))
        )
        return typer.main.get_command(app)


def _commands(game: Game) -> Commands:
    own = part(game.package, "commands")
    return own.COMMANDS if own else {}
