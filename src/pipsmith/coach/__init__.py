"""Hints and reviews, over any game's evaluator."""
