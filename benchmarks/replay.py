"""Replay time a move, for a short record and for one near the size limit."""

import json
import tempfile
import time
from pathlib import Path

import pipsmith

SET_UP = ["dice 1", "dice 1 2", "dice 1 2 3", "dice 4 5 6"] + ["anchor 1", "dice 1 2 3"] * 2


def endless_duel(moves):
    """Two players who never set a pin."""
    state, played = pipsmith.new("lockdice"), []
    for move in SET_UP:
        state = state.play(move)
    while len(played) < moves:
        move = state.legal_moves()[0] if state.actor != "chance" else None
        played.append(str(move or "dice" + " ?" * state.chance().count))
        state = state.play(played[-1])
    return SET_UP + played


def main():
    moves = endless_duel(700_000)
    with tempfile.TemporaryDirectory() as folder:
        path, costs = Path(folder) / "game.json", []
        for count in (7_000, 70_000, 700_000):
            path.write_text(json.dumps({"format": 1, "game": "lockdice", "moves": moves[:count]}))
            start = time.perf_counter()
            pipsmith.load(path)
            costs.append((time.perf_counter() - start) / count)
            size, ratio = path.stat().st_size / 1e6, costs[-1] / costs[0]
            print(
                f"{count:>8,} moves {size:5.1f} MB {costs[-1] * 1e6:5.1f} us a move {ratio:5.2f}x"
            )


if __name__ == "__main__":
    main()
