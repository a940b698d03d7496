"""Lock Dice's table, read as markup."""

import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import product
from random import Random

import pytest

from pipsmith.coach.advice import Advice
from pipsmith.core.dealer import Dealer
from pipsmith.core.evaluation import Appraisal
from pipsmith.games.lockdice import GAME
from pipsmith.games.lockdice.web.board import BOARD
from pipsmith.store.matches import Seat
from pipsmith.tables.timeline import Timeline
from pipsmith.web.frames import draw_scene
from pipsmith.web.scene import Scene
from tests.games import rule_keys
from tests.web.markup import words

VARIANTS = rule_keys.variants("lockdice")
EVERY_VARIANT = dict.fromkeys(VARIANTS, True)
NAMES = ("You", "Ada", "<i>" + "W" * 37, "Di", "Ed", "Flo", "Gus", "Hal")
SET_UP = "dice 1; dice 1 2; dice 2 5 3; dice 6 1 4; anchor 2; dice 1 3 6; anchor 1; dice 5 5 2"
"""You start, with 5 1 3 6 against Ada's 6 5 5 2."""


def levels(tool, skill):
    return {"levels": {"tool": tool, "skill": skill}}


def scene_after(moves="", *, real_dice=False, players=2, **options):
    """One person holds every seat. The scene follows its timeline as that is played on."""
    setup = GAME.set_up({"players": players, **options})
    timeline, names = Timeline(setup.first_state, Dealer("table")), NAMES[:players]
    for move in filter(str.strip, moves.split(";")):
        timeline.take(move, "person")
    mine = frozenset([*range(players), *["chance"] * real_dice])
    return Scene(
        setup, timeline, tuple(map(Seat, names)), names, "live", real_dice, None, 1, None, mine
    )


def positions(seed, **how):
    """Every position of a random game that a page can show."""
    first, random = scene_after(**how), Random(seed)
    timeline = first.timeline
    while True:
        if not first.real_dice:
            timeline.deal()
        state = timeline.state
        yield replace(first, status="live" if state.actor is not None else "finished")
        if state.actor is None:
            return
        # Rekeying at every chance would never let the game end.
        moves = [m for m in state.legal_moves() if m.verb != "rekey" or random.random() < 0.1]
        timeline.take(random.choice(moves) if moves else state.chance().sample(random), "person")


class Page(HTMLParser):
    def __init__(self, scene):
        super().__init__()
        self.regions, self.prompt = draw_scene(scene)
        self.elements, self._words = [], []
        self.feed("".join(self.regions.values()))
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self._words.append(data)

    def having(self, attribute):
        return [each for each in self.elements if attribute in each]

    def of_class(self, name):
        return [each for each in self.having("class") if name in each["class"].split()]

    def presses(self):
        """What each button would play, and each way of filling in the marks on the pins."""
        presses = [json.loads(each["data-moves"]) for each in self.having("data-moves")]
        pins = {}
        for radio in self.elements:
            if radio.get("type") == "radio":
                pins.setdefault(radio["name"], []).append(radio["value"])
        if pins:
            lead = json.loads(self.of_class("marks")[0]["data-lead"])
            presses += [[*lead, " ".join(["dice", *dice])] for dice in product(*pins.values())]
        return presses


def played(state, moves):
    for move in moves:
        state = state.play(move)
    return state


GAMES = [
    {"players": 2},
    {"players": 2, "house": levels(3, 3), **EVERY_VARIANT},
    {"players": 3, "house": levels(3, 3), "replacement": True, "rekey": True},
    {"players": 5, "house": levels(4, 5), "difficulty": True},
    {"players": 8, "house": levels(6, 6), "rekey": True},
    {"players": 2, "house": {"levels": {"tool": 5, "top": 12, "skill": 11}, "xp": {"level": 40}}},
    {"players": 2, "house": levels(3, 3) | {"sides": 4, "lock_dice": 12}, **EVERY_VARIANT},
    {"players": 3, "house": levels(6, 6) | {"sides": 10, "lock_dice": 3}, "overlift": True},
]


