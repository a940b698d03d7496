"""Cribbage Dice in the terminal."""
