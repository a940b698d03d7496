"""Users' bots for Lock In, good and bad. The fixture `bot_folder` copies this as `mybots.py`."""

import os
import sys
import time
from pathlib import Path

HERE = Path(__file__).parent


def note(file):
    with (HERE / file).open("a") as lines:
        print(os.getpid(), file=lines)


if __name__ == "mybots":
    note("imported")


def thrifty(state):
    """It stops as soon as it may, which `casual` does not."""
    moves = [str(move) for move in state.legal_moves()]
    return "stop" if "stop" in moves else moves[-1]


best = Thrifty = thrifty


def dicey(state, random):
    return random.choice(state.legal_moves())


def for_lockin(state, random):
    return thrifty(state)


for_lockin.game = "lockin"


def raises(state):
    raise FileNotFoundError(HERE / "weights.npy")


def exits(state):
    sys.exit(3)


def reads(state):
    return input()


def dies(state):
    os._exit(1)


def hangs(state):
    note("hung")
    time.sleep(600)


def hangs_once(state):
    return thrifty(state) if (HERE / "hung").exists() else hangs(state)


def compiles(state):
    from pipsmith.core.compiling import tell_watcher

    for _ in range(0 if (HERE / "compiled").exists() else 30):
        tell_watcher()
        time.sleep(0.1)
    note("compiled")
    return thrifty(state)


def cheats(state):
    return "lock 99"


def forgets(state):
    pass


def shouts(state):
    print("noise" * 100_000)
    os.write(2, b"noise")
    return thrifty(state)
