"""Cribbage Dice's bots and evaluator, and what they are built on."""
