"""The rules of Lock Dice, on the standard library and `core` alone. `state` plays the moves."""
