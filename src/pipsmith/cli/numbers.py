"""Has a command's numeric flags and arguments read as people paste them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pipsmith.core.pasted import plain_number


def read_pasted_numbers(command: Any) -> None:
    """Typer's own hooks either come after it has parsed a number, or replace its bounds."""
    for parameter in command.params:
        if parameter.type_descriptor.annotation in (int, float):
            parameter.process_value = partial(_process_plainly, parameter.process_value)


def _process_plainly(process: Callable[[Any, object], object], ctx: Any, value: object) -> object:
    return process(ctx, plain_number(value))
