"""Commands that take a game's options as flags, made when the game is named."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pipsmith.cli.editions import EditionFlag, edition_on_refusal
from pipsmith.cli.examples import examples
from pipsmith.cli.mistakes import Games
from pipsmith.core.editions import typed_edition
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.houses import Layers, combined, house_layers, split_setting
from pipsmith.core.keys import Key, keys
from pipsmith.core.registry import find, game_ids, shelf
from pipsmith.core.state import Json

_OPTION = "option_"
"""Keeps the parameters for a game's options apart from the command's own."""

GameCommand = Callable[..., None]
"""Takes the game, the options that were given, and then flags of its own.

Any `edition` is among the options, and so is any `house`, as `Layers`.
"""

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
HouseFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="House rules, or a ready-made house. See: pipsmith house --help"
    ),
]
HouseSettings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one of them. It can be repeated."),
]


def house_option(
    game: str, file: Path | None, settings: list[str] | None, edition: int = 1
) -> Json:
    """The options that `--house` and `--set` add: none, if they change nothing."""
    layers = _layers(find(game), file, settings)
    changes = combined(find(game), layers, edition) if layers else None
    return {"house": changes} if changes else {}


def _layers(game: Game, file: Path | None, settings: list[str] | None) -> Layers:
    for key, value in map(split_setting, settings or ()):
        options = (option.name for option in fields(game.options))
        # A house's table may share an option's name, as Lockwork's heat does.
        if key.replace("-", "_") in options and not value.startswith("{"):
            raise BadOption(f"{key} is not a house number. Use --{key.replace('_', '-')}.")
    return house_layers(file, settings or (), game)


def for_each_game(command: GameCommand) -> type[TyperGroup]:
    """A group with this command under each game's name."""

    class EveryGame(Games):
        def list_commands(self, ctx: Any) -> list[str]:
            return sorted(game.id for game in shelf())

        def resolve_command(self, ctx: Any, args: list[str]) -> Any:
            name, found, rest = super().resolve_command(ctx, args)
            # Only now, so that one game's clash does not break the help that lists them all.
            if found and not ctx.resilient_parsing:
                _refuse_clashes(found, ctx.info_name)
            return name, found, rest

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            if cmd_name not in game_ids():
                return None
            game, app = find(cmd_name), typer.Typer(add_completion=False, rich_markup_mode=None)
            about, ending = f"{game.title}. {game.blurb}", examples(ctx.info_name, game.id)
            app.command(game.id, help=about, epilog=ending)(with_flags(command, game))
            return typer.main.get_command(app)

    return EveryGame


def _refuse_clashes(command: Any, verb: str) -> None:
    flags = {each.name: [*each.opts, *each.secondary_opts] for each in command.params}
    every = ["--help", *(flag for own in flags.values() for flag in own)]
    for name, own in flags.items():
        for flag in own:
            if name.startswith(_OPTION) and every.count(flag) > 1:
                raise BadOption(
                    f"{command.name} must rename its option '{name.removeprefix(_OPTION)}': "
                    f"{verb} already has {flag}."
                )


def with_flags(command: GameCommand, game: Game) -> Callable[..., None]:
    flags = [_option_flag(option) for option in keys(game.options).values()]

    def run(house: Path | None, house_settings: list[str] | None, **values: Any) -> None:
        options = {flag.name.removeprefix(_OPTION): values.pop(flag.name) for flag in flags}
        given = {key: value for key, value in options.items() if value is not None}
        if (edition := values.pop("edition", None)) is not None:
            given["edition"] = typed_edition(game, edition)
        if layers := _layers(game, house, house_settings):
            given["house"] = layers
        command(game, given, **values)

    own = inspect.signature(partial(command, game, {})).parameters.values()
    every = [*own, *flags, *([] if game.has_edition_option else [_flag("edition", EditionFlag)])]
    every += [_flag("house", HouseFile), _flag("house_settings", HouseSettings)]
    return _signed(run, every)


def with_edition_flag(command: Callable[..., None], game: Game) -> Callable[..., None]:
    """For a game's own command that takes a house. With one edition, it needs only checking."""
    own = inspect.signature(command, eval_str=True).parameters
    if game.edition > 1 and "edition" in own:
        return _signed(_noting_edition(command, game), list(own.values()))
    if game.edition > 1 or "edition" in own or "house" not in own:
        return command

    @wraps(command)
    def run(edition: str | None, **values: Any) -> None:
        typed_edition(game, edition)
        command(**values)

    return _signed(run, [*own.values(), _flag("edition", EditionFlag)])


def _noting_edition(command: Callable[..., None], game: Game) -> Callable[..., None]:
    @wraps(command)
    def run(**values: Any) -> None:
        with edition_on_refusal(game, by_default=values["edition"] is None):
            command(**values)

    return run


def _signed(run: Callable[..., None], every: list[inspect.Parameter]) -> Callable[..., None]:
    run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
    run.__annotations__ = {it.name: it.annotation for it in every if it.annotation is not it.empty}
    return run


def _option_flag(option: Key) -> inspect.Parameter:
    """Its text is read as the right type. The options themselves check the rest."""
    name, default, about = option.name.replace("_", "-"), option.default, option.help
    can_turn_off = option.holds is bool and not option.choices and default is not False
    # By identity, since 0 == False.
    if all(default is not unsaid for unsaid in (None, False, MISSING)):
        about += f" Default: {'on' if default is True else default}."
    flag = typer.Option(
        f"--{name}/--no-{name}" if can_turn_off else f"--{name}",
        help=about.strip(),
        metavar="|".join(map(str, option.choices)) or None,
        show_default=False,
    )
    read_as = option.holds
    return _flag(_OPTION + option.name, Annotated[read_as | None, flag])


def _flag(name: str, annotation: object) -> inspect.Parameter:
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(name, keyword, default=None, annotation=annotation)