@pytest.mark.slow
@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_every_position_offers_its_legal_moves_and_favours_none(game, real_dice):
    for scene in positions(5, real_dice=real_dice, **game):
        page, state = Page(scene), scene.state
        presses, legal = page.presses(), {str(move) for move in state.legal_moves()}
        for moves in presses[:12]:
            played(state, moves)
        if state.actor == "chance" and not presses:
            assert page.of_class("keypad")[0]["data-count"] == str(state.chance().count)
        elif state.actor != "chance":
            assert {moves[0] for moves in presses} == legal
        keys = [
            each["aria-keyshortcuts"]
            for each in page.having("data-moves")
            if "aria-keyshortcuts" in each and "data-shuts" not in each
        ]
        assert len(set(keys)) == len(keys)
        if len(legal) > 1:
            assert (
                not page.of_class("primary") + page.of_class("worth") + page.having("data-forced")
            )
            assert "Best" not in page.text
        assert not any(each["tag"] == "i" for each in page.elements)
        assert page.prompt
        assert BOARD.summary(scene)
    assert page.of_class("victory")


def test_a_watcher_a_replay_and_an_abandoned_game_draw_with_nothing_to_press():
    phases = set()
    for scene in positions(2, real_dice=True, house=levels(3, 3), **EVERY_VARIANT):
        if scene.state.phase not in phases:
            phases.add(scene.state.phase)
            watching = replace(scene, mine=frozenset())
            for each in (
                watching,
                replace(watching, replay=True),
                replace(scene, status="abandoned"),
            ):
                page = Page(each)
                assert page.of_class("challenge")
                assert not page.presses() + page.having("data-move")
    assert len(phases) == 14


@pytest.mark.parametrize("replay", [False, True])
def test_advice_is_shown_on_the_board(replay):
    marked = set()
    for scene in positions(2, players=3, house=levels(3, 3), rekey=True):
        for best in scene.state.legal_moves()[1:]:
            if best.verb in marked or best.verb in ("rekey", "keep"):
                continue
            marked.add(best.verb)
            rest = [Appraisal(m, 0.25, 0, "") for m in scene.state.legal_moves() if m != best]
            advice = Advice("win", scene.state.actor, (Appraisal(best, 0.61, 0, ""), *rest))
            mine = frozenset() if replay else scene.mine
            page = Page(replace(scene, advice=advice, replay=replay, mine=mine))
            assert len(page.of_class("best")) == 1
            assert "Best 61%" in page.text
    assert marked == {"anchor", "pick", "raise", "swap"}


def test_advice_adds_no_button_to_the_dock_and_takes_none_away():
    advised = set()
    for scene in positions(2, players=5, house=levels(3, 3), rekey=True, replacement=True):
        for best in scene.state.legal_moves()[1:]:
            if best.verb in advised:
                continue
            advised.add(best.verb)
            rest = [Appraisal(m, 0.25, 0, "") for m in scene.state.legal_moves() if m != best]
            advice = Advice("win", scene.state.actor, (Appraisal(best, 0.61, 0, ""), *rest))
            before, after = (
                re.findall(r'data-key="(.*?)"', Page(each).regions["actions"])
                for each in (scene, replace(scene, advice=advice))
            )
            assert after == before
    assert advised >= {"pick", "build", "rekey", "swap"}


@pytest.mark.parametrize(
    ("options", "tags"),
    [
        ({}, []),
        ({"rekey": True, "house": levels(2, 2)}, ["1 variant"]),
        (EVERY_VARIANT, ["6 variants"]),
        ({"house": levels(2, 2)}, ["House"]),
    ],
)
def test_the_board_says_when_the_game_is_not_the_plain_one(options, tags):
    assert re.findall('varied">(.*?)<', Page(scene_after(**options)).regions["board"]) == tags


def test_the_bench_shows_the_window_the_tries_and_the_odds():
    scene = scene_after(f"{SET_UP}; pick 2; roll; dice 1 5", house=levels(2, 2))
    page = Page(scene)
    (drawing,) = page.of_class("live")
    assert drawing["aria-label"] == "Pins 6 5 5 2. Set: pin 2 and 3. In the window: pin 1."
    assert "1 try left" in page.text
    # A 6 with the one try, and then a 2 with two: 1/6 × 11/36.
    assert "5.1% to open from here" in page.text
    assert page.prompt.startswith("A 6 on the front pin brings both tries back.")


