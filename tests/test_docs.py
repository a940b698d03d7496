"""Runs the examples in the README and docs/, a page at a time in a scratch folder.

`>>>` sessions are doctests, which pytest collects itself. This runs the other `python` blocks, and
the shell blocks: those fenced as `sh`, `bash` or `console`, or that call pipsmith or python. The
folder starts with `examples` and a finished Lock In record, `game.json`.

A comment on the line before a block changes what is done with it:

    <!-- not run: REASON -->
    <!-- file: NAME -->         it is saved for later blocks, and not run
"""

import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
import typer
from markdown_it import MarkdownIt

from pipsmith.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
OWN_BOTS = ROOT / "docs/own-bots.md"
"""It ends in a browser, so tests/web/browser/test_own_bots_page.py runs it."""

CALLS = re.compile(r"(^|\| *)(\w+=\S* +)*(pipsmith|python)( |$)", re.MULTILINE)
NEVER_RUN = re.compile(
    r"^(\w+=\S* +)*((make|pip|pipx|uv|git|sudo|docker|curl|dask|pytest)\b"
    r"|python (benchmarks/|scripts/|-m pip )|pipsmith( serve| +--public-url| +--bot| *$| *#))",
    re.MULTILINE,
)
"""Blocks that install, serve, call a server or benchmark need no comment to be left out."""
DIRECTIVE = re.compile(r"<!-- (not run|file): (.+) -->\s*")


def tokens(text):
    return MarkdownIt().enable("table").parse(text)


def blocks(text):
    """Each block's kind and its text. The kind is `python`, `sh`, `not run` or a file's path."""
    for before, token in pairwise(tokens(f"Start.\n\n{text}")):
        if token.type not in ("fence", "code_block"):
            continue
        language, code = token.info.strip(), token.content
        if prompted := re.findall(r"^\$ ((?:.*\\\n)*.*\n)", code, re.MULTILINE):
            code = "".join(prompted)
        if directive := DIRECTIVE.fullmatch(before.content):
            yield Path(directive[2]) if directive[1] == "file" else "not run", code
        elif language == "python" and ">>>" not in code:
            yield "python", code
        elif language in ("sh", "bash", "console") or (not language and CALLS.search(code)):
            yield "not run" if NEVER_RUN.search(code) else "sh", code


def run_page(text, folder):
    """Gives what its blocks print."""
    printed = ""
    shutil.copy(ROOT / "tests/playthroughs/lockin.json", folder / "game.json")
    shutil.copytree(ROOT / "examples", folder / "examples")
    path = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    for kind, code in blocks(text):
        if isinstance(kind, Path):
            (folder / kind).write_text(code, encoding="utf-8")
        elif kind != "not run":
            program = [sys.executable] if kind == "python" else ["sh", "-e"]
            ran = subprocess.run(
                [*program, "-c", code],
                cwd=folder,
                env=os.environ | path,
                input=b"",
                capture_output=True,
                timeout=300,
            )
            assert ran.returncode == 0, f"{code}\n{ran.stderr.decode(errors='replace')}"
            printed += ran.stdout.decode(errors="replace")
    return printed


def unknown_words(text):
    """Commands and flags that pipsmith lacks, among those named in a sentence or in any block."""
    spans = [
        child.content
        for token in tokens(text)
        for child in token.children or ()
        if child.type == "code_inline"
    ]
    code = "\n".join([*spans, *(code for _, code in blocks(text))]).replace("\\\n", " ")
    for line in re.findall(r"(?:^|\| *)pipsmith ([^|#&;\n]*)", code, re.MULTILINE):
        yield from unknown_in(line.split())


def unknown_in(words):
    command = typer.main.get_command(app)
    context = typer.Context(command)
    while words and hasattr(command, "list_commands") and not words[0].startswith("-"):
        if words[0] not in command.list_commands(context):
            # A placeholder such as GAME, a file or the example game leaves the flags unsettled.
            return [words[0]] if re.fullmatch("(?!pig)[a-z]+", words[0]) else []
        command, words = command.get_command(context, words[0]), words[1:]
    known = {flag for param in command.params for flag in (*param.opts, *param.secondary_opts)}
    return [
        flag for flag in re.findall(r"--[a-z-]+", " ".join(words)) if flag not in {*known, "--help"}
    ]


def name(page):
    return page.relative_to(ROOT).as_posix()


needs_a_shell = pytest.mark.skipif(not shutil.which("sh"), reason="The examples are for sh.")


@pytest.mark.slow
@needs_a_shell
@pytest.mark.parametrize("page", [page for page in PAGES if page != OWN_BOTS], ids=name)
def test_a_page_s_examples_run(page, tmp_path):
    run_page(page.read_text(encoding="utf-8"), tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_commands_and_flags_that_a_page_names_exist(page):
    assert list(unknown_words(page.read_text(encoding="utf-8"))) == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_a_page_s_links_and_pictures_lead_to_files(page):
    parts = [part for token in tokens(page.read_text("utf-8")) for part in token.children or ()]
    links = [part.attrs.get("href") or part.attrs.get("src") or "" for part in parts]
    files = [link.partition("#")[0] for link in links if ":" not in link]
    assert [file for file in files if not (page.parent / file).exists()] == []


@needs_a_shell
@pytest.mark.parametrize(
    "page",
    [
        "    pipsmith replay missing.json\n    true",
        "```console\n$ test -f \\\n  missing.json\nits output\n```",
        "<!-- file: own.py -->\n```python\nx = 0\n```\n\n```python\nfrom own import x\n1 / x\n```",
    ],
)
def test_a_broken_example_is_caught(page, tmp_path):
    with pytest.raises(AssertionError, match=r"missing\.json|ZeroDivisionError"):
        run_page(page, tmp_path)


def test_what_serves_or_is_marked_is_left_out_but_its_flags_are_still_checked():
    page = (
        "    pipsmith serve --prot 80\n\n<!-- not run: it waits for a person -->\n\n"
        "    pipsmith play lockin --rounds 3 --heat 2\n\nSee `pipsmith reveiw FILE`."
    )
    assert [kind for kind, _ in blocks(page)] == ["not run", "not run"]
    assert list(unknown_words(page)) == ["reveiw", "--prot", "--heat"]
