"""Users' own bots in seats. Each runs in a process of its own, and no fault of its costs a game."""