def test_challenge_pins_say_who_rolled_them_and_a_target_its_odds():
    page = Page(scene_after(SET_UP))
    assert "You: 2 5 3" in page.text
    assert "Ada: 6 1 4" in page.text
    # Three groups, with one try at each.
    assert "0.5% to open" in page.text


def test_the_race_shows_every_players_chance():
    ada = "pick 2; roll; dice 6; roll; dice 5; roll; dice 2; raise skill; wait"
    yours = "pick 1; roll; dice 5; roll; dice 1; roll; dice 3; roll; dice 6; raise tool"
    text = Page(scene_after(f"{SET_UP}; {ada}; {yours}")).text
    # Yours is six pins, with two tries at each: (11/36) ** 6.
    assert re.findall(r"([<\d.]+%)to win in a turn", text) == ["0.1%", "<0.1%"]


def test_rolling_on_lasts_for_one_attack():
    def stretch(moves):
        (button,) = Page(scene_after(f"{SET_UP}; {moves}")).having("data-hold")
        return button["data-hold"]

    assert stretch("") == stretch("pick 2") == stretch("pick 2; roll; dice 6")
    assert stretch("") != stretch("pick 2; roll; dice 1")


def test_a_level_out_of_turn_is_its_owners_to_choose():
    scene = scene_after(f"{SET_UP}; pick 2; roll; dice 1", house={"xp": {"held": 6}})
    page = Page(replace(scene, mine=frozenset({1})))
    assert page.prompt == "Ada's lock held, and that XP makes a level. Raise Tool or Skill."
    assert not Page(replace(scene, mine=frozenset({0}))).presses()


def test_real_dice_can_give_every_outcome_of_an_attempt():
    scene = scene_after(SET_UP, real_dice=True, overlift=True, house=levels(3, 2))
    rolling = played(scene.state, ["pick 2", "roll"])
    possible = {rolling.play(dice) for dice, _ in rolling.chance().outcomes()}
    assert {played(scene.state, moves) for moves in Page(scene).presses()} == possible


def test_rivals_are_docked_in_the_order_of_their_locks():
    third_starts = "dice 1; dice 2 2 1; dice 1 2; dice 3 4; dice 5 6"
    locks = "; ".join(["anchor 1; dice 6 6 6 6"] * 3)
    page = Page(scene_after(f"{third_starts}; {locks}; pick 1; roll; dice 2", players=3))
    on_the_board, docked = (
        re.findall(r"data-moves=.*?(pick \d)", page.regions[each]) for each in ("board", "actions")
    )
    assert docked == on_the_board == ["pick 3", "pick 2"]


@pytest.mark.slow
def test_the_only_legal_move_is_routine_and_a_choice_is_not():
    forced = set()
    for game in ({"players": 6}, {"players": 2}):
        for scene in positions(5, house=levels(6, 3), **game):
            for each in Page(scene).having("data-moves"):
                assert ("data-routine" in each) == scene.forced
            if scene.forced:
                forced.add(scene.state.legal_moves()[0].verb)
    assert forced == {"anchor", "pick", "roll", "raise", "wait"}


def test_pins_and_players_are_named_without_stray_numbers_or_cuts():
    scene = scene_after("dice 1; dice 1 2; dice 2 5 3; dice 6 1 4")
    page = Page(replace(scene, names=("Bartholomew Smythe", "Ada")))
    assert "Bartholomew Smythe's own lock" in page.prompt
    assert "The 5 middle pin" in page.text
    assert "2 Ada" not in page.text


def test_a_swap_says_what_it_would_do():
    scene = scene_after(f"{SET_UP}; rekey tool; dice 1", **EVERY_VARIANT)
    labels = {each["data-key"]: each["aria-label"] for each in Page(scene).of_class("cover")}
    # 6 5 1 2 climbs and falls by 1 + 4 + 1.
    told = "Make pin 3 of Ada's lock a 1, which splits a group. Its check becomes 6"
    assert labels["swap 2 3"] == told
    assert "joins a group" in labels["swap 1 3"]


