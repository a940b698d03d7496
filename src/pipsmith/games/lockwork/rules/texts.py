"""Keeps an entry's text true in a changed house.

A published text stays only with what it was published for. A house does not know its edition, so
a text of any edition counts.
"""

from collections.abc import Hashable, Mapping
from functools import cache
from typing import NamedTuple, TypeVar

from pipsmith.core.registry import find
from pipsmith.core.settings import read
from pipsmith.core.state import replace
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.catalogue import (
    Complication,
    Entry,
    Feat,
    Loadout,
    Member,
    Tool,
    by_id,
    lasts,
)
from pipsmith.games.lockwork.rules.effect_texts import effect_text
from pipsmith.games.lockwork.rules.idle_keys import idle_keys, working
from pipsmith.games.lockwork.rules.run_texts import feat_text, loadout_text

_E = TypeVar("_E", bound=Entry)

_CREW_BEHIND = {
    "at their best past par": ("night-owl", "gambler"),
    "the Tinker": ("tinker",),
    "a liability": ("electrician",),
}
"""Words in the published loadouts' texts that rest on what these crew do."""


class Context(NamedTuple):
    """What a text can tell of the rest of its house."""

    entries: Mapping[str, Member | Tool | Complication]
    last_job: int


def with_true_text(entry: _E, context: Context) -> _E:
    published_for = _published().get(entry.text)
    if published_for and _subject(entry, context) in published_for:
        return entry
    text = entry.text if entry.text and not published_for else _made(entry, context)
    if isinstance(entry, Member | Tool | Complication):
        note = _idle_note(entry)
        text = text.removesuffix(note) + note
    return replace(entry, text=text)


def _made(entry: Entry, context: Context) -> str:
    if isinstance(entry, Loadout):
        return loadout_text(entry, context.entries)
    if isinstance(entry, Feat):
        return feat_text(entry.condition, context.last_job)
    assert isinstance(entry, Member | Tool | Complication)
    return effect_text(working(entry.effect, lasts(entry)), lasts(entry))


def _idle_note(entry: Member | Tool | Complication) -> str:
    idle = idle_keys(entry.effect, lasts(entry))
    if not idle:
        return ""
    reasons = listed(dict.fromkeys(idle.values()))
    if len(idle) < len(entry.effect.keys_in_use):
        return f" (Part of its effect does nothing: {reasons}.)"
    return f" ({reasons[0].upper()}{reasons[1:]}.)"


def _subject(entry: Entry, context: Context) -> Hashable:
    """All that a published text tells."""
    if isinstance(entry, Loadout):
        ids = (who for words, crew in _CREW_BEHIND.items() if words in entry.text for who in crew)
        crew = (context.entries[who] for who in ids if who in entry.crew)
        skills = tuple((it.name, *it.effect.keys_in_use, it.effect.when) for it in crew)
        return frozenset(entry.crew), entry.deck.items, skills
    if isinstance(entry, Feat):
        return entry.condition, entry.condition.job_at_least > context.last_job
    assert isinstance(entry, Member | Tool | Complication)
    return entry.effect, lasts(entry)


@cache
def _published() -> dict[str, set[Hashable]]:
    """Each text's subjects. The lists are read apart, since a whole house would ask for this."""
    game, subjects = find("lockwork"), dict[str, set[Hashable]]()
    for tables in map(game.tables, game.editions):
        kinds = (Member, Tool, Complication, Loadout, Feat)
        entries = [read(kind, row) for kind in kinds for row in tables[kind.table]]
        crew = by_id(entry for entry in entries if isinstance(entry, Member))
        context = Context(crew, len(tables["jobs"]["dials"]))
        for entry in entries:
            subjects.setdefault(entry.text, set()).add(_subject(entry, context))
    return subjects
