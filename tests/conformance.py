"""What every game must do. Any game behind the `pipsmith.games` entry points can be checked:

def test_my_game(tmp_path):
    check_game("mygame", {"players": 3}, tmp_path, seed=1, view_keys={"board"})
"""

import json
import pickle
from collections import Counter
from itertools import islice
from math import comb
from random import Random

import pytest

import pipsmith
from pipsmith.core.bots import bot_move, random_bot
from pipsmith.core.registry import find

# Checking every position would take minutes. These are checked in depth: the first few of each
# kind, and a steady sample of the rest.
FIRST_OF_A_KIND = 2
ONE_IN = 60

MOST_OUTCOMES = 8000
NEVER_MOVES = ["", "xyzzy", "roll 1 2 3", "dice", "draw", "dice 99", "draw nothing\nat all"]

_rolls_checked = set()


def check_game(
    game,
    options,
    folder,
    *,
    seed,
    bot=random_bot,
    cap=20_000,
    may_stall=False,
    view_keys=(),
    law=None,
):
    """Play one seeded game, check it throughout, and return its last state.

    `law(before, move, after)` asserts whatever the game conserves, and is called for every move.
    A game that `may_stall` is allowed to reach the cap unfinished.
    """
    random, casual = Random(seed), find(game).bot("casual")
    assert find(game).rulebook().strip()
    state = pipsmith.new(game, **options)
    moves, kinds, keepsakes = [], Counter(), []
    while state.actor is not None and len(moves) < cap:
        assert state.result() is None
        move = state.chance().sample(random) if state.actor == "chance" else bot(state, random)
        kinds[kind := _kind(state)] += 1
        if kinds[kind] <= FIRST_OF_A_KIND or len(moves) % ONE_IN == 0:
            keepsakes.append((state, state.view(), hash(state), state.events))
            check_position(state, set(moves), random, view_keys)
            if state.actor != "chance":
                bot_move(casual, "casual", state, Random(seed))
        after = state.play(move)
        if law:
            law(state, move, after)
        state = after
        moves.append(str(move))
    assert state.actor is None or may_stall, f"unfinished after {cap} moves"
    check_position(state, set(moves), random, view_keys)
    for earlier, *as_it_was in keepsakes:
        assert [earlier.view(), hash(earlier), earlier.events] == as_it_was, "a state changed"
    check_record(game, options, moves, state, folder)
    return state


def _kind(state):
    if state.actor == "chance":
        return type(state.chance()), state.chance().count
    return frozenset(move.verb for move in state.legal_moves())


def check_position(state, other_moves, random, view_keys):
    check_value(state)
    check_view(state, view_keys)
    others = [*NEVER_MOVES, *random.sample(sorted(other_moves), min(len(other_moves), 8))]
    if state.actor == "chance":
        check_chance(state, random)
        verb = state.chance().sample(random).verb
        others = [move for move in others if move in NEVER_MOVES or not move.startswith(verb)]
    else:
        with pytest.raises(pipsmith.PipsmithError):
            state.chance()
        (check_end if state.actor is None else check_seat)(state)
    for move in sorted(set(others) - set(map(str, state.legal_moves()))):
        check_refused(state, move)


def check_value(state):
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy), copy.events) == (state, hash(state), state.events)
    with pytest.raises(AttributeError):
        state.events = ()


def check_view(state, keys):
    view = state.view()
    assert set(keys) <= set(view), f"the view lacks {set(keys) - set(view)}"
    # The text of the two shows up a tuple or a key that is no string.
    text = repr(view)
    assert repr(json.loads(json.dumps(view, allow_nan=False))) == text
    _empty(view)
    assert repr(state.view()) == text, "the view shares data with the state"


def _empty(data):
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            _empty(part)
        data.clear()


def check_seat(state):
    moves = state.legal_moves()
    assert state.actor in range(state.players), "`actor` and `players` are properties"
    assert isinstance(moves, tuple)
    assert 0 < len(moves) == len(set(map(str, moves)))
    for move in moves:
        assert move.verb in state.verbs
        check_move(state, move)


def check_move(state, move):
    after = state.play(move)
    assert state.parse(str(move)) == move
    typed = state.play(f" {str(move).swapcase().replace(' ', '  ')} ")
    assert (typed, hash(typed), typed.events) == (after, hash(after), after.events)
    for event in after.events:
        sentence = str(event)
        assert sentence.isprintable(), sentence
        assert sentence.endswith((".", "!")), sentence


def check_chance(state, random):
    request = state.chance()
    assert state.legal_moves() == ()
    assert request.count > 0
    check_move(state, request.sample(random))
    for move, _ in islice(request.outcomes(), 3):
        check_move(state, move)
    if isinstance(request, pipsmith.Draw):
        assert isinstance(request.pool, tuple)
        if (ways := comb(len(request.pool), request.count)) <= MOST_OUTCOMES // 4:
            check_weights(request, ways)
    elif (roll := (request, request.handfuls)) not in _rolls_checked:
        _rolls_checked.add(roll)
        check_weights(request, request.sides**request.count)


def check_weights(request, total):
    outcomes = list(islice(request.outcomes(), MOST_OUTCOMES))
    assert len({move for move, _ in outcomes}) == len(outcomes)
    assert all(type(weight) is int and weight > 0 for _, weight in outcomes)
    weights = sum(weight for _, weight in outcomes)
    assert weights == total if len(outcomes) < MOST_OUTCOMES else weights <= total


def check_end(state):
    result = state.result()
    assert state.legal_moves() == ()
    assert json.loads(json.dumps(result)) == result
    assert len(result["scores"]) == state.players
    won_with = {result["scores"][seat] for seat in result["winners"]}
    assert won_with <= {max(result["scores"])}, "where the lowest wins, give scores as negatives"


def check_refused(state, move):
    with pytest.raises(pipsmith.IllegalMove) as caught:
        state.play(move)
    check_message(caught.value)


def check_message(error):
    """An error for a user is one short line."""
    message = str(error)
    assert isinstance(error, pipsmith.PipsmithError)
    assert message.splitlines() == [message], message
    assert len(message) < 400, message
    assert "\x1b" not in message
    message.encode()


def check_record(game, options, moves, state, folder):
    path = folder / "game.json"
    edition = {"edition": options["edition"]} if "edition" in options else {}
    own = {key: value for key, value in options.items() if key not in edition}
    record = {"format": 1, "game": game, **edition, "options": own, "moves": moves}
    path.write_text(json.dumps(record), encoding="utf-8")
    match = pipsmith.load(path)
    assert (match.state, hash(match.state)) == (state, hash(state))
    match.save(path)
    saved = json.loads(path.read_bytes())
    assert saved["moves"] == moves
    assert pipsmith.new(
        saved["game"], edition=saved["edition"], **saved["options"]
    ) == pipsmith.new(game, **options)
