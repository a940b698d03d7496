"""Importing this registers each game that has an encoding with OpenSpiel, as `pipsmith_lockin`."""

from pipsmith.core.extras import needing

with needing("openspiel", "The OpenSpiel games need OpenSpiel."):
    from pipsmith.openspiel.game import register_games

__all__: list[str] = []

register_games()
