"""The rules of a Lockwork run: what each move does."""

from dataclasses import dataclass
from typing import Self

from pipsmith.core.chance import Draw
from pipsmith.core.move import Move
from pipsmith.core.state import Json, Log, replace
from pipsmith.games.lockwork.rules import events, fence
from pipsmith.games.lockwork.rules.cards import RANK, in_order, without
from pipsmith.games.lockwork.rules.catalogue import by_id, find_entry
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.house import House, Options
from pipsmith.games.lockwork.rules.notation import item_of, spelled
from pipsmith.games.lockwork.rules.run import Arrival, Hired, Phase, Run


@dataclass(frozen=True)
class Lockwork(Run):
    verbs = frozenset(
        {"draw", "play", "use", "slip", "call", "fall", "buy", "burn", "dismiss", "leave", "retire"}
    )

    @classmethod
    def start(cls, options: Options, house: House) -> Self:
        loadout = find_entry(house.loadouts, options.loadout, "loadout")
        rail = tuple(Hired(member) for member in loadout.crew)
        return cls(house, loadout, replace(options, loadout=loadout.id), loadout.deck.items, rail)

    def legal_moves(self) -> tuple[Move, ...]:
        match self.phase:
            case "crack" if self.crack:
                return self.crack.moves()
            case "fall":
                return tuple(Move("fall", (member,)) for member in self.crew)
            case "fence":
                return fence.moves(self)
            case _:
                return ()

    def view(self) -> Json:
        at_fence = self.phase in (*fence.SUPPLIES, "fence")
        return super().view() | {"fence": fence.view(self) if at_fence else None}

    def _request(self) -> Draw:
        match self.phase:
            case "deal" if self.crack:
                stream = f"crack {self.job}.{self.cracked + 1}.{self.retries + 1}"
                return Draw(self.crack.to_draw, self.crack.deck, stream=stream)
            case "number":
                return Draw(1, tuple(self.vault.numbers), stream="numbers")
            case "complication":
                fresh = tuple(c.id for c in self.house.complications if c.id not in self.served)
                return Draw(1, fresh, stream="complications")
            case supply:
                return fence.supply(self, supply)

    def _spelled(self, move: Move) -> Move:
        if move == Move("call", ("it",)):
            return CALL
        if move.verb != "draw" and (item := item_of(move.words, self.house)):
            return Move(move.verb, (item,))
        return Move(move.verb, spelled(move.words, self.house))

    def _well_formed(self, move: Move) -> bool:
        if move.verb == "draw":
            return True
        wanted = 0 if move.verb in ("call", "leave", "retire") else 1
        known = (word in RANK or word in self.house.entries for word in move.words)
        return len(move.words) == wanted and all(known)

    def _objection(self, move: Move) -> str | None:
        item = str(move.words[0]) if len(move.words) == 1 else ""
        match self.phase, move.verb:
            case "crack", "call" if not move.words:
                return "the dial is outside the band"
            case "crack", "play" | "use" | "slip" if self.crack and item:
                if item not in self.crack.hand:
                    return "it is not in your hand"
                if move.verb == "slip" and item in RANK:
                    return "you have no slip left"
                return "a card is played or slipped, and a tool is used"
            case "fence", "buy" if item:
                return fence.against_buying(self, item)
            case "fence", "burn" if item:
                return fence.against_burning(self, item)
            case "fence", "dismiss" if item:
                return fence.against_dismissing(self, item)
            case _, "retire":
                return f"you can retire only at the Fence, after job {self.house.last_job}"
        return None

    def _after(self, move: Move, log: Log) -> Self:
        items = tuple(map(str, move.words))
        match move.verb:
            case "draw":
                return self._drawn(items, log)
            case "play" | "use" | "slip":
                return self._turn(move, log)
            case "call":
                return self._call(log)
            case "fall":
                return self._fall(items[0], log)
            case "buy":
                return self._trading()._buy(items[0], log)
            case "burn":
                return self._trading()._burn(items[0], log)
            case "dismiss":
                return self._trading()._dismiss(items[0], log)
            case "leave":
                return replace(self, phase="number", offers=(), burns=0, arrival=None)
            case _:
                log.append(events.RunEnded(self.score, self.won, retired=True))
                return replace(self, phase="over", offers=(), burns=0, arrival=None)

    def _drawn(self, items: tuple[str, ...], log: Log) -> Self:
        if self.phase == "number":
            number = int(items[0])
            log.append(events.DialReached(self.job, self.cracked + 1, self.vault.dials, number))
            return self._go_on(self.crack_at(number), log)
        if self.phase == "complication":
            return self._complicate(items[0], log)
        items = in_order(items)
        names = tuple(map(self.house.name, items))
        if self.crack:
            log.append(events.Drew(items, names))
            return self._go_on(self.crack.draw(items), log)
        log.append(events.Offered(items, names))
        later = fence.SUPPLIES[fence.SUPPLIES.index(self.phase) + 1 :]
        return replace(self, offers=self.offers + items)._stock(later)

    # A crack

    def _turn(self, move: Move, log: Log) -> Self:
        assert self.crack
        crack, item = self.crack.turn(move), str(move.words[0])
        if move.verb == "use":
            log.append(events.ToolUsed(self.house.gear[item], wasted=item in self.crack.tools))
        elif move.verb == "slip":
            log.append(events.Slipped(item))
        else:
            _, link, moved, _ = crack.line[-1]
            log.append(events.Played(item, link, moved, crack.dial, crack.zone, crack.chain))
        # A tool that widens the band can raise the line by more than its turn lowers it.
        if crack.alarm < min(self.crack.alarm, crack.alarm_after(self.crack.turns)):
            log.append(events.AlarmLowered(crack.alarm))
        return self._go_on(crack, log)

    def _go_on(self, crack: Crack, log: Log) -> Self:
        if crack.failed:
            nowhere_safe = crack.tripped and crack.dial < crack.alarm
            log.append(events.CrackFailed(crack.tripped, nowhere_safe))
            return replace(self, crack=crack, phase="fall")
        return replace(self, crack=crack, phase="deal" if crack.to_draw else "crack")

    def _fall(self, who: str, log: Log) -> Self:
        assert self.crack
        refund = self.refund(self.rail[self.crew.index(who)])
        log.append(events.Fell(self.house.members[who], refund))
        state = replace(
            self,
            rail=tuple(member for member in self.rail if member.id != who),
            falls=(*self.falls, (who, self.job, self.cracked)),
            cut=self.cut + refund,
        )
        if state.rail:
            return state._go_on(state.crack_at(self.crack.number), log)
        log.append(events.RunEnded(self.score, self.won, retired=False))
        return replace(state, phase="over")

    def _call(self, log: Log) -> Self:
        crack = self.crack
        assert crack
        payout = self.payout(crack)
        log.append(events.Called(crack.dial, crack.number, crack.chain, payout))
        state = replace(
            self,
            cut=self.cut + payout.total,
            earned=self.earned + payout.total,
            cracked=self.cracked + 1,
            all_exact=self.all_exact and crack.dial == crack.number,
        )
        opened = state.cracked == self.vault.dials
        if opened:
            log.append(events.VaultOpened(self.job, wins=self.job == self.house.last_job))
        state = replace(state._earn_feats(log), crack=None, phase="number")
        return state._next_job() if opened else state

    def _earn_feats(self, log: Log) -> Self:
        unearned = (feat for feat in self.house.feats if feat.id not in self.feats)
        feats = [feat for feat in unearned if self.meets(feat.condition)]
        log.extend(map(events.FeatEarned, feats))
        return replace(self, feats=self.feats + tuple(feat.id for feat in feats))

    # Between jobs

    def _next_job(self) -> Self:
        served = () if len(self.served) == len(self.house.complications) else self.served
        state = replace(self, job=self.job + 1, cracked=0, all_exact=True, served=served)
        return replace(state, phase="complication", complication=None)

    def _complicate(self, drawn: str, log: Log) -> Self:
        log.append(events.Complicated(self.job, by_id(self.house.complications)[drawn]))
        state = replace(self, complication=drawn, served=(*self.served, drawn))
        return state._stock(fence.SUPPLIES)

    def _stock(self, supplies: tuple[Phase, ...]) -> Self:
        """Go to the first of these supplies that has anything to draw, or open the Fence."""
        for kind in supplies:
            if fence.supply(self, kind).count:
                return replace(self, phase=kind)
        return replace(self, phase="fence")

    def _trading(self) -> Self:
        arrival = Arrival(self.deck, self.rail, self.cut, self.offers, self.dismissed)
        return self if self.arrival else replace(self, arrival=arrival)

    def _buy(self, item: str, log: Log) -> Self:
        price, recruit = fence.price(self, item), item in self.house.members
        log.append(events.Bought(item, self.house.name(item), price, recruit))
        state = replace(self, cut=self.cut - price, offers=without(self.offers, (item,)))
        if recruit:
            return replace(state, rail=(*self.rail, Hired(item, price)))
        return replace(state, deck=in_order((*self.deck, item)))

    def _burn(self, item: str, log: Log) -> Self:
        price = fence.burn_price(self)
        log.append(events.Burned(item, self.house.name(item), price))
        deck = without(self.deck, (item,))
        return replace(self, cut=self.cut - price, deck=deck, burns=self.burns + 1)

    def _dismiss(self, who: str, log: Log) -> Self:
        log.append(events.Dismissed(self.house.members[who]))
        rail = tuple(member for member in self.rail if member.id != who)
        return replace(self, rail=rail, dismissed=(*self.dismissed, who))
