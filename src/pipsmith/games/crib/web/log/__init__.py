"""Cribbage Dice's log in words. It is apart from the board, which a worker need not import."""
