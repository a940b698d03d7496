"""Simulated players, whose games are saved as a person's would be."""

from random import Random

from pipsmith.core.registry import find
from pipsmith.learning.players import OWN, Players
from pipsmith.learning.saved_games import assess, unassessed
from pipsmith.store.matches import Entry, MatchProgress, MatchSettings, Seat
from pipsmith.tables import holders, seating


def with_habit(name, habit):
    """Plays as the coach does, except where `habit(state)` gives a move."""
    best = find(name).bot("best")
    return lambda state, random: habit(state) or best(state, random)


def stops_while_behind(state):
    behind = state.totals[state.turn] + state.aside < max(state.totals)
    return state.parse("stop") if state.phase == "miss" and behind else None


def played_out(setup, seed, person, most=5000):
    """The entries and the last state of a game with `person` in the first seat."""
    random, state, entries = Random(seed), setup.first_state, []
    while (actor := state.actor) is not None and len(entries) < most:
        if actor == "chance":
            move, by = state.chance().sample(random), "dealer"
        elif actor:
            move, by = setup.game.bot("casual")(state, random), "bot"
        else:
            move, by = person(state, random), "person"
        entries.append(Entry(by, str(move)))
        state = state.play(move)
    return entries, state


def save_game(matches, name, seed, person="casual", seats=None, note=None, secret=False, **options):
    """In one write, which is far quicker than a move at a time. Returns its number."""
    game = find(name)
    setup = game.set_up(options)
    entries, _ = played_out(setup, seed, game.bot(person) if isinstance(person, str) else person)
    if seats:
        entries = [it._replace(kind="person") if it.kind == "bot" else it for it in entries]
    seats = [Seat(each) for each in seats] if seats else seating.usual_seats(setup, real_dice=False)
    seats = holders.given_to(seating.named(setup, seats), matches.profile)
    settings = MatchSettings(
        name, setup.edition, setup.options, str(seed), False, False, secret=secret, note=note
    )
    return matches.create(settings, seats, entries, MatchProgress("finished", None))


def history(matches, name, player=OWN):
    """Once the coach has gone over every game."""
    database, game = matches.database, find(name)
    for each in unassessed(database, matches.profile, [game]):
        assess(database, each.key)
    return Players(database, matches.profile).history(game, player)
