"""Rooms, matches, moves and profiles in SQLite."""
