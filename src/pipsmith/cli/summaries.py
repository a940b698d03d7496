"""A line about each saved game in a list, replaying only those that have none saved."""

import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress

from pipsmith.cli.boards import summary_in_words, summed_up
from pipsmith.core.errors import BrokenGame, PipsmithError
from pipsmith.core.registry import game_ids
from pipsmith.store.errors import StoreError
from pipsmith.store.matches import Listing, Matches
from pipsmith.tables.table import Table

BUG = "cannot be shown: a bug in the game"

_NOTICEABLE = 100


def summaries(matches: Matches, listings: Sequence[Listing]) -> dict[int, str]:
    """Without those that are damaged, or whose game is no longer installed."""
    new, broken, unread = [], {}, [each for each in listings if each.summary is None]
    if len(unread) > _NOTICEABLE and sys.stderr.isatty():
        print(f"Reading {len(unread):,} games. The next list will be quick.", file=sys.stderr)
    for listing in unread:
        try:
            new.append((listing, summed_up(Table(matches, listing.id))))
        except BrokenGame as error:
            broken[listing.id] = str(error)
        except PipsmithError:
            continue
        except Exception:
            traceback.print_exc()
            broken[listing.id] = BUG
    with suppress(StoreError):  # They are only slower to list next time.
        matches.note_summaries(new)
    installed = game_ids()
    known = {each.id: each.summary for each in listings if each.summary and each.game in installed}
    known |= {listing.id: summary for listing, summary in new}
    names = matches.names(list(known))
    return {match: summary_in_words(each, names[match]) for match, each in known.items()} | broken
