"""What the table says of effects that have conditions, and what it hides when asked to."""

import pytest

from pipsmith.games.lockwork.rules.conditions import When
from pipsmith.games.lockwork.rules.effects import Effect
from pipsmith.games.lockwork.web.gists import gist
from pipsmith.web.boards import board_for
from tests.games.lockwork.web.houses import second, with_muscle
from tests.games.lockwork.web.markup import start

__all__ = ["start"]

BOARD = board_for("lockwork")
OPENED = "draw 30; draw AS 2S KS AH 9C; play AS; draw 9H"
"""With the Watchmaker the dial is on 5."""


def labels(run):
    return {move: each.get("aria-label") for move, each in run.look().moves.items()}


def test_a_card_names_whoever_moves_it_grows_its_chain_or_pays_for_it(start):
    said = labels(start(house=second(number=30, band=25)).play(OPENED))
    assert said["play 2S"] == (
        "2 of spades: Smooth ×2, Digger, Watchmaker, +8 to 13, in the band,"
        " pays 126 with Courier +20. Chain 2."
    )
    assert said["play AH"] == (
        "Ace of hearts: Twin ×3, Turncoat, +3 to 8, in the band,"
        " pays 136 with Jeweller +14 and Courier +20. Chain 1."
    )
    assert said["play 9H"] == "9 of hearts: No link, −9 to −4, under the band."


def test_each_card_shows_the_chain_that_it_would_leave(start):
    run = start(house=second(number=30, tools=["chalk"])).play(f"{OPENED}; play 2S; draw chalk")
    hand = {held.item: held.preview for held in BOARD.picture(run.scene).crack.hand}
    left = [(hand[item].chain, hand[item].chain_fate) for item in ("KS", "9C", "chalk")]
    assert left == [(4, "grows"), (0, "ends"), (2, "stays")]
    assert len(run.look().classed("leaves")) == 5


def test_the_line_remembers_who_moved_each_card_though_the_tool_is_spent(start):
    run = start(house=second(number=30, band=25, tools=["chalk"]))
    run.play(f"{OPENED}; play 2S; draw chalk; use chalk; draw 3D; play 9C; draw 4D")
    line = BOARD.picture(run.scene).crack.line
    assert [([it.name for it in laid.sources], laid.extra_links) for laid in line] == [
        (["Watchmaker"], 0),
        (["Digger", "Watchmaker"], 1),
        (["Chalk"], 0),
    ]


def test_of_two_who_turn_a_card_up_one_is_named(start):
    run = start(house=second("turncoat", number=90, tools=["magnet"]))
    run.play("draw 90; draw 9S 9H magnet 2C 3C; play 9S; draw 4C; use magnet; draw 5C")
    assert "Twin ×3, Magnet, +27 to 36" in labels(run)["play 9H"]


def test_an_opener_whose_condition_failed_takes_no_credit(start):
    house = second("muscle", number=30)
    muscle = next(each for each in house["crew"] if each["id"] == "muscle")
    muscle["effect"] = muscle["effect"] | {"when": {"colour": "red"}}
    (laid,) = BOARD.picture(start(house=house).play(OPENED).scene).crack.line
    assert (laid.join, laid.times, laid.moved) == ("", None, "+1")


def test_the_links_ahead_are_priced_for_the_turns_that_they_would_take(start):
    run = start(house=second("gambler", number=30)).play(f"{OPENED}; play 2S; draw 3S")
    assert BOARD.picture(run.scene).crack.chain_pay == [2, 6, 18, 30]


def test_a_call_says_who_adds_to_it(start):
    run = start(house=second(number=30, band=25)).play(f"{OPENED}; play AH; draw 3D")
    markup = run.look()
    assert "Call it for 136 Cut (Jeweller +14, Courier +20)" in markup.text
    assert len(markup.classed("bonus")) == 2


def test_a_link_with_two_sources_is_listed_once(start):
    run = start(house=second("tailor painter")).play("draw 6; draw AS 2S KS 3H AD")
    links = [link for link, _ in BOARD.picture(run.scene).links]
    assert links == ["Twin ×3", "Smooth ×3", "Shade ×1"]


@pytest.mark.parametrize(("crew", "said"), [("cat", True), ("turncoat", False)])
def test_red_is_said_to_go_down_only_where_it_always_does(start, crew, said):
    run = start(house=second(crew, number=30)).play("draw 30; draw AS 2S KS 3H AD")
    assert ("red down" in run.look().text) == said


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (Effect(red_times=2), "Moves down ×2"),
        (Effect(chain_add=1, when=When(suit="spades")), "Spade link: chain +2"),
        (Effect(red_goes_up=True, when=When(rank_at_least=7)), "Red 7–K: goes up"),
        (Effect(applications=2, when=When(link="any")), "Any link: move ×2"),
        (Effect(value_times=3, when=When(link="none")), "Unlinked card: ×3"),
        (Effect(standing_add=20, when=When(par="within")), "Within par: +20 Cut"),
    ],
)
def test_a_gist_gives_the_condition_and_then_the_effect(effect, words):
    assert gist(effect) == words


def test_with_previews_hidden_nothing_on_the_table_depends_on_where_a_card_lands(start):
    """Two houses that differ only in what the Watchmaker does to the cards still in hand."""

    def table(adds, **options):
        house = second("watchmaker", number=30, tools=["chalk"])
        watchmaker = next(each for each in house["crew"] if each["id"] == "watchmaker")
        watchmaker["effect"] = watchmaker["effect"] | {"card_drift": adds}
        watchmaker["text"] = "Nudges the dial."
        run = start(house=house, **options)
        markup = run.play("draw 30; draw 9S 2S 3C 9H chalk; play 9S; draw 4S").look()
        return markup.html.replace(f"+{adds}", "").replace(run.scene.url, "")

    assert table(77) != table(11)
    hidden = table(77, hide_previews=True)
    assert hidden == table(11, hide_previews=True)
    assert not any(word in hidden for word in ("data-ghost", "data-confirm", "leaves", "No link"))
    assert all(words in hidden for words in ('aria-label="9 of hearts"', "same rank", "Alarm"))


def test_every_word_on_the_table_follows_a_changed_effect(start):
    markup = start(house=with_muscle({"first_card_times": 5})).play("draw 20; draw AS 2S 3S 4S 5S")
    html = markup.look().html
    assert "First card ×5" in html
    assert "counts 5 times" in html
    assert "double" not in html


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"reverse": True, "red_goes_up": True}, "Muscle All cards go down"),
        ({"link": "twin", "multiplier": 2}, "Muscle Twin ×3"),
        ({"chain_add": 1, "when": {"link": "none"}}, "Muscle No effect"),
    ],
)
def test_a_gist_tells_what_comes_of_an_effect(start, effect, words):
    assert words in start(house=with_muscle(effect)).play("draw 20").look().text


@pytest.mark.parametrize(("percent", "refunds"), [(0, False), (25, True)])
def test_a_refund_is_told_of_only_where_there_is_one(start, percent, refunds):
    house = with_muscle({}) | {"fence": {"refund_percent": percent}}
    assert ("A recruit refunds part" in start(house=house).play("draw 20").look().text) == refunds
