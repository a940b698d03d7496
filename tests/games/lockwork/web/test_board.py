"""Lockwork's table, read from its markup."""

import json
import re
from itertools import pairwise
from random import Random

import pytest

from pipsmith.coach.advice import Advice, advise
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.settings import hints
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules.cards import RANK
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.rules.fence import SUPPLIES
from pipsmith.games.lockwork.web.gists import gist
from pipsmith.games.lockwork.web.scale import END, scale_for
from pipsmith.web.boards import board_for
from pipsmith.web.frames import draw_scene
from pipsmith.web.templating import macros
from tests.games.lockwork.web.houses import TO_THE_LINE, TOOLS, creeping, second, short
from tests.games.lockwork.web.markup import start

__all__ = ["start"]

BOARD = board_for("lockwork")
HOUSE = GAME.set_up({}).first_state.house


def a_likely_move(state, random):
    """Any move, but a call often enough to reach the Fence."""
    if state.actor == "chance":
        return str(state.chance().sample(random))
    moves = [str(move) for move in state.legal_moves()]
    eager = [move for move in moves if move.split()[0] in ("call", "leave", "buy")]
    return random.choice(eager if eager and random.random() < 0.6 and state.job < 12 else moves)


def check_position(run):
    state, markup = run.table.state, run.look()
    early = {"retire"} if state.won and state.phase in ("complication", *SUPPLIES) else set()
    swaps = {
        f"buy {recruit}"
        for move in state.legal_moves()
        if move.verb == "dismiss"
        for recruit in state.offers
        if recruit in state.house.members
        and Move("buy", (recruit,)) in state.play(move).legal_moves()
    }
    assert set(markup.moves) == {str(move) for move in state.legal_moves()} | early | swaps
    keys = [
        key for e in markup.having("aria-keyshortcuts") for key in e["aria-keyshortcuts"].split()
    ]
    assert all(keys.count(key) == 1 for key in keys if not key.isdigit())
    if state.actor == "chance":
        pool = {str(item) for item in state.chance().pool}
        assert {each["data-type"] for each in markup.having("data-type")} == pool
        assert markup.having("data-count")[0]["data-count"] == str(state.chance().count)
    if state.phase == "crack":
        for move, control in markup.moves.items():
            warned = state.play(move).phase == "fall" and not state.options.hide_previews
            assert ("data-confirm" in control) == warned, move
    if len(state.legal_moves()) > 1:
        assert not markup.classed("primary")
    assert not markup.classed("advice")
    assert "Coach:" not in markup.html


OPTIONS = [
    *({"heat": n % 5 + 1, "loadout": each.id} for n, each in enumerate(HOUSE.loadouts)),
    {"heat": 5},
    {"house": short("runner cat bookie", jobs=3, tools=TOOLS)},
    {"house": short("cat muscle", endless={"number_step": 5000})},
    {"edition": 2, "loadout": "workshop"},
    {"house": second(jobs=4, tools=["nitro", "magnet", "skeleton-key", "stopwatch"])},
    {"house": second(jobs=4), "hide_previews": True},
]


@pytest.mark.slow
@pytest.mark.parametrize("real", [False, True])
@pytest.mark.parametrize("case", range(len(OPTIONS)))
def test_every_position_draws_and_offers_exactly_its_legal_moves(start, case, real):
    run, random = start(real, "W" * 40, **OPTIONS[case]), Random(case)
    for count in range(60):
        check_position(run)
        if count % 15 == 0:
            for other in ({"mine": frozenset()}, {"status": "abandoned"}):
                assert not run.look(**other).moves
            assert not run.look(table=None, mine=frozenset(), replay=True).having("data-post")
        if run.table.state.actor is None:
            break
        run.play(a_likely_move(run.table.state, random))


def test_each_card_says_where_it_lands_and_what_that_pays(start):
    run = start(house=short()).play("draw 6; draw AS 2S KS 3H AD; play AS; draw 9C")
    labels = {move: each.get("aria-label") for move, each in run.look().moves.items()}
    assert labels["play 2S"] == "2 of spades: Smooth ×2, +4 to 6, on the number, pays 113. Chain 1."
    assert labels["play AD"] == "Ace of diamonds: Twin ×3, −3 to −1, under the band. Chain 1."
    assert labels["play KS"] == "King of spades: Smooth ×2, +26 to 28, at the alarm. Chain 1."
    assert labels["play 9C"] == "9 of clubs: No link, +9 to 11, in the band, pays 100."


