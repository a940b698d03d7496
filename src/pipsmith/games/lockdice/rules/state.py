"""The rules of Lock Dice: what each move does."""

from dataclasses import dataclass
from typing import Self

from pipsmith.core.move import Move, Word
from pipsmith.core.state import Log, replace
from pipsmith.games.lockdice.rules import events, moves
from pipsmith.games.lockdice.rules.house import House, Options
from pipsmith.games.lockdice.rules.limits import require_playable
from pipsmith.games.lockdice.rules.lock import Attack, Lock, Pins
from pipsmith.games.lockdice.rules.position import Player, Position


@dataclass(frozen=True)
class LockDice(Position):
    verbs = frozenset(
        {"dice", "anchor", "pick", "roll", "wait", "raise", "build", "rekey", "swap", "keep"}
    )

    @classmethod
    def start(cls, options: Options, house: House) -> Self:
        levels = house.levels
        player = Player(levels.tool, levels.skill)
        if options.start_at_two:
            player = Player(levels.head_start, levels.head_start)
        require_playable(options, house, player.tool, player.skill)
        return cls(options, house, (player,) * options.players)

    legal_moves = moves.legal
    _request = moves.request
    _well_formed = moves.well_formed
    _objection = moves.objection

    def _after(self, move: Move, log: Log) -> Self:
        verb, words = move
        match verb:
            case "roll":
                return replace(self, phase="attempt")
            case "dice" if self.phase == "attempt":
                return self._attempt(words, log)
            case "dice":
                return self._rolled(tuple(map(int, words)), log)
            case "pick":
                return self._pick(moves.lock_owner(words[0]), log)
            case "wait":
                log.append(events.Waited(self.turn))
                return self._settle(((self.turn, self.house.xp.wait),), log)
            case "raise":
                return self._raise(str(words[0]), log)
            case "anchor" | "build":
                return self._anchor(int(words[0]) - 1, log, rebuilt=verb == "build")
            case "rekey":
                return self._pay_for_rekey(str(words[0]), log)
            case "swap":
                return self._rekey(moves.lock_owner(words[0]), int(words[1]) - 1, log)
            case _:
                log.append(events.KeyDropped(self.turn))
                return replace(self, phase="turn", die=None)

    def _rolled(self, dice: Pins, log: Log) -> Self:
        match self.phase:
            case "check":
                return self._check(dice, log)
            case "centre":
                log.append(events.CentreRolled(dice[0]))
                everyone = tuple(range(self.players))
                return replace(self, phase="start", die=dice[0], contenders=everyone)
            case "start":
                return self._roll_to_start(dice, log)
            case "share":
                return self._roll_share(dice, log)
            case "key":
                log.append(events.KeyRolled(self.turn, dice[0]))
                return replace(self, phase="swap", die=dice[0])
            case _:
                return self._roll_lock(dice, log)

    # Set-up

    def _roll_to_start(self, dice: Pins, log: Log) -> Self:
        rolls = zip(self.contenders, dice, strict=True)
        matched = tuple(seat for seat, die in rolls if die == self.die)
        log.append(events.StartRolled(self.contenders, dice, matched))
        if len(matched) != 1:
            return replace(self, contenders=matched or self.contenders)
        starter = matched[0]
        return replace(self, phase="share", starter=starter, turn=starter, die=None, contenders=())

    def _roll_share(self, dice: Pins, log: Log) -> Self:
        log.append(events.ShareRolled(self.turn, dice))
        turn = (self.turn + 1) % self.players
        state = replace(self, challenge=Lock(self.challenge.pins + dice), turn=turn)
        return replace(state, phase="anchor") if turn == self.starter else state

    def _anchor(self, pin: int, log: Log, *, rebuilt: bool) -> Self:
        place = self.share(self.turn)[pin]
        log.append(events.Anchored(self.turn, place, self.challenge.pins[place]))
        player = replace(self.seats[self.turn], anchor=place, rebuilt=rebuilt)
        seats = self._seated(self.turn, player)
        return replace(self, phase="building" if rebuilt else "personal", seats=seats)

    def _roll_lock(self, dice: Pins, log: Log) -> Self:
        anchor = self.seats[self.turn].anchor
        assert anchor is not None
        pins = (self.challenge.pins[anchor], *dice)
        log.append(events.LockBuilt(self.turn, pins))
        state = self._with_lock(self.turn, Lock(pins))._next_turn(log)
        setting_up = self.phase == "personal" and state.turn != self.starter
        return replace(state, phase="anchor") if setting_up else state

    # An attack

    def _pick(self, owner: int | None, log: Log) -> Self:
        log.append(events.Picked(self.turn, owner))
        if self.needs_check(self.turn, owner):
            return replace(self, phase="check", target=owner)
        attack = self.fresh_attack(self.turn, owner)
        return replace(self, phase="attack", target=owner, attack=attack)

    def _check(self, dice: Pins, log: Log) -> Self:
        lock, difficulty = self.lock(self.target), self.difficulty(self.target)
        passed = sum(dice) >= difficulty
        log.append(events.Checked(self.turn, dice, difficulty, passed))
        attack = self.fresh_attack(self.turn, self.target, passed=passed)
        state = replace(self, phase="attack", attack=attack)
        if passed:
            return state._with_lock(self.target, Lock(lock.pins, lock.passed | {self.turn}))
        return state

    def _attempt(self, dice: tuple[Word, ...], log: Log) -> Self:
        assert self.attack
        attack = self.attack.attempt(dice)
        log.append(events.Attempted(self.turn, self.target, dice, self.attack, attack))
        if not attack.over:
            return replace(self, phase="attack", attack=attack)
        state = replace(self, attack=None, target=None)
        if attack.opened:
            return state._open(self.target, log)
        return state._hold(self.target, attack, log)

    def _hold(self, owner: int | None, attack: Attack, log: Log) -> Self:
        log.append(events.LockHeld(self.turn, owner))
        awards, pin_set = self.house.xp, attack.pin_set
        owed = [(self.turn, awards.attacker(pin_set=pin_set, opened=False))]
        if owner is not None:
            owed.append((owner, awards.owner(pin_set=pin_set, super_d=self.options.super_d)))
        return self._settle(tuple(owed), log)

    def _open(self, owner: int | None, log: Log) -> Self:
        log.append(events.LockOpened(self.turn, owner))
        if owner is None:
            return replace(self, phase="over")
        last = len(self.unopened) == 1
        if last:
            log.append(events.ChallengeExposed())
        lost_turns = 0 if last else self.house.lost_turns
        seats = self._seated(owner, replace(self.seats[owner], lock=None, lost_turns=lost_turns))
        xp = self.house.xp.attacker(pin_set=True, opened=True)
        return replace(self, seats=seats)._settle(((self.turn, xp),), log)

    # XP, and the end of a turn

    def _settle(self, owed: tuple[tuple[int, int], ...], log: Log) -> Self:
        """Pay XP in order, pausing for each level that it brings."""
        state = self
        for paid, (seat, xp) in enumerate(owed, 1):
            player = state.seats[seat]
            if not xp or not state.earns_xp(seat):
                continue
            levels_up = player.xp + xp >= self.house.xp.level
            log.append(events.XpGained(seat, xp, levels_up))
            player = replace(player, xp=0 if levels_up else player.xp + xp)
            state = replace(state, seats=state._seated(seat, player))
            if levels_up:
                return replace(state, phase="level", levelling=seat, owed=owed[paid:])
        return state._next_turn(log)

    def _raise(self, what: str, log: Log) -> Self:
        seat = self.levelling
        assert seat is not None
        player = self.seats[seat].stepped(what, 1)
        log.append(events.Raised(seat, what, player.level(what)))
        state = replace(self, seats=self._seated(seat, player), levelling=None, owed=())
        return state._settle(self.owed, log)

    def _next_turn(self, log: Log) -> Self:
        state, turn = self, (self.turn + 1) % self.players
        while (player := state.seats[turn]).lost_turns:
            log.append(events.TurnLost(turn))
            player = replace(player, lost_turns=player.lost_turns - 1)
            state = replace(state, seats=state._seated(turn, player))
            turn = (turn + 1) % self.players
        return replace(state, phase="turn", turn=turn)

    # Rekeying

    def _pay_for_rekey(self, what: str, log: Log) -> Self:
        player = self.seats[self.turn].stepped(what, -1)
        log.append(events.Lowered(self.turn, what, player.level(what)))
        return replace(self, phase="key", seats=self._seated(self.turn, player))

    def _rekey(self, owner: int | None, place: int, log: Log) -> Self:
        assert self.die is not None
        log.append(events.Rekeyed(self.turn, owner, place, self.die))
        state = self
        for each_owner, each_place in self._places_of_die(owner, place):
            old = self.lock(each_owner)
            new = old.rekeyed(each_place, self.die, self.cap(each_owner))
            if new.passed != old.passed:
                log.append(events.PassesLost(each_owner))
            state = state._with_lock(each_owner, new)
        return replace(state, phase="turn", die=None)

    def _places_of_die(self, owner: int | None, place: int) -> list[tuple[int | None, int]]:
        """An anchor is one die in two locks."""
        for seat in self.unopened:
            anchor = self.seats[seat].anchor
            if anchor is not None and (owner, place) in ((seat, 0), (None, anchor)):
                return [(seat, 0), (None, anchor)]
        return [(owner, place)]
