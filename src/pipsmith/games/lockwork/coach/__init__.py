"""Lockwork's bots and evaluator, and what they are built on."""
