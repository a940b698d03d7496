"""Cribbage Dice's log in words. It is apart from the boards, which a worker need not import."""
