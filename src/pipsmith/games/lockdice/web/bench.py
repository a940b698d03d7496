"""The bench: the latest attack, wait, new lock or rekey, until the next one begins."""

from typing import NamedTuple

from pipsmith.core.coverage import covered
from pipsmith.core.text import counted, listed, percent, spaced
from pipsmith.games.lockdice.coach.coverage import ODDS
from pipsmith.games.lockdice.coach.odds import odds_now
from pipsmith.games.lockdice.rules import events
from pipsmith.games.lockdice.rules.events import lock_name
from pipsmith.games.lockdice.rules.lock import Attack
from pipsmith.games.lockdice.rules.state import LockDice
from pipsmith.games.lockdice.web.cutaway import MIDDLE, Drawing, drawing
from pipsmith.games.lockdice.web.entry import Entry
from pipsmith.games.lockdice.web.lull import Lull, lull
from pipsmith.web.scene import Scene


class Story(NamedTuple):
    """One attack so far."""

    number: int
    seat: int
    owner: int | None
    attack: Attack
    last: events.Attempted | events.Checked | None = None
    gains: tuple[events.XpGained, ...] = ()


class Thrown(NamedTuple):
    face: int
    """0 if nobody noted it."""
    x: int
    tilt: int
    icon: str = ""


class Bench(NamedTuple):
    key: str
    title: str
    progress: str
    words: str
    """The drawing, for a screen reader."""
    drawing: Drawing
    tone: str
    banner: str
    stamp: int
    """Counts the throws, so that each one tumbles once."""
    gains: str
    worth: str = ""
    thrown: tuple[Thrown, ...] = ()
    aside: tuple[str, ...] = ()
    """What came of a check, in two lines."""
    failures: int = 0
    tries: int = 0
    tries_words: str = ""
    chance: str = ""
    sound: str = ""
    sound_key: str = ""


def bench(scene: Scene[LockDice], entry: Entry | None) -> Bench | None:
    if (story := _story(scene, entry)) is None:
        return None
    if not entry and (since := lull(scene)):
        return _at_rest(scene, since)
    state, attack = scene.state, story.attack
    stamp, drawn = _throws(scene), drawing(attack)
    done = len(attack.pins) - len(attack.unset)
    # Until the check is rolled, nobody knows which Skill will count.
    tries = 0 if attack.overlifted is not None or state.phase == "check" else attack.tries
    title, tone, banner = _outcome(scene, story)
    xp = state.house.xp.attacker(pin_set=attack.pin_set, opened=False)
    earning = not attack.over and story.owner is not None and state.earns_xp(story.seat)
    return Bench(
        key=f"attack-{story.number}",
        title=title,
        progress=f"{done} of {len(attack.pins)} pins set",
        worth=f"{xp} XP so far" if earning else "",
        words=_in_words(attack),
        drawing=drawn,
        tone=tone,
        banner=banner,
        stamp=stamp,
        thrown=() if entry else tuple(_thrown(story, drawn, stamp)),
        aside=_check(story.last) if isinstance(story.last, events.Checked) and not entry else (),
        failures=attack.failures,
        tries=tries,
        tries_words=f"{counted(tries, 'try', 'tries')} left" if tries and not attack.over else "",
        chance=_chance_to_open(state, story),
        gains=_gains(scene, story.gains) or ("Every pin is set" if attack.opened else ""),
        sound={"open": "good", "held": "bad"}.get(tone, "click" if done else ""),
        sound_key=f"{story.number} {done} {tone}",
    )


def _at_rest(scene: Scene[LockDice], since: Lull) -> Bench:
    pins = scene.state.lock(since.owner).pins
    # An attack with no tries draws the lock with no pin being worked on.
    drawn = drawing(Attack.fresh(pins, tool=len(pins), skill=0))
    return Bench(
        key=f"lock-{since.owner}",
        title=since.title,
        progress=lock_name(scene.cast, since.owner, opening=True),
        words=f"Pins {spaced(pins)}.",
        drawing=drawn,
        tone="resting",
        banner=since.banner,
        stamp=_throws(scene),
        gains=_gains(scene, since.gains),
    )


