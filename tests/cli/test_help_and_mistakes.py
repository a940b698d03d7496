import re

import pytest
import typer

from pipsmith.cli.app import app
from pipsmith.cli.examples import EXAMPLES


def commands(command=None, words=()):
    command = command or typer.main.get_command(app)
    yield words, command
    if hasattr(command, "list_commands"):
        context = typer.Context(command, info_name=words[-1] if words else "pipsmith")
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*words, name))


COMMANDS = dict(commands())


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_every_command_s_help_has_an_example_of_it(run, words):
    start = " ".join(["pipsmith", *words])
    assert re.search(rf"Examples:\s+{start}\b", run([*words, "--help"]).out)


@pytest.mark.parametrize("line", EXAMPLES)
def test_every_example_has_the_flags_that_its_command_takes(line):
    words = line.split()
    length = 2 if tuple(words[:2]) in COMMANDS else 1
    assert COMMANDS[tuple(words[:length])].make_context("pipsmith", words[length:]).args == []


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("simm lockin", "There is no command 'simm'. Did you mean sim?"),
        ("lockin", "as in: pipsmith play lockin"),
        ("sim", "Name a game for sim: crib, lockdice, lockin or lockwork."),
        ("odds lockin", "odds is for lockdice or crib, not lockin."),
        ("solve lokin", "There is no game 'lokin'. Did you mean lockin?"),
        ("advise", "Give advise a record"),
        ("advise lockdice", "Give advise a record"),
        ("advise lockin", "See: pipsmith advise lockin --help"),
        ("advise crbi 1 2 3 4", "There is no game 'crbi'. Did you mean crib?"),
        ("advise lockin.json", "Cannot read lockin.json"),
        ("sim crib --games 1e6", "--games must be a whole number in plain digits, not '1e6'."),
        ("sim crib --pace 2,5", "--pace must be a number such as 2.5, not '2,5'."),
        ("sim lockin --set rounds=3", "rounds is not a house number. Use --rounds."),
        ("sim lockdice --set super_d=on", "Use --super-d."),
        ("sim crib --games LONG", "--games must be a smaller number"),
        ("review LONG", "Cannot read 999"),
        ("sim crib LONG", "See: pipsmith sim crib --help"),
    ],
)
def test_a_mistake_gets_one_short_line_that_says_what_to_do(run, command, reason):
    code, out, err = run(command.replace("LONG", "9" * 5000))
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert reason in err
    assert len(err) < 600


@pytest.mark.parametrize("command", ["odds crib --json", "advise crib 1 2 3 4 --virtue 5 --json"])
def test_commands_and_games_are_read_in_any_case(run, command):
    verb, game, rest = command.split(maxsplit=2)
    assert run(f"{verb.title()} {game.upper()} {rest}").json == run(command).json


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sim lockin --ro", "--rotate --rounds"), ("sim nope --ro", ""), ("advise c", "crib")],
)
def test_completion_offers_what_fits_and_never_complains(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_PIPSMITH_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"pipsmith {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    ran = run("")
    assert (ran.out.split(), ran.err) == (offered.split(), "")