def test_a_new_card_takes_the_key_of_the_one_that_left(start):
    run = start(house=short()).play("draw 6; draw AS 2S KS 3H AD; play 2S; draw KD")
    keys = {m: e["aria-keyshortcuts"] for m, e in run.look().moves.items() if "play" in m}
    assert keys == {"play AS": "1", "play KD": "2", "play KS": "3", "play 3H": "4", "play AD": "5"}


def test_the_deck_shows_what_is_left(start):
    markup = start(house=short()).play("draw 6; draw AS 2S KS 3H AD").look()
    assert markup.classed("suit-S")[0]["aria-label"] == "Spades: 3, 4, 5, 6, 7, 8, 9, 10, J, Q"
    assert "47 in the deck" in markup.text


def test_the_alarm_line_creeps_down_a_scale_that_stays_put(start):
    house = short(jobs=1)
    house["jobs"] |= {"number_from": [20], "gap": [5]}
    run = start(house=house).play("draw 20; draw AS AH 2S 2H 3D")
    angles, scales = [], set()
    for played, drawn in zip(
        ["AS", "AH", "2S", "2H", "3D"], ["4S", "5S", "6S", "7S", "8S"], strict=True
    ):
        run.play(f"play {played}; draw {drawn}")
        dial = BOARD.picture(run.scene).crack.dial
        angles.append(dial.alarm.angle)
        scales.add(dial.scale)
    assert angles[0] == angles[1] == angles[2] > angles[3] > angles[4]
    assert len(scales) == 1


