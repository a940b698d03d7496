"""The rules of Bazaar."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pipsmith import Between, Draw, Event, Move, State

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
DECK = tuple(rank + suit for suit in "SHDC" for rank in RANKS)
PRICES = {"salt": 1, "silk": 4, "saffron": 9}
DIG, PASS = Move("dig"), Move("pass")


@dataclass(frozen=True)
class Options:
    players: Annotated[int, Between(1, 8)] = field(default=2, metadata={"help": "1 to 8."})


@dataclass(frozen=True)
class House:
    hand: Annotated[int, Between(1, 5)]
    stall: Annotated[int, Between(1, 12)]
    rounds: Annotated[int, Between(1, 20)]


@dataclass(frozen=True)
class Did(Event):
    seat: int
    verb: str
    what: str = ""

    def _words(self, cast):
        return f"{cast.does(self.seat, self.verb)} {self.what}".strip() + "."


@dataclass(frozen=True)
class Bazaar(State):
    verbs = frozenset({"swap", "dig", "pass", "draw"})

    house: House
    hands: tuple[tuple[str, ...], ...]
    goods: tuple[tuple[str, ...], ...]
    stall: tuple[str, ...] = ()
    turns: int = 0
    digging: bool = False

    @classmethod
    def start(cls, options, house):
        return cls(house, ((),) * options.players, ((),) * options.players)

    @property
    def players(self):
        return len(self.hands)

    @property
    def turn(self):
        return self.turns % self.players

    @property
    def deck(self):
        dealt = {card for cards in (*self.hands, self.stall) for card in cards}
        return tuple(card for card in DECK if card not in dealt)

    @property
    def actor(self):
        if self.turns == self.house.rounds * self.players:
            return None
        return "chance" if self.digging or not self.stall else self.turn

    def score(self, seat):
        suits = (
            sum(RANKS.index(card[:-1]) + 1 for card in self.hands[seat] if card[-1] == suit)
            for suit in "SHDC"
        )
        return max(suits) + sum(PRICES[each] for each in self.goods[seat])

    def legal_moves(self):
        if self.actor != self.turn:
            return ()
        hand = self.hands[self.turn]
        return (DIG, PASS, *(Move("swap", (mine, its)) for mine in hand for its in self.stall))

    def view(self):
        round_ = min(self.turns // self.players + 1, self.house.rounds)
        return {
            "turn": self.turn,
            "round": round_,
            "last_round": round_ == self.house.rounds,
            "market": {"stall": list(self.stall), "prices": dict(PRICES)},
            "seats": [
                {"hand": list(hand), "goods": list(goods), "score": self.score(seat)}
                for seat, (hand, goods) in enumerate(zip(self.hands, self.goods, strict=True))
            ],
        }

    def result(self):
        if self.actor is not None:
            return None
        scores = [self.score(seat) for seat in range(self.players)]
        return {"scores": scores, "winners": [n for n, s in enumerate(scores) if s == max(scores)]}

    def _request(self):
        if self.digging:
            return Draw(1, tuple(PRICES))
        return Draw(self.house.stall if all(self.hands) else self.house.hand, self.deck)

    def _after(self, move, log):
        if move == DIG:
            return replace(self, digging=True)
        if move.verb == "draw" and not self.digging:
            return self._dealt(move.words, log)
        seat, after = self.turn, replace(self, turns=self.turns + 1, digging=False)
        if move == PASS:
            log.append(Did(seat, "pass"))
            return after
        if move.verb == "draw":
            log.append(Did(seat, "find", move.words[0]))
            return replace(after, goods=_with(self.goods, seat, self.goods[seat] + move.words))
        mine, its = move.words
        log.append(Did(seat, "swap", f"{mine} for {its}"))
        hand = _with(self.hands[seat], self.hands[seat].index(mine), its)
        stall = _with(self.stall, self.stall.index(its), mine)
        return replace(after, hands=_with(self.hands, seat, hand), stall=stall)

    def _dealt(self, cards, log):
        if all(self.hands):
            return replace(self, stall=cards)
        seat = self.hands.index(())
        log.append(Did(seat, "take", " ".join(cards)))
        return replace(self, hands=_with(self.hands, seat, cards))


def _with(items, place, item):
    return (*items[:place], item, *items[place + 1 :])
