"""Progress in words, for the terminal and the browser alike. None claims more than it can show."""

from pipsmith.coach.advice import amount
from pipsmith.core.evaluation import Unit
from pipsmith.core.game import Game
from pipsmith.core.text import counted
from pipsmith.learning.players import History
from pipsmith.learning.progress import FEWEST_GAMES, Fortune, Habit, Progress

NOT_COUNTED = "Moves made with a hint, by a stand-in bot or in practice do not count."


def left_out(game: Game, history: History) -> str:
    noun, said = "roll" if game.one_roll else "game", []
    if history.under_house_rules:
        said.append(f"Left out: {_many(len(history.under_house_rules), noun)} under house rules.")
    if history.left_out:
        said.append(
            f"Left out: {_many(history.left_out, noun)} in which no move counts. With the coach "
            "always on, every move has a hint; at a shared screen, a seat needs a name."
        )
    return " ".join(said)


def games(progress: Progress, count: int) -> str:
    return _many(count, "roll" if progress.game.one_roll else "game")


def _many(count: int, noun: str) -> str:
    return counted(count, noun).replace(str(count), f"{count:,}")


def measure(unit: Unit) -> str:
    return "points of win chance" if unit == "win" else "points"


def figure(value: float, unit: Unit) -> str:
    """
    >>> figure(0.00042, "win"), figure(0.0031, "win"), figure(3.14, "points"), figure(0, "win")
    ('0.042', '0.31', '3.1', '0')
    """
    points = amount(value, unit)
    places = 3 if points < 0.0995 else 2 if points < 0.995 else 1 if points < 99.5 else 0
    return f"{points:,.{places}f}" if round(points, 3) else "0"


def rate(progress: Progress) -> str:
    if progress.rate is None:
        return f"There has been nothing to decide yet, in {games(progress, len(progress.played))}."
    unit, (value, low, high, _) = progress.unit, progress.rate
    over = (
        f"over {_many(progress.decisions, 'decision')} in {games(progress, len(progress.decided))}"
    )
    if not progress.error:
        return f"The coach found nothing to fault, {over}."
    words = f"You give up {figure(value, unit)} {measure(unit)} a decision, {over}"
    if low is None or high is None:
        return f"{words}."
    return f"{words} (likely {figure(low, unit)} to {figure(high, unit)})."


def headline(progress: Progress) -> str:
    return {
        "falling": "You are getting better.",
        "rising": "Your error has risen.",
        "unclear": "No clear change yet.",
        "too few": "Too early to see a trend.",
    }[progress.trend.direction]


def trend(progress: Progress) -> str:
    direction, compared, earlier, later = progress.trend
    mixed = " at the table that you play most" if compared < len(progress.decided) else ""
    if earlier is None or later is None:
        more = 2 * FEWEST_GAMES - compared
        return f"A trend takes at least {games(progress, 2 * FEWEST_GAMES)}{mixed}: {more} to go."
    before, after = (figure(each.value, progress.unit) for each in (earlier, later))
    halves = f"{before} in the first half of {games(progress, compared)}{mixed}, and {after} since"
    if before == after:
        return f"It was {before} in both halves of {games(progress, compared)}{mixed}."
    if direction == "unclear":
        return f"It was {halves}. Chance could explain that."
    return f"It was {halves}. That is more than chance would explain."


def fortune(progress: Progress, each: Fortune) -> str:
    played = games(progress, each.games)
    if progress.unit == "win":
        won = f"{round(each.result, 1):g}"  # A shared win is part of one.
        return f"You won {won} of {played}. Your play deserved {each.deserved:.1f} wins."
    # Rolls have different targets, or none, so a count of their successes would say nothing.
    tells_wins = 0 < each.won < each.games and not progress.game.one_roll
    won = f"You won {each.won} of {played}. " if tells_wins else ""
    over = "" if won else f", over {played}"
    score, deserved = (f"{value / each.games:,.1f}" for value in (each.score, each.deserved))
    if each.result == each.score:
        return f"{won}You scored {score} on average{over}. Your play deserved {deserved}."
    luck = f"{'gave' if each.luck >= 0 else 'cost'} you {abs(each.luck) / each.games:,.1f}"
    each_time = "a roll" if progress.game.one_roll else "a game"
    return (
        f"{won}You scored {score} on average{over}. Luck {luck} {each_time}, in the coach's points."
    )


def luck_verdict(each: Fortune) -> str:
    if each.games < FEWEST_GAMES:
        return "Too few to judge your luck."
    return {
        "ordinary": "Ordinary luck.",
        "lucky": "Unusually lucky.",
        "unlucky": "Unusually unlucky.",
    }[each.verdict]


def habit(progress: Progress, each: Habit) -> str:
    times = {1: "Once", 2: "Twice"}.get(each.times, f"{each.times:,} times")
    return f"{times}, for {figure(each.cost, progress.unit)} {measure(progress.unit)} in all."


def habits_scope(progress: Progress) -> str:
    count = len(progress.recent)
    whole = count == len(progress.decided)
    return f"In {'' if whole else 'your last '}{games(progress, count)}"
