"""What to show of a game that has no board of its own, in the browser and the terminal alike."""
