"""Screens, keys and questions: a terminal table, whatever the game."""
