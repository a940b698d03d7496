"""What a mistyped command line is told."""

from typing import Any

import typer
from typer.core import TyperGroup

from pipsmith.cli.numbers import read_pasted_numbers
from pipsmith.core.errors import BadOption
from pipsmith.core.registry import game_ids
from pipsmith.core.text import listed, quoted, suggestion

_NUMBERS = {
    "int_parsing": "a whole number in plain digits",
    "int_parsing_size": "a smaller number",
    "float_parsing": "a number such as 2.5",
}
"""By the kind of error that Typer's validator gives."""


class _Group(TyperGroup):
    """Every command is reached through one of these."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            read_pasted_numbers(command)
        return name, command, rest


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
