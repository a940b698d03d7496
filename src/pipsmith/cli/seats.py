"""Seats as the command line writes them."""

import re
from difflib import get_close_matches

from pipsmith.core.characters import tidied
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.pasted import COMMAS, plain
from pipsmith.store.matches import Seat


def read_seats(text: str, game: Game) -> list[Seat]:
    """`Ada` is a person, `casual` a bot, and `Ben:casual` a bot with a name."""
    text = re.sub(f"[{COMMAS}]", ",", tidied(text)).replace("\uff1a", ":")
    parts = [part.strip() for part in text.split("," if "," in text else None)]
    if not parts or not all(parts):
        raise BadOption("Every seat needs a name or a bot, as in --seats Ada,Ben,casual.")
    bots, seats = game.bots(), []
    for part in parts:
        name, colon, level = part.rpartition(":")
        level = plain(level).strip().lower()
        if colon or level in bots:
            seats.append(Seat(name, level))
        elif part.islower() and (close := get_close_matches(part, bots, 1, cutoff=0.8)):
            raise BadOption(f"Did you mean the bot {close[0]}? Give a person's name a capital.")
        else:
            seats.append(Seat(part))
    return seats
