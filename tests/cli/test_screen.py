"""The full-screen table, in a real pseudo-terminal."""

import os
import signal
import sys
from contextlib import contextmanager

import pexpect
import pyte
import pytest

import pipsmith
from pipsmith.tables.table import Table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal"),
    pytest.mark.filterwarnings("ignore:.*forkpty:DeprecationWarning"),
]


class Window:
    def __init__(self, child):
        self.child, self.raw = child, b""
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    def shows(self, text):
        while text not in (shown := "\n".join(self.screen.display)):
            try:
                chunk = self.child.read_nonblocking(1 << 16, timeout=30)
            except (pexpect.EOF, pexpect.TIMEOUT):
                pytest.fail(f"{text!r} never showed:\n{shown}")
            self.raw += chunk
            self.stream.feed(chunk)
        return shown


@contextmanager
def window(command, **variables):
    settings = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | variables
    kept = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")}
    arguments = ["-m", "pipsmith", *command.split()]
    with pexpect.spawn(
        sys.executable, arguments, env=kept | settings, dimensions=(24, 80)
    ) as child:
        yield Window(child)


def test_keys_typed_ahead_all_count_and_a_kill_loses_nothing(matches):
    with window("play lockin --real-dice --seats Ada,Ben") as table:
        table.shows("Ada's turn")
        table.child.send("4hhtmus")
        table.shows("Ada scores 4 in round 1.")
        table.child.kill(signal.SIGKILL)
    assert Table(matches, 1).state.scores == (4, 0)
    with window("play lockin --resume") as table:
        table.shows("Ben's turn")
        table.child.sendintr()
        table.shows("Saved. To go on: pipsmith resume 1")
        assert table.child.wait() == 0


def test_a_wrong_key_is_told_the_keys_on_the_board_too():
    with window("play lockwork --seed 1 --heat 1") as table:
        table.shows("Play a card")
        table.child.send("z")
        table.shows("These do: [1] [2] [3]")


def test_the_briefing_has_room_to_say_how_the_editions_differ():
    with window("play lockwork") as table:
        for words in ("This edition: about half an hour", "This edition: the longer first game"):
            table.shows(words)
            table.shows("Lockwork · The briefing")
            table.child.send("e")


def test_the_rules_open_and_close_and_a_move_can_be_typed(matches):
    with window("play lockin --seed 7") as table:
        table.shows("Your turn")
        table.child.send("?")
        table.shows("Lock In at a glance")
        table.child.send("q:dance\r")
        table.shows("'dance' is not a move")
        table.child.send(":rolx\x7fl\r")
        table.shows("You open with")
    assert Table(matches, 1).state == pipsmith.Match("lockin", seed=7).play("roll")


def test_without_colour_or_unicode_a_run_starts_from_its_briefing():
    with window("play lockwork --seed 2", NO_COLOR="1", LC_ALL="C") as table:
        table.shows("The briefing")
        table.child.send("2")
        table.shows("The Double Act opens with the feat Clean House")
        table.child.send("\r")
        assert "+[1]-----" in table.shows("Play a card")
        assert table.raw.isascii()
        cells = [cell for row in table.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} == {"default"}


def test_a_hint_that_must_compile_says_so_under_the_table_and_can_be_stopped(tmp_path):
    with window(
        "play lockwork --seed 2 --edition 1", NUMBA_CACHE_DIR=str(tmp_path / "cold")
    ) as table:
        table.shows("The briefing")
        table.child.send("\r")
        heading = table.shows("Play a card").splitlines()[0]
        table.child.send("!")
        rows = table.shows("Compiling for first use").splitlines()
        assert (rows[0], rows[-1].split()[0]) == (heading, "Compiling")
        table.child.sendintr()
        table.shows("Saved. To go on: pipsmith resume 1")
        assert table.child.wait() == 0
        assert b"Traceback" not in table.raw


@pytest.mark.parametrize(
    ("flags", "edition"), [("--heat 1", 2), ("--heat 1 --plain", 2), ("--heat 1 --edition 1", 1)]
)
def test_a_person_gets_the_newest_edition_unless_they_name_one(matches, flags, edition):
    with window(f"play lockwork {flags} --set fence.dismissals=on") as table:
        if edition == 1:  # Edition 2 has this on already.
            table.shows("House rules")
            table.child.send("\r")
        table.shows("Play a card")
    setup = Table(matches, 1).setup
    assert (setup.edition, bool(setup.house_changes)) == (edition, edition == 1)


def test_the_briefing_offers_editions_and_keeps_its_choices_for_another_run(matches):
    with window("play lockwork") as table:
        table.shows("Edition 2")
        table.child.send("ep\r")
        table.shows("Play a card")
        table.child.send("xy")
        table.shows("New game")
        table.child.send("n")
        table.shows("Edition 1 · Previews hidden")
    setup = Table(matches, 1).setup
    assert (setup.edition, setup.chosen.hide_previews) == (1, True)


def test_an_own_bots_fault_is_shown_and_a_hung_one_does_not_hold_the_way_out(bot_folder):
    with window("play lockin --seats mybots:cheats,Ada,mybots:hangs --seed 7 --pace 0") as table:
        assert "The bot 'mybots:cheats' chose no legal move" in table.shows("[Enter] Roll 9 dice")
        table.child.send("\r\rs")
        assert "cheats" not in table.shows("The bot 'mybots:hangs' is thinking")
        table.child.sendintr()
        table.shows("Saved. To go on: pipsmith resume 1")


def test_the_menu_takes_an_own_bot(bot_folder, matches):
    with window("play") as table:
        table.shows("Choose a game.")
        table.child.send("1sAda,mybots:nothing\r\r")
        table.shows("has no function 'nothing'")
        table.child.send("sAda,mybots:Thrifty\r\r")
        table.shows("Ada's turn")
    assert [seat.bot for seat in Table(matches, 1).seats] == [None, "mybots:Thrifty"]
