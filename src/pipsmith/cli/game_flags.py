"""Commands that take a game's options as flags, made when the game is named."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Annotated, Any, get_args, get_type_hints

import typer
from typer.core import TyperGroup

from pipsmith.core.game import Game
from pipsmith.core.registry import find, game_ids

GameCommand = Callable[..., None]
"""Takes the game, the options that were given, and then flags of its own."""

Commands = dict[str, Callable[..., None]]
"""A game's own commands by verb: `odds` is run as `pipsmith odds GAME`."""

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def for_each_game(command: GameCommand) -> type[TyperGroup]:
    """A group with this command under each game's name."""

    class Games(TyperGroup):
        def list_commands(self, ctx: Any) -> list[str]:
            return game_ids()

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name.startswith("-"):
                return None
            game, app = find(cmd_name), typer.Typer(add_completion=False, rich_markup_mode=None)
            app.command(game.id, help=f"{game.title}. {game.blurb}")(with_flags(command, game))
            return typer.main.get_command(app)

    return Games


def with_flags(command: GameCommand, game: Game) -> Callable[..., None]:
    kinds = get_type_hints(game.options)
    flags = []
    for option in fields(game.options):
        kind = (get_args(kinds[option.name]) or (kinds[option.name],))[0]
        default = "" if option.default in (None, False) else f" Default: {option.default}."
        flag = typer.Option(
            f"--{option.name.replace('_', '-')}",
            help=option.metadata.get("help", "") + default,
            show_default=False,
        )
        annotation = Annotated[kind | None, flag]  # type: ignore[valid-type]
        keyword = inspect.Parameter.KEYWORD_ONLY
        flags.append(inspect.Parameter(option.name, keyword, default=None, annotation=annotation))

    def run(**values: Any) -> None:
        options = {flag.name: values.pop(flag.name) for flag in flags}
        command(game, {key: value for key, value in options.items() if value is not None}, **values)

    own = inspect.signature(partial(command, game, {})).parameters.values()
    run.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in (*own, *flags)}
    return run
