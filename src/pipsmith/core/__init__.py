"""The engine: states, chance, events, matches and records. It knows no game."""
