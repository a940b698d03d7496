"""Lock Dice in the browser."""
