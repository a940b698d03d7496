"""Rewrites the "House tables" section of Lockwork's rulebook from the built-in house.

Run it after changing an edition's file: `.venv/bin/python scripts/lockwork_tables.py`.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import fill

from pipsmith.core.text import listed
from pipsmith.games.lockwork import GAME
from pipsmith.games.lockwork.rules.catalogue import HEATS, Entry, Loadout, by_id
from pipsmith.games.lockwork.rules.house import House
from pipsmith.games.lockwork.rules.links import JOINS_IN_WORDS
from pipsmith.games.lockwork.rules.run_texts import deck_in_words, ranks_in_words

RULEBOOK = Path(__file__).resolve().parents[1] / "src/pipsmith/games/lockwork/rulebook.md"
HEADING = "## House tables"
ENDLESS_JOBS_SHOWN = 4

LASTS = {"card": "one card", "crack": "the crack"}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def source(entry: Entry) -> str:
    if entry.house_keys:
        return f"published (house: {', '.join(entry.house_keys)})"
    return "published" if entry.published else "house"


def jobs(house: House) -> Iterator[str]:
    last, step = house.last_job, house.endless.number_step
    rows = []
    for job in range(1, last + ENDLESS_JOBS_SHOWN + 1):
        vaults = [house.vault(job, heat) for heat in range(1, len(HEATS) + 1)]
        dials, numbers, _, gap = vaults[0]
        bands = [f"±{vault.band}" for vault in vaults]
        rows.append([job, dials, f"{numbers[0]}–{numbers[-1]}", gap, *bands])
    yield "### Jobs"
    yield (
        f"All house, except the band and gap after job {last}, which are published. "
        "The last five columns give the band at each Heat."
    )
    yield table(["Job", "Dials", "Numbers", "Gap", *HEATS], rows)
    yield (
        f"Later jobs go on alike. After job {last} the numbers rise by {step}, then by "
        f"{2 * step}, then by {3 * step}, and so on. Complications and the Fence carry on "
        "as before."
    )


def heats(house: House) -> Iterator[str]:
    heat = house.heat
    yield "### Heats"
    yield "All house, except the score multipliers of Heats I and V, which are published."
    yield table(
        ["Heat", *HEATS],
        [
            ["Band narrower by", *heat.band_loss],
            ["Prices", *(f"{percent}%" for percent in heat.price_percent)],
            ["Standing Cut", *(f"+{bonus}" for bonus in heat.standing_bonus)],
            ["Score", *(f"×{percent / 100:g}" for percent in heat.score_percent)],
        ],
    )


def standing(house: House) -> str:
    per_job = house.cut.standing_per_job
    by_job = f" plus {per_job} times the job's number," if per_job else ""
    return f"{house.cut.standing},{by_job} plus the Heat's bonus"


def cut(house: House) -> Iterator[str]:
    pay = house.cut
    distances = [*map(str, range(len(pay.precision))), "more"]
    yield "### Cut"
    yield (
        "That there are three parts is published. Precision and all of the numbers are house. "
        f"The standing part is {standing(house)}."
    )
    yield table(["Off the number by", *distances], [["Precision part", *pay.precision, 0]])
    yield table(
        ["Chain", *map(str, range(len(pay.chain))), "each further link"],
        [["Chain part", *pay.chain, f"+{pay.chain_beyond}"]],
    )


def fence(house: House) -> Iterator[str]:
    stock = house.fence
    cards = f"{ranks_in_words(stock.card_ranks)} in {' and '.join(stock.card_suits)}"
    burns = f"{stock.burn_price}, then {stock.burn_step} more each time"
    yield "### Fence prices"
    yield (
        "All house. Everything, a burn included, costs its listed price times the Heat's "
        "percentage, rounded down."
    )
    yield table(
        ["On offer", "Each visit", "Listed price"],
        [
            ["Crew", stock.crew_offers, "see Crew"],
            ["Tools", stock.tool_offers, "see Tools"],
            [f"Cards: {cards}", stock.card_offers, stock.card_price],
            ["Burns", "any number", burns],
        ],
    )
    yield (
        f"A recruit who takes the fall refunds {stock.refund_percent}% of the price paid. "
        f"The deck keeps at least {house.limits.min_playing_cards} playing cards."
    )


def links(house: House) -> Iterator[str]:
    sources = (*house.crew, *house.tools)
    every = [("twin", house.links.twin, "nobody"), ("smooth", house.links.smooth, "nobody")]
    every += [(m.effect.link, m.effect.multiplier, m.name) for m in sources if m.effect.link]
    yield "### Links"
    yield "Only the names Twin and Smooth are published. King and Ace are not one apart."
    yield table(
        ["Link", "Joins", "Times", "Needs", "Source"],
        (
            [link.title(), JOINS_IN_WORDS[link], f"×{times}", who, "house"]
            for link, times, who in every
        ),
    )


def opener(house: House, loadout: Loadout) -> str:
    return by_id(house.feats)[loadout.opened_by].name if loadout.opened_by else "always open"


def catalogue(house: House) -> Iterator[str]:
    yield "### Crew"
    yield table(
        ["Member", "Effect", "Price", "Source"],
        ([each.name, each.text, each.price, source(each)] for each in house.crew),
    )
    yield "### Tools"
    yield table(
        ["Tool", "Effect", "Lasts", "Price", "Source"],
        ([t.name, t.text, LASTS[t.lasts], t.price, source(t)] for t in house.tools),
    )
    yield "### Complications"
    yield table(
        ["Complication", "Effect", "Source"],
        ([each.name, each.text, source(each)] for each in house.complications),
    )
    yield "### Loadouts"
    yield table(
        ["Loadout", "In brief", "Opened by", "Source"],
        ([k.name, k.text, opener(house, k), source(k)] for k in house.loadouts),
    )
    yield table(
        ["Loadout", "Rail, from the left", "Deck"],
        (
            [
                each.name,
                ", ".join(map(house.name, each.crew)),
                deck_in_words(each.deck, house.entries),
            ]
            for each in house.loadouts
        ),
    )
    yield "### Feats"
    yield table(
        ["Feat", "How to earn it", "Source"],
        ([each.name, each.text, source(each)] for each in house.feats),
    )


def changed_entries(old: House, new: House) -> Iterator[str]:
    """The older edition's lists, by how they differ from the newer one's."""
    for title, entries in (("crew", old.crew), ("tools", old.tools)):
        prices = listed(f"{each.name} {each.price}" for each in entries)
        yield f"Its {title}, with their prices, are {prices}."
    complications = listed(each.name for each in old.complications)
    feats = listed(each.name for each in new.feats if each.id not in by_id(old.feats))
    yield (
        f"Its complications are {complications}. It lacks the feats {feats}. All work as they do "
        "above, except for these:"
    )
    yield table(
        ["Entry", "Effect"],
        (
            [each.name, each.text]
            for key, each in old.entries.items()
            if key not in new.entries or each.effect != new.entries[key].effect
        ),
    )
    yield "Its loadouts have the same decks as above."
    assert [each.deck for each in old.loadouts] == [each.deck for each in new.loadouts]
    yield table(
        ["Loadout", "Rail, from the left", "Opened by"],
        ([it.name, ", ".join(map(old.name, it.crew)), opener(old, it)] for it in old.loadouts),
    )


def edition_1(old: House, new: House) -> Iterator[str]:
    """Only its figures, since the notes on edition 2's tables hold for it too."""
    yield "### Edition 1"
    yield (
        f"This is the longer game. Its standing Cut is {standing(old)}, a recruit who falls "
        f"refunds {old.fence.refund_percent}%, and nobody can be dismissed."
    )
    for part in (jobs, heats, cut, fence):
        yield from (block for block in part(old) if block.startswith("|"))
    yield from changed_entries(old, new)


def section() -> str:
    """The whole section, from its heading on."""
    old, new = (GAME.read_house(GAME.tables(edition)) for edition in (1, 2))
    blocks = [
        HEADING,
        "These tables are generated from the game's own data. They are for edition 2, and the "
        "last part says how edition 1 differs. An entry marked published is one that the "
        "published text names and gives the effect of; its price and wording are still ours, as "
        "is any part listed in brackets. An entry marked house is wholly ours.",
    ]
    for part in (jobs, heats, cut, fence, links, catalogue):
        blocks += part(new)
    blocks += edition_1(old, new)
    return "\n\n".join(b if b.startswith("|") else fill(b, 80) for b in blocks) + "\n"


def rewritten(rulebook: str) -> str:
    """The rulebook with a fresh section in place of the old one."""
    start = rulebook.index(f"\n{HEADING}\n") + 1
    end = rulebook.index("\n## ", start)
    return rulebook[:start] + section() + rulebook[end:]


if __name__ == "__main__":
    RULEBOOK.write_text(rewritten(RULEBOOK.read_text("utf-8")), "utf-8", newline="\n")
