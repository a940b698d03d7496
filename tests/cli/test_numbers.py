"""Every number on a command line is read as people paste it."""

import inspect
from types import NoneType
from typing import get_args, get_type_hints

import pytest
import typer

from pipsmith.cli.app import app
from pipsmith.cli.seats import read_seats
from pipsmith.core.registry import find
from pipsmith.lab.sweep import read_vary
from tests.cli.test_help_and_mistakes import COMMANDS


def numeric(command):
    """By the function's own annotations, which the product does not look at."""
    hints = get_type_hints(inspect.unwrap(command.callback)) if command.callback else {}
    kinds = {name: set(get_args(hint) or [hint]) - {NoneType} for name, hint in hints.items()}
    return [each for each in command.params if kinds.get(each.name, set()) & {int, float}]


NUMBERS = {
    " ".join([*words, each.opts[0]]): (words, each)
    for words, command in COMMANDS.items()
    for each in numeric(command)
}


def parsed(words, parameter, text):
    """The value that the command would be given, without running it. None if it is refused."""
    command = typer.main.get_command(app)
    context = typer.Context(command)
    for word in words:
        _, command, _ = command.resolve_command(context, [word])
        context = typer.Context(command, parent=context, info_name=word)
    flag = parameter.opts[0] if parameter.param_type_name == "option" else "--"
    context = command.make_context(words[-1], [flag, text], resilient_parsing=True)
    return context.params.get(parameter.name)


def test_the_walk_finds_flags_arguments_and_games_options():
    assert {"serve --port", "export number", "play crib --modifier"} <= set(NUMBERS)


@pytest.mark.slow
@pytest.mark.parametrize("name", NUMBERS)
def test_every_numeric_parameter_is_read_as_pasted(name):
    assert parsed(*NUMBERS[name], "\u200b\u00a0\uff12\u202f\ufeff") == 2
    for minus in "\u2212\u2013":
        assert parsed(*NUMBERS[name], f"{minus}2") == parsed(*NUMBERS[name], "-2")


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        ("odds crib --modifier \u22122 --target=\u20131", "odds crib --modifier -2 --target -1"),
        (
            "advise crib \uff11\uff10\uff0c5 \u200b 3 6 --virtue \uff14 --augmented 6\u30019",
            "advise crib 10 5 3 6 --virtue 4 --augmented 6,9",
        ),
        (
            "advise lockin --round 4 --scores \uff121\uff0c25 --chips 6\u3001\u200b7 --aside 6",
            "advise lockin --round 4 --scores 21,25 --chips 6,7 --aside 6",
        ),
        (
            "odds lockdice \uff13\uff12\u200b4 --tool 3 --pins-set \uff11\uff0c3",
            "odds lockdice 3 2 4 --tool 3 --pins-set 1,3",
        ),
        (
            "advise lockwork --number 40 --band 2 --gap 5 --hand KH\uff0c\uff19S --last \uff19H",
            "advise lockwork --number 40 --band 2 --gap 5 --hand KH,9S --last 9H",
        ),
    ],
)
def test_a_pasted_command_gives_what_the_typed_one_does(run, pasted, typed):
    assert run(f"{pasted} --json").json == run(f"{typed} --json").json


def test_a_saved_game_s_number_is_read_as_pasted(run):
    run("play lockin --seed 1 --pace 0", "roll")
    assert run(["replay", "\u00a0\uff11\u200b", "--json"]).json == run("replay 1 --json").json


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("odds crib --modifier 1\u00b2", "--modifier must be a whole number in plain digits"),
        ("odds crib --rank \u22121", "rank must be a whole number from 0 to 4, not -1"),
    ],
)
def test_a_pasted_number_is_refused_for_the_true_reason(run, command, reason):
    assert reason in run(command).err


@pytest.mark.parametrize(
    "values",
    ["\u22121..\uff11", "\u22121\u20131", "-1\u20261", "\u20131\uff0c0\u3001\u00a01 \u200b"],
)
def test_lists_and_ranges_are_read_as_pasted(values):
    assert read_vary([f"\u200bmodifier={values}"]) == {"modifier": [-1, 0, 1]}


def test_seats_are_read_as_pasted():
    seats = read_seats("Mary\u00a0Ann\uff0ccasual\u200b\u3001Ben\uff1abest", find("lockin"))
    assert [(each.name, each.bot) for each in seats] == [
        ("Mary\u00a0Ann", None),
        ("", "casual"),
        ("Ben", "best"),
    ]
