"""A folder for each game, found through the `pipsmith.games` entry points."""
