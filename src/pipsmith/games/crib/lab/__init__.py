"""What the lab counts in Cribbage Dice."""
