"""Simulation, for any game and any bots. The names exported here are public.

>>> from pipsmith.lab import simulate
>>> results = simulate("crib", games=200, seed=1, rank=2)
>>> results.games, results["turns"].value
(200, 1.0)
"""

from pipsmith.lab.experiments import compare, simulate
from pipsmith.lab.intervals import Reading
from pipsmith.lab.results import Comparison, Results
from pipsmith.lab.significance import Difference
from pipsmith.lab.tournaments.results import Tournament
from pipsmith.lab.tournaments.round_robin import tournament

__all__ = [
    "Comparison",
    "Difference",
    "Reading",
    "Results",
    "Tournament",
    "compare",
    "simulate",
    "tournament",
]
