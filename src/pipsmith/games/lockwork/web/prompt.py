"""What a Lockwork player is asked, and their buttons."""

from pipsmith.core.state import CHANCE
from pipsmith.core.text import counted
from pipsmith.games.lockwork.rules import events
from pipsmith.games.lockwork.rules.crack import CALL, Crack
from pipsmith.games.lockwork.rules.fence import LEAVE, burn_price
from pipsmith.games.lockwork.rules.preview import (
    colour_gives_the_direction,
    out_of_turns,
    retirement,
    room_left_by,
)
from pipsmith.games.lockwork.rules.state import Lockwork
from pipsmith.games.lockwork.web.picture import Picture
from pipsmith.games.lockwork.web.words import bonus_words, figure, phrase, the
from pipsmith.web.scene import Action, Prompt, Scene


def prompt(scene: Scene[Lockwork], picture: Picture) -> Prompt:
    state = scene.state
    for ended in scene.timeline.every(events.RunEnded):
        return Prompt(ended.tell(scene.names))
    if not scene.asked:
        doing = {"crack": "work the dial", "fall": "choose who falls", "fence": "visit the Fence"}
        return Prompt(
            f"{scene.cast.whose(0, opening=True)} turn to {doing.get(state.phase, 'draw')}."
        )
    if state.actor == CHANCE:
        return _at_draw(state, picture)
    if state.phase == "fall":
        if len(state.rail) > 1:
            refund = " Only a recruit gives Cut back." if state.house.fence.refund_percent else ""
            return Prompt(f"Your crew are your lives. Lose one, then try this dial again.{refund}")
        last = Action("Take the fall", state.legal_moves(), primary=True)
        return Prompt("Only one of the crew is left, so this ends the run.", (last,))
    if state.crack:
        return _in_crack(scene, state.crack, picture)
    return _at_fence(scene)


def _at_draw(state: Lockwork, picture: Picture) -> Prompt:
    assert picture.drawing
    count = picture.drawing.wanted
    if picture.triumph:
        words = "The win is yours for good. Retire, or go on for score by way of the Fence."
        return Prompt(words, _retire(state, "R"))
    if state.phase != "deal":
        wanted = {
            "number": "the number that this dial must reach",
            "complication": "the next job's complication",
            "crew": f"{count} crew for the Fence to offer",
            "tools": f"{counted(count, 'tool')} for the Fence to offer",
            "cards": f"{counted(count, 'card')} for the Fence to offer",
        }
        words = f"At random, pick {wanted[state.phase]}. Or have the table draw for you."
        # R begins names that are typed here.
        return Prompt(words, _retire(state, key=""))
    fresh = state.crack is not None and not (state.crack.turns or state.crack.hand)
    draw = "Shuffle the whole deck and draw" if fresh else "Draw"
    return Prompt(f"{draw} {counted(count, 'card')}. Tap or type what you drew.")


def _in_crack(scene: Scene[Lockwork], crack: Crack, picture: Picture) -> Prompt:
    assert picture.crack
    actions: list[Action] = []
    for held in picture.crack.hand:
        if held.slip and scene.is_best(held.slip) and not actions:
            actions = [Action(phrase(scene, held.slip), (held.slip,), confirm=held.slip_warning)]
    if picture.crack.may_slip:
        label, detail = ("Slip another", "") if actions else ("Slip a card", "it moves nothing")
        actions.append(Action(label, key="S", detail=detail, opens="slip-sheet"))
    low, high = map(figure, crack.edges)
    if crack.in_band:
        pay = scene.state.payout(crack).total
        actions.append(Action("Call it", (CALL,), "C", f"take {pay} Cut", primary=scene.forced))
        if payers := bonus_words(crack.house, picture.crack.bonuses):
            offer, more = f"{pay} Cut ({', '.join(payers)})", ", or play on"
        else:
            offer, more = f"{pay} Cut", ", or play on for a longer chain or the exact number"
        words = f"In the band. Call it for {offer}{'' if scene.forced else more}."
    elif crack.against_band == "danger":
        words = f"Too high to call. Bring the dial down to between {low} and {high}."
    elif crack.line or not colour_gives_the_direction(crack):
        hidden = scene.state.options.hide_previews
        aid = "The sums are yours to do." if hidden else "Under each card is where it lands."
        words = f"Reach {low} to {high}, short of the alarm. {aid}"
    else:
        words = f"Play cards to reach the band, {low} to {high}. Black turns the dial up, red down."
    return Prompt(out_of_turns(crack) or words, tuple(actions))


def _retire(state: Lockwork, key: str) -> tuple[Action, ...]:
    if not (moves := retirement(state)):
        return ()
    return (Action("Retire", moves, key, f"with {state.score}", confirm="That ends the run."),)


def _at_fence(scene: Scene[Lockwork]) -> Prompt:
    state = scene.state
    leave = Action(phrase(scene, LEAVE), (LEAVE,), "L", primary=scene.forced)
    words = f"Spend your {state.cut} Cut or keep it. Spending never lowers your score."
    if state.won:
        leave = Action("Go on", (LEAVE,), "L", f"to job {state.job}")
        words = "The win is yours for good. Retire, or shop and go on for score."
    elif scene.forced:
        words = f"Your {state.cut} Cut buys nothing here. It keeps for the next Fence."
    if (gone := room_left_by(state)) and not scene.forced:
        leave = leave._replace(confirm="Nobody has taken the empty hook.")
        words = f"You have let {the(state.house, gone)} go, so there is room for a recruit."
    return Prompt(words, (*_advised_loss(scene), *_retire(state, "R"), leave))


def _advised_loss(scene: Scene[Lockwork]) -> tuple[Action, ...]:
    """A burn or a dismissal takes two steps on the board, so the coach's choice gets a button."""
    best = scene.advice.moves[0].move if scene.advice else LEAVE
    warnings = {
        "burn": f"That is for good, and costs {burn_price(scene.state)} Cut.",
        "dismiss": "That is for good. It makes room for a recruit.",
    }
    if best.verb not in warnings:
        return ()
    return (Action(phrase(scene, best), (best,), confirm=warnings[best.verb]),)
