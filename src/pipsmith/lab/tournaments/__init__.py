"""Round-robins between bots, and their ratings."""
