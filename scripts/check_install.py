"""Installs pipsmith outside the checkout, and plays each game in the terminal and in Chromium.

It installs the wheel, or with --git this repository's last commit. The new environment has only
the dependencies that pipsmith declares, and is made read-only before it is used.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from tests.web.browser.tab import Tab, launch  # noqa: E402

GAMES = {"lockin": "casual,best", "lockdice": "casual,casual", "lockwork": "casual", "crib": "best"}


def run(*command, **how):
    done = subprocess.run(command, input="", capture_output=True, text=True, **how)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}\n{done.stderr}")
    return done.stdout


def install(folder, python, from_git):
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        source = next(folder.glob("pipsmith-*.whl"))
    run(python, "-m", "venv", folder / "env")
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", "-c", ROOT / "requirements.lock", source)
    for package in (folder / "env").rglob("site-packages/pipsmith"):
        for path in (package, *package.rglob("*")):
            path.chmod(path.stat().st_mode & ~0o222)
    return programs / "pipsmith"


def in_the_terminal(pipsmith, **place):
    for game, seats in GAMES.items():
        record = f"{game}.json"
        run(pipsmith, "play", game, "--seats", seats, "--seed", "1", "--save", record, **place)
        assert json.loads(run(pipsmith, "replay", record, "--json", **place))["result"], game
        print(f"{game}: played to its end in the terminal")
    figures = run(pipsmith, "sim", "lockin", "--games", "1000", "--json", **place)
    assert json.loads(figures)["games"] == 1000


def in_the_browser(pipsmith, **place):
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    server = subprocess.Popen([pipsmith, "serve", "--port", "0"], **quiet, **place)
    try:
        with sync_playwright() as playwright:
            tab = Tab(launch(playwright), server.stdout.readline().split()[-1])
            for key, game in enumerate(GAMES, 1):
                tab.open("/").key(str(key)).at_table().prefer(speed="instant")
                if game == "crib":
                    tab.key("Enter").reach(2)
                for _ in range(5 * (game != "crib")):
                    tab.await_turn()
                    tab.any_move()
                tab.check()
                print(f"{game}: played in the browser")
    finally:
        server.terminate()
        server.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true")
    parser.add_argument("--python", default=sys.executable, help="The Python to install it for.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = install(Path(scratch), given.python, given.git)
        own = {"PIPSMITH_HOME": str(Path(scratch) / "home")}
        in_the_terminal(command, cwd=scratch, env=os.environ | own)
        in_the_browser(command, cwd=scratch, env=os.environ | own)
