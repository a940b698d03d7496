"""What a mistyped command line is told."""

from collections.abc import Callable
from functools import partial
from typing import Any

import typer
from typer.core import TyperGroup

from pipsmith.core.errors import BadOption
from pipsmith.core.pasted import plain_number
from pipsmith.core.registry import game_ids
from pipsmith.core.text import listed, quoted, suggestion

_NUMBERS = {
    "int_parsing": "a whole number in plain digits",
    "int_parsing_size": "a smaller number",
    "float_parsing": "a number such as 2.5",
}
"""By the kind of error that Typer's validator gives."""


class _Group(TyperGroup):
    """Every command is reached through one of these, which has its numbers read as pasted."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        command: Any
        name, command, rest = super().resolve_command(ctx, args)
        # Typer's own hooks either come after it has parsed a number, or replace its bounds.
        for parameter in command.params if command else ():
            if parameter.type_descriptor.annotation in (int, float):
                parameter.process_value = partial(_process_plainly, parameter.process_value)
        return name, command, rest


def _process_plainly(process: Callable[[Any, object], object], ctx: Any, value: object) -> object:
    return process(ctx, plain_number(value))


class Verbs(_Group):
    """The first word of a command line."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        word = args[0].lower()
        if word not in self.commands and not ctx.resilient_parsing:
            hint = suggestion(word, self.commands)
            if word in game_ids():
                hint = f"Say what to do first, as in: pipsmith play {word}"
            raise BadOption(f"There is no command {quoted(args[0])}. {hint}")
        return super().resolve_command(ctx, [word, *args[1:]])


class Games(_Group):
    """A verb that is followed by a game, in any case."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not (args or self.invoke_without_command or ctx.resilient_parsing):
            raise BadOption(f"Name a game for {ctx.info_name}: {self._choices(ctx)}.")
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        word = args[0].lower()
        if self.get_command(ctx, word):
            return super().resolve_command(ctx, [word, *args[1:]])
        if ctx.resilient_parsing:
            return None, None, args[1:]
        if word in game_ids():
            raise BadOption(f"{ctx.info_name} is for {self._choices(ctx)}, not {word}.")
        hint = suggestion(word, self.list_commands(ctx))
        raise BadOption(f"There is no game {quoted(args[0])}. {hint}")

    def _choices(self, ctx: Any) -> str:
        return listed((name for name in self.list_commands(ctx) if name in game_ids()), "or")


def explained(error: typer.TyperException) -> str:
    """Typer's own refusal, with where to read more."""
    message = error.format_message().rstrip(".") + "."
    flag, faults = getattr(error, "param", None), getattr(error.__cause__, "errors", None)
    if flag and callable(faults) and (fault := faults()[0])["type"] in _NUMBERS:
        message = f"{flag.opts[0]} must be {_NUMBERS[fault['type']]}, not {quoted(fault['input'])}."
    context = getattr(error, "ctx", None)
    return f"{message} See: {context.command_path} --help" if context else message