def test_larger_dice_are_drawn_and_spoken_of_as_they_are():
    moves = SET_UP.replace("dice 6 1 4", "dice 18 1 4") + "; pick 2"
    page = Page(scene_after(moves, house={"sides": 20, "overlift_margin": 4}, overlift=True))
    assert page.prompt.startswith("Roll an 18 to set the front pin.")
    assert "▲≤14" in page.text
    assert len(page.of_class("numbered")) == 4 + 2 * 3
    lengths = [each["style"] for each in page.of_class("lifts")]
    assert lengths == ["--key:75", "--key:44", "--key:44", "--key:37"]


def test_a_summary_says_where_the_game_stands():
    assert BOARD.summary(scene_after()) == "Setting up the locks."
    assert BOARD.summary(scene_after(SET_UP)) == "2 locks standing. Your turn."


def test_the_set_up_screen_has_every_variant_and_remembers_it(client):
    client.room("lockdice", seats=[{}, {}], options={"rekey": True})
    page = client.http.get("/new/lockdice").text
    assert all(f'name="options.{name}"' in page for name in VARIANTS)
    assert 'name="options.rekey" checked' in page
    assert 'name="options.overlift" checked' not in page


def test_the_lock_under_attack_gives_the_same_chance_as_the_bench():
    failed = f"{SET_UP}; pick 2; dice 1 1 1"
    page = Page(scene_after(failed, difficulty=True, house=levels(3, 6)))
    # Three groups, with one try at each.
    assert "0.5%to open17% to set a pin" in page.text
    assert "0.5% to open from here" in page.text
    page = Page(scene_after(f"{failed}; roll; dice 6", difficulty=True, house=levels(3, 6)))
    assert "2.8%to openA pin is set" in page.text
    assert "2.8% to open from here" in page.text


def test_no_levels_are_promised_before_the_check():
    scene = scene_after(f"{SET_UP}; pick 2", real_dice=True, difficulty=True, house=levels(2, 3))
    assert not re.search("tries left|Window", Page(scene).text)


def bench_text(moves, **options):
    board = draw_scene(scene_after(f"{SET_UP}; {moves}", **options))[0]["board"]
    bench = board.partition('class="mat bench">')[2].partition("</section>")[0]
    pins = re.search(r"Pins ([\d ]+)", bench)[1]
    return pins, words(bench)


@pytest.mark.parametrize(
    ("moves", "pins", "title"),
    [
        ("wait", "6 5 5 2", "Ada waits"),
        ("wait; build 1", "2 5 3 6 1 4", "You build a lock"),
        ("wait; build 1; dice 4 4 1", "2 4 4 1", "You build a lock"),
        ("rekey tool; dice 3; swap 2 4", "6 5 5 3", "Ada rekeys a pin"),
        ("rekey tool; dice 3; keep", "2 5 3 6 1 4", "Ada changes nothing"),
    ],
)
def test_the_bench_moves_on_from_an_attack_to_whatever_is_done_next(moves, pins, title):
    opened = "pick 2; roll; dice 1 1 1 1; pick 1; roll; dice 5 1 3 6; raise skill"
    house = levels(4, 1) | {"lost_turns": 0}
    # You miss, lose your lock, and miss again.
    before = f"{opened}; pick 2; roll; dice 1 1 1 1"
    shown, text = bench_text(f"{before}; {moves}", house=house, rekey=True, replacement=True)
    assert shown == pins
    assert text.startswith(title)
    assert re.findall(r"\w+ \+\d XP", text) == (["Ada +1 XP"] if moves == "wait" else [])


def test_the_movers_lock_is_not_called_the_viewers_own():
    scene = scene_after(f"{SET_UP}; pick 2; roll; dice 1")
    text = Page(replace(scene, mine=frozenset({0}))).text
    assert "Own lock" not in text
    assert re.search("Ada.*Safe this turn", text)


def test_no_xp_is_promised_at_the_top_levels():
    top = levels(6, 6) | {"lost_turns": 0, "xp": {"level": 99}}
    short_of_it = top | {"levels": {"tool": 6, "skill": 6, "top": 7}}
    opened = "pick 2; roll; dice 6 5 5 2; pick 1" + "; roll; dice 2 2 2 2" * 6
    for moves, promise in (("pick 2", "XP so far"), (opened, "for 1 XP")):
        assert promise in Page(scene_after(f"{SET_UP}; {moves}", house=short_of_it)).text
        assert promise not in Page(scene_after(f"{SET_UP}; {moves}", house=top)).text
