"""What a roller is asked, and the words for their moves."""

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.games.crib.arrangements import in_words
from pipsmith.games.crib.rules import KEEP, ROLL, Crib
from pipsmith.web.boards.crib.picture import Picture, entry_in
from pipsmith.web.scene import Action, Prompt, Scene


def phrase(scene: Scene[Crib], move: Move) -> str:
    if move.verb == "swap":
        return f"Swap {in_words(scene.state, (move,))}"
    return f"Keep {scene.state.total}" if move == KEEP else "Roll"


def worth(appraisal: Appraisal, advice: Advice) -> str:
    loss = advice.loss(appraisal.move)
    return f"{loss:.0f} below the highest" if loss else "The highest"


def summary(scene: Scene[Crib]) -> str:
    entry = entry_in(scene)
    if not entry.state.rolled:
        return "The dice are not rolled."
    result = ", ".join(filter(None, [f"Result {entry.state.total}", entry.verdict]))
    return f"{entry.what}: {result}." if entry.what else f"{result}."


def prompt(scene: Scene[Crib], picture: Picture) -> Prompt:
    state = scene.state
    if not scene.table:
        return Prompt("Choose a rank to roll. The result is the virtue die plus the crib's points.")
    if not state.rolled:
        if scene.real_dice:
            return Prompt("Type the four crib dice, the virtue die, then any augmented. 0 is ten.")
        return Prompt("The dice are ready.", (Action("Roll", (ROLL,), "R", primary=True),))
    if not picture.open:
        found = state.combinations
        triggers = f" It triggers {found.effects()}." if found.triggers else ""
        verdict = picture.entry.verdict
        return Prompt(", ".join(filter(None, [f"Result {state.total}", verdict])) + f".{triggers}")
    detail = state.combinations.effects() or "No triggers"
    if picture.picked is None:
        words = f"That makes {state.total}. Keep it, or tap a blue die to take it back."
    else:
        words = f"Pick a blue die, then tap the die that it replaces. Or keep {state.total}."
    return Prompt(words, (Action(phrase(scene, KEEP), (KEEP,), "K", detail),))
