"""Bots by name: a game's own, or a user's as `module:function`."""

from collections.abc import Sequence

from pipsmith.core.bots import Bot
from pipsmith.core.errors import BadOption
from pipsmith.core.game import Game
from pipsmith.core.own_bots import OwnBot, own_bot
from pipsmith.core.registry import game_ids
from pipsmith.core.text import harmless, quoted

Entrant = OwnBot
"""It may also be the name of one of the game's bots."""


def read_bots(bots: Entrant | Sequence[Entrant]) -> tuple[Entrant, ...]:
    """
    >>> read_bots("Best, my_module:choose")
    ('best', 'my_module:choose')
    """
    if isinstance(bots, str):
        bots = bots.split("," if "," in bots else None)
    elif callable(bots):
        bots = [bots]
    if not isinstance(bots, list | tuple) or not bots or not all(map(_is_entrant, bots)):
        raise BadOption("Give a bot for each seat, as in best,casual or my_module:choose,best.")
    return tuple(_spelled(bot) if isinstance(bot, str) else bot for bot in bots)


def _is_entrant(bot: object) -> bool:
    return bool(bot.strip()) if isinstance(bot, str) else callable(bot)


def _spelled(name: str) -> str:
    return name.strip() if ":" in name else name.strip().lower()


def is_built_in(bot: Entrant) -> bool:
    return isinstance(bot, str) and ":" not in bot


def names_of(bots: Sequence[Entrant]) -> tuple[str, ...]:
    """Different functions get different names, even if they are all `<lambda>`."""
    names: dict[object, str] = {bot: harmless(bot) for bot in bots if isinstance(bot, str)}
    for seat, bot in enumerate(bots, 1):
        if not isinstance(bot, str) and id(bot) not in names:
            name = harmless(getattr(bot, "__name__", type(bot).__name__))
            names[id(bot)] = f"{name} {seat}" if name in names.values() else name
    return tuple(names[bot if isinstance(bot, str) else id(bot)] for bot in bots)


def load(game: Game, bot: Entrant) -> Bot:
    if is_built_in(bot):
        return game.bot(str(bot))
    loaded = own_bot(bot)
    made_for = getattr(loaded, "game", None)
    if isinstance(made_for, str) and made_for != game.id and made_for in game_ids():
        raise BadOption(f"The bot {quoted(names_of([bot])[0])} plays {made_for}, not {game.id}.")
    return loaded
