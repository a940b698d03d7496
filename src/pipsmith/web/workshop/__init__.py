"""The workshop: where a house is changed, kept and tried, for any game."""
