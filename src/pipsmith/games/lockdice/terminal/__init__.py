"""Lock Dice in the terminal."""