@pytest.mark.parametrize("number", [1, 7, 35, 74, 129, 370, 5003, 123_456, 10**9])
@pytest.mark.parametrize(("band", "gap"), [(0, 1), (1, 2), (7, 11), (90, 40)])
def test_the_scale_has_a_place_for_every_reading(number, band, gap):
    scale = scale_for(number, band, gap)
    readings = sorted({-(10**6), -40, -1, 0, number // 2, number, number + band + gap, 10**12})
    angles = [scale.angle(reading) for reading in readings]
    assert angles[0] >= -END
    assert angles[-1] <= END
    assert all(low < high for low, high in pairwise(angles))
    assert scale.angle(number + band + 0.5) - scale.angle(number - band - 0.5) >= 8
    assert 3 <= len(scale.labels) <= 12
    assert scale.ticks.count("M") <= 110


def at_the_fence(start, **changes):
    run = start(house=short(**changes)).play("draw 6; draw AS 2S KS 3H AD; call; draw blackout")
    while run.table.state.actor == "chance":
        run.play(str(run.table.state.chance().deal(lambda size: 0)))
    return run


def test_what_is_sold_keeps_its_place_at_the_fence(start):
    run = at_the_fence(start)
    before = run.look()
    first, second = [move for move in before.moves if move.startswith("buy")][-2:]
    after = run.play(first).look()
    assert first not in after.moves
    assert after.moves[second]["aria-keyshortcuts"] == before.moves[second]["aria-keyshortcuts"]
    assert all(words in after.text for words in ("Bought", "Next: job 2", "Blackout", "53 cards"))


def test_what_is_too_dear_says_by_how_much(start):
    markup = at_the_fence(start, fence={"card_price": 130, "burn_price": 101}).look()
    assert "130 Cut, 30 short" in markup.text
    assert "A burn costs 101" in markup.text


def test_retiring_asks_twice_and_the_summary_adds_up(start):
    run = at_the_fence(start, jobs=1)
    assert "data-confirm" in run.look().moves["retire"]
    ending = BOARD.picture(run.play("retire").scene).ending
    assert (ending.verdict, ending.sum) == ("The run is won", "100 Cut earned, ×1 at Heat I")
    assert [(job.number, job.dials, job.cut) for job in ending.jobs] == [(1, "1/1", 100)]
    assert ending.tags == ["Real cards", "Not in the records"]
    assert not ending.share


def test_the_last_fall_is_the_obvious_move_and_loses_the_run(start):
    run = start(house=short("muscle")).play("draw 6; draw AS 2S KS 3H AD; play KS")
    assert "primary" in run.look().moves["fall muscle"]["class"]
    markup = run.play("fall muscle").look()
    assert all(words in markup.text for words in ("The crew is gone", "Fell, job 1", "Not reached"))
    assert BOARD.summary(run.scene) == "Lost on job 1 of 2 at Heat I, with a score of 0."


@pytest.mark.parametrize("facts", [{"crack": 0.5, "cut": 9}, {}], ids=["planner", "rollouts"])
@pytest.mark.parametrize("script", ["", "; play KS", "; call; draw blackout"])
def test_advice_marks_whichever_move_is_best(start, script, facts):
    run = start(house=short()).play(f"draw 6; draw AS 2S KS 3H AD{script}")
    while run.table.state.actor == "chance":
        run.play(str(run.table.state.chance().deal(lambda size: 0)))
    legal = run.table.state.legal_moves()
    facts = facts if run.table.state.phase == "crack" else {}
    for best in {move.verb: move for move in legal}.values():
        ranked = [Appraisal(m, 9 * (m == best), 1, "Why.", facts) for m in legal]
        ranked.sort(key=lambda each: -each.value)
        markup = run.look(advice=Advice("points", 0, tuple(ranked)))
        marked = [
            move
            for move, each in markup.moves.items()
            if "coach: best" in each.get("aria-label", "").lower()
            or "primary" in each.get("class", "")
        ]
        assert marked == [str(best)]
        assert f"{BOARD.phrase(run.scene, best)}. Why." in markup.text


def advice_of(*rows):
    """Each row is a move, its value, its chance to crack and its Cut."""
    moves = (
        Appraisal(Move(v, (c,)), net, 1, "", {"crack": p, "cut": cut}) for v, c, net, p, cut in rows
    )
    return Advice("points", 0, tuple(moves))


def test_the_best_slip_is_the_primary_button_and_no_card_in_hand_invites_a_tap(start):
    run = start(house=short()).play("draw 6; draw AS 2S KS 3H AD")
    markup = run.look(advice=advice_of(("slip", "KS", 27, 1, 27), ("play", "KS", -99, 0, 0)))
    assert [each["data-moves"] for each in markup.classed("primary")] == ['["slip KS"]']
    assert "Best" not in markup.html.partition('id="slip-sheet"')[0]


def test_of_two_identical_best_cards_only_the_first_has_enter(start):
    run = start(loadout="double-act", house=short()).play("draw 6; draw 3H 2S 2S KS AS")
    markup = run.look(advice=advice_of(("play", "2S", 27, 1, 27), ("play", "KS", -99, 0, 0)))
    keys = [each["aria-keyshortcuts"] for each in markup.having("data-place")]
    assert keys == ["1", "2 Enter", "3", "4", "5"]


def test_a_card_with_more_cut_than_the_best_says_why_it_is_not(start):
    run = start(house=short()).play("draw 6; draw AS 2S KS 3H AD")
    rows = [("AS", 45, 1, 45), ("2S", 44, 0.998, 46), ("3H", 39, 1, 39), ("AD", 30, 0.992, 47)]
    text = run.look(advice=advice_of(*(("play", *row) for row in rows))).text
    assert all(tag in text for tag in ("Best >99% 45", "As good >99% 46", "Riskier 99% 47"))
    assert text.count("As good") == 1


def test_the_win_has_its_moment_and_no_move_after_it_is_best(start):
    run = start(real=False, house=short(jobs=1)).play("call")
    markup = run.look(advice=advise(GAME, run.table.state), coach="ask")
    assert markup.classed("triumph")
    assert not markup.classed("primary")
    assert not any(word in markup.text for word in ("Best", "As good", "Hint"))
    assert not run.play("burn 2S").look().classed("triumph")


def test_with_real_cards_the_win_gives_way_to_the_draws_and_any_of_them_can_retire(start):
    run = start(house=short(jobs=1)).play("draw 6; draw AS 2S KS 3H AD; call")
    assert run.look().classed("triumph")
    assert "At random" not in run.look().text
    for _ in range(4):
        state = run.table.state
        for move in json.loads(run.look().moves["retire"]["data-moves"]):
            state = state.play(move)
        assert state.result() == {"scores": [100], "winners": [0]}
        run.play(str(run.table.state.chance().sample(Random(1))))
        assert not run.look().classed("triumph")


def test_the_bar_names_a_job_only_while_it_is_under_way(start):
    run = start(real=False, house=short())

    def bar():
        return " ".join(re.sub("<[^>]+>", "", draw_scene(run.scene)[0]["facts"]).split())

    assert bar().startswith("Job 1 of 2 · Dial 1")
    for script, words, summary in [
        ("call", "1 of /2 vaults opened", "Before job 2 of 2"),
        ("leave; call; leave", "Job 3 · Dial 1", "Won, and on job 3"),
        ("call", "Won · 3 vaults opened", "Won, and at the Fence"),
        ("retire", "Won · 3 vaults opened", "Won at Heat I"),
    ]:
        run.play(script)
        assert bar().startswith(words)
        assert BOARD.summary(run.scene).startswith(summary)


def test_a_tool_is_not_labelled_with_an_alarm_that_it_cannot_trip(start):
    run = start(house=creeping()).play(TO_THE_LINE)
    assert run.table.state.play("use chalk").crack.zone == "alarm"
    assert {held.item: held.preview.verdict for held in BOARD.picture(run.scene).crack.hand}[
        "chalk"
    ] == "Danger"
    assert run.look().moves["use chalk"]["aria-label"].endswith("Stays on 22, too high.")


def test_a_dial_under_the_band_is_not_too_high_when_the_line_falls_past_it(start):
    dragnet = {"cat": {"effect": {"slips": 9, "alarm_never_stops": True}}}
    run = start(house=creeping(()) | {"crew": dragnet})
    run.play("draw 20; draw KS 5C AD 2D 3D; play KS; draw 4D; play 5C; draw 5D")
    for slipped, drawn in zip("A23456", "6789TJ", strict=True):
        run.play(f"slip {slipped}D; draw {drawn}D")
    assert (run.table.state.crack.dial, run.table.state.crack.zone) == (18, "alarm")
    assert "Too high" not in run.look().text


def test_a_first_run_is_told_what_it_is_for(start):
    run = start(house=short())
    assert "pick the number that this dial must reach" in run.look().text
    assert "Open 2 vaults to win" in run.play("draw 6; draw AS 2S KS 3H AD").look().text
    assert "Spend Cut to get ready" in at_the_fence(start).look().text


@pytest.mark.parametrize("edition", range(1, GAME.edition + 1))
def test_every_card_and_entry_has_its_own_drawing_and_words(edition):
    entries = GAME.set_up({}, edition).first_state.house.entries
    defs = str(BOARD.macros.defs())
    ids = re.findall(r' id="([^"]+)"', defs)
    assert len(ids) == len(set(ids))
    assert {f"lw-{card}" for card in RANK} | {f"lw-is-{e}" for e in entries} <= set(ids)
    assert set(entries) <= set(macros("lockwork/emblems.html").drawn)
    assert all(gist(entry.effect) != "No effect" for entry in entries.values())


@pytest.mark.parametrize("key", sorted(set(hints(Effect)) - {"link", "multiplier", "when"}))
def test_every_effect_key_has_words(key):
    assert gist(Effect(**{key: 2})) != "No effect"


def test_a_designers_own_crew_is_drawn_and_stays_text(start):
    ghost = {"id": "ghost", "name": "<b>Ghost", "text": "<i>Boo", "price": 1}
    house = short("ghost") | {"crew": [*GAME.tables()["crew"], ghost | {"effect": {"band_add": 3}}]}
    markup = start(house=house).play("draw 6; draw AS 2S KS 3H AD").look()
    assert "<b>Ghost Band +3" in markup.text
    assert "<i>Boo" not in markup.html
