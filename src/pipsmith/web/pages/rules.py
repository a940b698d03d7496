"""A game's rulebook, led by the house rules of the table that asks for it."""

from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.responses import HTMLResponse

from pipsmith.core.game import Game
from pipsmith.core.house_rules import Change
from pipsmith.tables.in_play import OVERRIDING
from pipsmith.web.templating import page


@cache
def _rulebook(game: Game) -> Markup:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    # A table wider than a phone scrolls in its own box, which a keyboard can reach.
    html = markdown.render(game.rulebook())
    html = html.replace("<table>", '<div class="scrolls" tabindex="0"><table>')
    return Markup(html.replace("</table>", "</table></div>").replace("<th></th>", "<td></td>"))


def rules_page(game: Game, changes: Sequence[Change] = (), back: str = "/") -> HTMLResponse:
    """`back` is the page that has these house rules."""
    return page(
        "rules.html",
        game=game,
        rulebook=_rulebook(game),
        changes=changes,
        overriding=OVERRIDING,
        back=back,
    )
