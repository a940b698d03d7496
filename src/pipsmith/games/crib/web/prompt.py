"""What a roller is asked, and the words for their moves."""

from pipsmith.coach.advice import Advice
from pipsmith.core.evaluation import Appraisal
from pipsmith.core.move import Move
from pipsmith.core.text import listed
from pipsmith.games.crib.coach.arrangements import in_words
from pipsmith.games.crib.rules.state import KEEP, ROLL, Crib
from pipsmith.games.crib.web.picture import Picture, entry_in
from pipsmith.web.scene import Action, Prompt, Scene


def phrase(scene: Scene[Crib], move: Move) -> str:
    if move.verb == "swap":
        return f"Swap {in_words(scene.state, (move,))}"
    return f"Keep {scene.state.total}" if move == KEEP else "Roll"


def worth(appraisal: Appraisal, advice: Advice) -> str:
    if loss := advice.loss(appraisal.move):
        return f"{loss:.0f} below the best"
    highest = max(each.facts.get("result", 0) for each in advice.moves)
    return (
        "As good, for its triggers" if appraisal.facts.get("result", 0) < highest else "The highest"
    )


def summary(scene: Scene[Crib]) -> str:
    entry = entry_in(scene)
    if not entry.state.rolled:
        return "The dice are not rolled."
    result = ", ".join(filter(None, [f"Result {entry.state.total}", entry.verdict]))
    return f"{entry.what}: {result}." if entry.what else f"{result}."


def prompt(scene: Scene[Crib], picture: Picture) -> Prompt:
    state = scene.state
    if not (scene.table or scene.exercise):
        return Prompt(
            "Your rank is your skill: each gives a spare die to swap in."
            " Score the gold virtue die, plus the crib's points."
        )
    if not state.rolled:
        if scene.real_dice:
            return Prompt("Type the four crib dice, the virtue die, then any augmented. 0 is ten.")
        return Prompt("The dice are ready.", (Action("Roll", (ROLL,), "R", primary=True),))
    if not picture.open:
        earned = listed(
            f"{each} effect{'' if each.startswith('1 ') else 's'}"
            for each in state.combinations.strengths().values()
        )
        triggers = f" You also earn {earned} to use in the story." if earned else ""
        verdict = picture.entry.verdict
        return Prompt(", ".join(filter(None, [f"Result {state.total}", verdict])) + f".{triggers}")
    detail = state.combinations.effects() or "No triggers"
    if picture.picked is None:
        words = f"That makes {state.total}. Keep it, or tap a blue die to take it back."
    else:
        words = f"Pick a blue die, then tap the die that it replaces. Or keep {state.total}."
    return Prompt(words, (Action(phrase(scene, KEEP), (KEEP,), "K", detail),))
