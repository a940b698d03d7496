"""What the lab counts in Lock Dice, and a compiled twin of the rules."""
