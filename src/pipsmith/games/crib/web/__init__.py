"""Cribbage Dice in the browser."""