def _throws(scene: Scene[LockDice]) -> int:
    return len(scene.timeline.every(events.Attempted)) + len(scene.timeline.every(events.Checked))


def _gains(scene: Scene[LockDice], gains: tuple[events.XpGained, ...]) -> str:
    return " · ".join(f"{scene.names[each.seat]} +{each.xp} XP" for each in gains)


def _chance_to_open(state: LockDice, story: Story) -> str:
    if story.attack.over or not covered(state, ODDS):
        return ""
    return percent(odds_now(state, story.seat, story.owner).open)


def _story(scene: Scene[LockDice], entry: Entry | None) -> Story | None:
    state, picks = scene.state, scene.timeline.every(events.Picked)
    if entry and not state.attack:
        return Story(len(picks) + 1, state.turn, entry.owner, entry.attack)
    if not picks:
        return None
    picked, last = picks[-1], None
    gains: list[events.XpGained] = []
    for event in scene.timeline.latest_events():
        if isinstance(event, events.Attempted | events.Checked):
            last = event
        if last or event is picked:
            break
        if isinstance(event, events.XpGained):
            gains.insert(0, event)
    if isinstance(last, events.Attempted):
        attack = last.after
    else:
        attack = state.attack or state.fresh_attack(picked.seat, picked.owner)
    return Story(len(picks), picked.seat, picked.owner, attack, last, tuple(gains))


def _outcome(scene: Scene[LockDice], story: Story) -> tuple[str, str, str]:
    """The title, the tone and the banner."""
    attack, lock = story.attack, lock_name(scene.cast, story.owner)
    if attack.opened:
        return f"{scene.cast.does(story.seat, 'open')} {lock}", "open", "Open!"
    if attack.over:
        banner = "It holds" if attack.overlifted is None else "Over-lifted"
        return f"{lock_name(scene.cast, story.owner, opening=True)} holds", "held", banner
    banner = "The check first" if scene.state.phase == "check" else f"Window · Tool {attack.tool}"
    return f"{scene.cast.does(story.seat, 'pick')} {lock}", "live", banner


def _in_words(attack: Attack) -> str:
    words = f"Pins {spaced(attack.pins)}."
    if done := [n + 1 for n in range(len(attack.pins)) if n not in attack.unset]:
        words += f" Set: pin {listed(done)}."
    if not attack.over:
        words += f" In the window: pin {listed(place + 1 for place in attack.window)}."
    return words


def _check(check: events.Checked) -> tuple[str, str]:
    outcome = "passed" if check.passed else "failed"
    return f"Check {outcome}", f"{sum(check.dice)} against {check.difficulty}"


def _thrown(story: Story, drawn: Drawing, stamp: int) -> list[Thrown]:
    """An attempt's dice lie under their pins, and a check's to the right of its outcome."""
    last = story.last
    if last is None:
        return []
    tilts = [(stamp * 7 + n * 11) % 25 - 12 for n in range(len(last.dice))]
    if isinstance(last, events.Checked):
        pitch = min(48, 300 // len(last.dice))
        first = MIDDLE + 95 - pitch * (len(last.dice) - 1) // 2
        return [Thrown(face, first + pitch * n, tilts[n]) for n, face in enumerate(last.dice)]
    thrown, over = [], last.after.overlifted
    for place, die, tilt in zip(last.before.window, last.dice, tilts, strict=True):
        if place in last.after.unset:
            icon = "" if over is not None and place > over else "cross"
        else:
            icon = "tick" if die == last.after.pins[place] else ""
        thrown.append(Thrown(die if isinstance(die, int) else 0, drawn.pins[place].x, tilt, icon))
    return thrown
