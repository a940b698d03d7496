"""What happens in Lockwork. `item` is an id or a card, and `name` what people call it."""

from pipsmith.core.event import Event, event
from pipsmith.core.names import Cast
from pipsmith.core.text import listed
from pipsmith.games.lockwork.rules.cards import pictured
from pipsmith.games.lockwork.rules.catalogue import Complication, Feat, Member, Tool
from pipsmith.games.lockwork.rules.crack import Zone
from pipsmith.games.lockwork.rules.house import Payout
from pipsmith.games.lockwork.rules.links import Link


@event
class DialReached(Event):
    job: int
    dial: int
    dials: int
    number: int

    def _words(self, cast: Cast) -> str:
        return f"Job {self.job}, dial {self.dial} of {self.dials}: the number is {self.number}."


@event
class Drew(Event):
    items: tuple[str, ...]
    names: tuple[str, ...]

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(0, 'draw')} {listed(self.names)}."


@event
class Played(Event):
    card: str
    link: Link | None
    moved: int
    dial: int
    zone: Zone
    chain: int

    def _words(self, cast: Cast) -> str:
        link = f", {self.link}" if self.link else ""
        direction = "up" if self.moved > 0 else "down"
        way = f"{direction} {abs(self.moved)} to" if self.moved else "still"
        zone = {"in": ", in the band", "danger": ", in danger"}.get(self.zone, "")
        return f"{pictured(self.card)}{link}: {way} {self.dial}{zone}."


@event
class Slipped(Event):
    card: str

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(0, 'slip')} {pictured(self.card)} into the line."


@event
class ToolUsed(Event):
    tool: Tool
    wasted: bool

    def _words(self, cast: Cast) -> str:
        if self.wasted:
            return f"A second {self.tool.name} adds nothing."
        return f"{self.tool.name} is {'armed' if self.tool.lasts == 'card' else 'in force'}."


@event
class AlarmLowered(Event):
    alarm: int

    def _words(self, cast: Cast) -> str:
        return f"Past par, the alarm line falls to {self.alarm}."


@event
class CrackFailed(Event):
    tripped: bool
    nowhere_safe: bool

    def _words(self, cast: Cast) -> str:
        if self.nowhere_safe:
            return "The alarm line has fallen right through the band, so any card trips it!"
        return "The alarm trips!" if self.tripped else "The hand is empty, outside the band."


@event
class Called(Event):
    dial: int
    number: int
    chain: int
    payout: Payout

    def _words(self, cast: Cast) -> str:
        where = "on the number" if self.dial == self.number else f"at {self.dial}"
        parts = ", ".join(self.payout.in_words)
        return f"{cast.does(0, 'call')} it {where} for {self.payout.total} Cut ({parts or 'nil'})."


@event
class Fell(Event):
    member: Member
    refund: int

    def _words(self, cast: Cast) -> str:
        refund = f", and {self.refund} Cut comes back" if self.refund else ""
        return f"{self.member.name} takes the fall{refund}."


@event
class VaultOpened(Event):
    job: int
    wins: bool

    def _words(self, cast: Cast) -> str:
        return f"Vault {self.job} is open{'. The run is won!' if self.wins else '.'}"


@event
class FeatEarned(Event):
    feat: Feat

    def _words(self, cast: Cast) -> str:
        return f"A feat: {self.feat.name}!"


@event
class Complicated(Event):
    job: int
    complication: Complication

    def _words(self, cast: Cast) -> str:
        return f"Job {self.job} has a complication: {self.complication.name}."


@event
class Offered(Event):
    items: tuple[str, ...]
    names: tuple[str, ...]

    def _words(self, cast: Cast) -> str:
        return f"The Fence offers {listed(self.names)}."


@event
class Bought(Event):
    item: str
    name: str
    price: int
    recruit: bool

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(0, 'recruit' if self.recruit else 'buy')} {self.name} for {self.price}."


@event
class Burned(Event):
    item: str
    name: str
    price: int

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(0, 'burn')} {self.name} for {self.price}."


@event
class Dismissed(Event):
    member: Member

    def _words(self, cast: Cast) -> str:
        return f"{cast.does(0, 'let')} {self.member.name} go, to make room on the rail."


@event
class RunEnded(Event):
    score: int
    won: bool
    retired: bool

    def _words(self, cast: Cast) -> str:
        if self.retired:
            return f"{cast.does(0, 'retire')} with a score of {self.score}."
        ending = "The win stands" if self.won else "The run is lost"
        return f"The crew is gone. {ending}, with a score of {self.score}."
