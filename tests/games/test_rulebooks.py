"""The rulebooks say what they are, and Lockwork's tables follow its house."""

import re

import pytest

from pipsmith.core.registry import find, game_ids
from scripts import lockwork_tables

HOUSE_SECTIONS = {"crib": ["House design"], "lockwork": ["House design", "House tables"]}


def sections(game: str) -> dict[str, str]:
    """The text under each second-level heading, in order."""
    _, *parts = re.split(r"^## (.+)\n", find(game).rulebook(), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_lockwork_tables_match_the_house() -> None:
    rulebook = find("lockwork").rulebook()
    assert rulebook == lockwork_tables.rewritten(rulebook), (
        "Lockwork's tables are out of date. Run: .venv/bin/python scripts/lockwork_tables.py"
    )


def test_rewriting_replaces_the_tables_and_nothing_else() -> None:
    before, after = "# Title\n\nSee House tables.\n\n", "\n## Next\n\nKept.\n"
    stale = f"{before}## House tables\n\n### Jobs\n\nStale.\n{after}"
    assert lockwork_tables.rewritten(stale) == before + lockwork_tables.section() + after


@pytest.mark.parametrize("game", game_ids())
def test_rulebook_opens_with_its_title_and_says_it_is_unofficial(game: str) -> None:
    opening = find(game).rulebook().partition("\n## ")[0]
    assert opening.startswith(f"# {find(game).title}\n")
    assert "unofficial implementation" in " ".join(opening.split())


@pytest.mark.parametrize("game", game_ids())
def test_rulebook_keeps_its_sections_apart(game: str) -> None:
    expected = ["Published rules", "Rulings", *HOUSE_SECTIONS.get(game, []), "Notation"]
    found = sections(game)
    assert [heading for heading in found if heading in expected] == expected
    assert all(text.strip() for text in found.values())
