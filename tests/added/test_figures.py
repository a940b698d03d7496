"""What is shown of a view and a timeline, before either table draws it."""

from types import SimpleNamespace

import pytest

import pipsmith
from pipsmith.core.dealer import Dealer
from pipsmith.core.move import Move
from pipsmith.core.names import Cast
from pipsmith.core.registry import find
from pipsmith.tables.plain.figures import figures, gains
from pipsmith.tables.plain.pieces import Reader
from pipsmith.tables.plain.summary import facts, summary, verdict
from pipsmith.tables.plain.throws import recent
from pipsmith.tables.timeline import Timeline

NAMES = ("Ada", "Ben")


class Viewed:
    """A game that is nothing but a view, which may depend on the number of seats."""

    def __init__(self, view):
        self._view = view if callable(view) else lambda players: view

    def for_players(self, count):
        return {"players": count}

    def set_up(self, options):
        players = options.get("players", 2)
        state = SimpleNamespace(players=players, view=lambda: self._view(players), result=dict)
        return SimpleNamespace(first_state=state)


def read(some):
    return {
        each.label: " / ".join(" ".join(f"{p.kind}:{p.text}" for p in row) for row in each.rows)
        for each in some
    }


def shown(view):
    game = Viewed(view)
    table, seats = figures(game, game.set_up({}).first_state, Reader(NAMES, 6))
    return read(table), [read(seat) for seat in seats]


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ({"at_risk": 0}, {"At risk": "number:0"}),
        ({"open": True, "bid": None}, {"Open": "words:Yes", "Bid": "words:–"}),
        ({"odds": 2 / 3, "left": []}, {"Odds": "number:0.67", "Left": "words:–"}),
        ({"turn": 0, "round": 3}, {}),
        ({"turn": 17}, {"Turn": "number:17"}),
        ({"first_player": 0}, {"First player": "words:Ada"}),
        ({"last_die": 4, "top": "10s"}, {"Last die": "die:4", "Top": "card:10♠"}),
        ({"bag": ["silk", 3, "KH"]}, {"Bag": "tile:silk tile:3 card:K♥"}),
        ({"bid": {"seat": 1, "die": 5}}, {"Bid": "label:Seat words:Ben label:Die die:5"}),
        ({"shop": {"row": ["AS"], "tax": 2}}, {"Shop row": "card:A♠", "Shop tax": "number:2"}),
        ({"grid": [["X", None], [], [[1]]]}, {"Grid": "tile:X tile:– / words:– / tile:1"}),
        ({"a\x1b": "b\n\x1b[2J", "": ""}, {"A?": "words:b ?[2J", "–": "words:–"}),
    ],
)
def test_a_value_is_read_by_its_key_and_its_shape(view, expected):
    assert shown(view) == (expected, [{}, {}])


def test_a_very_long_list_says_how_much_is_left_out():
    assert shown({"pile": list(range(130))})[0]["Pile"].endswith("tile:99 words:and 30 more")


def test_lists_by_seat_become_columns_with_the_score_first():
    def view(players):
        seats = [{"chips": 3}, {"out": True}] + [{}] * players
        return {"hands": [["KH"]] * players, "seats": seats[:players], "scores": [7] * players}

    table, (ada, ben) = shown(view)
    assert not table
    assert list(ada.items()) == [
        ("Score", "number:7"),
        ("Hand", "card:K♥"),
        ("Chips", "number:3"),
        ("Out", "words:–"),
    ]
    assert (ben["Chips"], ben["Out"]) == ("words:–", "words:Yes")


def test_a_dict_keyed_by_seat_is_a_column_too():
    assert shown({"lives": {"0": 3, "1": 2}}) == (
        {},
        [{"Lives": "number:3"}, {"Lives": "number:2"}],
    )


@pytest.mark.parametrize("view", [{"dice": [3, 4]}, {"hand": ["a", "b"]}, {"piles": [3, 4]}])
def test_a_list_of_two_is_not_by_seat_just_because_two_are_playing(view):
    table, seats = shown(view)
    assert (len(table), seats) == (1, [{}, {}])


def played(game, moves, **options):
    first = pipsmith.new(game, **options)
    return first, Timeline.along(((m, "person") for m in moves.split(",")), first, Dealer(""))


def runs(first, timeline):
    return [
        (run.title(Cast(NAMES)), [piece.spoken for throw in run.throws for piece in throw.pieces])
        for run in recent(first, timeline).runs
    ]


def test_the_one_that_ended_a_turn_is_still_seen_with_whose_it_was(added):
    first, timeline = played("pig", "roll,dice 5,roll,dice 1", house={"sides": 8})
    bust = ("Ada rolled", ["5 on a d8", "1 on a d8"])
    assert runs(first, timeline) == [bust]
    for move in ("roll", "dice 7"):
        timeline.take(move, "person")
        assert recent(first, timeline).mover == 1
    assert runs(first, timeline) == [("Ben rolled", ["7 on a d8"]), bust]


def test_a_very_long_turn_shows_its_latest_dice(added):
    ((_, dice),) = runs(*played("pig", "roll,dice 2," * 60 + "roll,dice 3"))
    assert dice == ["2 on a d6"] * 11 + ["3 on a d6"]


def test_a_draw_is_forgotten_after_a_round_and_a_deal_is_not_shown_twice(added):
    house = {"hand": 1, "stall": 2}
    first, timeline = played("bazaar", "draw AS,draw 2S,draw KH 10D", house=house)
    assert runs(first, timeline)[0] == ("Drawn", ["king of hearts", "10 of diamonds"])
    view = figures(find("bazaar"), timeline.state, Reader(NAMES, 6))
    assert not recent(first, timeline).beside(view)
    for move in ("dig", "draw silk", "pass"):
        timeline.take(move, "person")
    assert runs(first, timeline) == [("Ada drew", ["silk"])]
    timeline.take("pass", "person")
    assert not runs(first, timeline)


def test_a_position_in_a_few_words(added):
    state = played("pig", "roll,dice 5,hold,roll,dice 6")[1].state
    assert facts(state) == ["Scores 5, 0"]
    assert summary(state, Cast(NAMES)) == "Ada 5, Ben 0."
    assert gains(state) == {Move("hold"): "+6"}
    assert (
        verdict({"scores": [4, 4], "winners": [0, 1]}, Cast(NAMES)) == "Ada and Ben share the win."
    )
