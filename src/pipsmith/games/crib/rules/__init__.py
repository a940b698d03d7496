"""The rules of Cribbage Dice, on the standard library and `core` alone. `state` plays the moves."""
