"""What a Lock In player is asked, and their buttons."""

from pipsmith.core.chance import UNSEEN
from pipsmith.core.move import Move
from pipsmith.core.text import counted
from pipsmith.games.lockin.rules.state import ROLL, SPEND, STOP, LockIn
from pipsmith.games.lockin.web.picture import Picture
from pipsmith.games.lockin.web.words import face_key, phrase, plural
from pipsmith.web.scene import Action, Prompt, Scene


def prompt(scene: Scene[LockIn], picture: Picture) -> Prompt:
    state = scene.state
    if picture.ending:
        return Prompt(picture.ending.tell(scene.names))
    whose = scene.cast.whose(state.turn, opening=True)
    if not scene.asked:
        return Prompt(f"{whose} turn.")
    this_turn = f"{state.round}-{state.turn}"
    roll = Action(phrase(scene, ROLL), (ROLL,), "R", primary=True, routine=True)
    roll_on = Action("Roll until a miss", (ROLL,), "A", held=this_turn)
    match state.phase:
        case "miss":
            worth, chance = state.house.chip_points, picture.hit_chance
            spend = Action(
                phrase(scene, SPEND), (SPEND,), "C", f"{chance} to hit" if chance else ""
            )
            stop = Action(phrase(scene, STOP), (STOP,), "S", "End the turn")
            words = f"Stop and score, or pay a chip to roll again. A chip kept is worth {worth}."
            # Stop stays where it was, so that a repeated tap on Roll cannot press it.
            return Prompt(words, (stop, spend))
        case "choose":
            # No face is better than another, so offering the usual one is no hint.
            move = max(state.legal_moves(), key=lambda m: picture.turn.dice.count(m.words[0]))
            lock = Action(phrase(scene, move), (move,), "R", primary=True, routine=True)
            words = "Tap a die to choose the face to roll for. All are as good."
            return Prompt(words, (roll_on._replace(moves=(move,)), lock))
        case _ if scene.real_dice:
            return _ask_real_dice(scene, whose)
        case "hit" if state.target:
            words = f"Roll for more {plural(state.target)}. It is free, and a miss loses nothing."
            if scene.exercise:
                words = f"Roll for more {plural(state.target)}, or stop and score."
            return Prompt(words, (Action("Stop", (STOP,), "S"), roll_on, roll))
        case _:
            words = f"{whose} turn. Roll, choose a face, then keep rolling for it."
            return Prompt(words, (roll_on, roll))


def _ask_real_dice(scene: Scene[LockIn], whose: str) -> Prompt:
    """One tap says what a roll showed."""
    state = scene.state
    count, lead = state.house.dice - state.aside, (ROLL,) if state.legal_moves() else ()

    def showing(*faces: int) -> tuple[Move, ...]:
        return (*lead, Move("dice", faces + (UNSEEN,) * (count - len(faces))))

    dice = counted(count, "die", "dice")
    if state.target is None:
        # A bot chooses its own target from the face that is given.
        person, faces = state.turn in scene.mine, []
        for n in range(1, state.house.sides + 1):
            lock = (Move("lock", (n,)),) if person else ()
            faces.append(Action(str(n), showing(n) + lock, face_key(n, state.house.sides)))
        return Prompt(f"{whose} turn: roll {dice}. Which face goes aside?", tuple(faces))
    actions = [Action("Stop", (STOP,), "S")] if lead else []
    actions += [Action("Miss", showing(), "M"), Action("Hit", showing(state.target), "H")]
    if count > 1:
        actions.append(Action("Two or more", showing(state.target, state.target), "T"))
    return Prompt(f"{whose} roll: {dice}, for {plural(state.target)}.", tuple(actions))
