"""Cribbage Dice's phases, for the test of fit. Its rooms take no seed, so the dice are typed."""

from pipsmith.core.names import NAME_LENGTH
from pipsmith.games.crib.web.shapes import LABEL_LENGTH, VIRTUES
from pipsmith.tables.room import MEMBERS
from pipsmith.tables.roster import CHARACTERS, FOES
from tests.web.browser.fit import NAMES, told
from tests.web.served import match_path

EXAMPLE = [10, 5, 3, 6, 4, 6, 9]
"""The rulebook's roll, at rank 2."""
FULLEST = [7, 8, 7, 9, 4, 8, 10, 6, 5]
"""At rank 4, with all three triggers as it lies, and more arrangements than a phone holds."""
CROWDED = [5, 5, 5, 5, 10, 10, 10, 4, 6]
"""Six pairs, each with its label."""
VEX = {"name": "Vex", "virtues": {"Might": 2, "Wits": 1, "Grace": 3}}
LABEL = ("Leap from the burning airship to the clock tower, " * 2)[:LABEL_LENGTH]

SCORE = (".place", ".result > *", ".hand .pill", ".triggers li")
SWAPS = (*SCORE, ".augmented label", ".makes", ".result .outcome", ".way:first-child")
TERMS = (".terms .field", ".switch")
ROLLER = (*TERMS, ".ranks [data-roll]", ".sheets a")
AS_CHARACTER = (*TERMS, ".picks:first-child :is(.who, .stepper, [data-roll]:first-child)")
TYPING = "#typing[open]"
KEYPAD = (".slots svg", ".typed > *")


def names(count):
    """As long as can be, and no two alike."""
    return [f"{n:02} {NAMES[n % len(NAMES)]}"[:NAME_LENGTH].strip() for n in range(count)]


def roll(fitting, player=None, **terms):
    return (player or fitting.host).post(f"/api/rooms/{fitting.room['id']}/rolls", **terms)


def add(fitting, things, **body):
    return fitting.host.post(f"/api/rooms/{fitting.room['id']}/{things}", **body)["id"]


def opens(link):
    def first(tab):
        tab.press(link).page.wait_for_selector("dialog[open] .crib-sheet")

    return first


def asks_for_dice(tab):
    tab.page.get_by_role("checkbox", name="Real dice").check()
    tab.press("Roll at rank 4").page.wait_for_selector(TYPING)


def advised(tab):
    tab.page.wait_for_selector(".coach b")
    told(tab)


def alone(fitting):
    """With no guest there is no notice, so a message takes its place."""
    room = fitting.open("crib")
    members = fitting.host.get(f"/api/rooms/{room['id']}")["members"]
    fitting.host.ask("DELETE", f"/api/rooms/{room['id']}/members/{members[-1]['id']}")
    fitting.check("crib-first", ".place", ".triggers li", *ROLLER, first=told)
    fitting.check("crib-keypad", *KEYPAD, first=asks_for_dice)
    roll(fitting, rank=2, target=11, label="Wild attack", dice=EXAMPLE)
    fitting.check("crib-example", *SWAPS, first=told)
    fitting.play("swap 2 virtue", "keep")
    fitting.check("crib-kept", *SCORE, *ROLLER, first=told)
    fitting.check_replay("crib-replay", *SCORE)

    roll(fitting, rank=4, target=17, modifier=-2, label=LABEL, dice=FULLEST)
    fitting.check("crib-open", *SWAPS, first=told)
    fitting.coach("always")
    fitting.play("swap 2 virtue")
    fitting.check("crib-advised", *SWAPS, ".back", first=advised)
    fitting.coach("ask")

    mistyped = roll(fitting, rank=4, target=20, dice=CROWDED)
    fitting.check("crib-crowded", *SWAPS, first=told)
    fitting.host.post(f"{match_path(room, mistyped)}/undo", after=mistyped["number"])
    fitting.check("crib-retyping", *KEYPAD, first=lambda tab: tab.page.wait_for_selector(TYPING))
    fitting.check("crib-untyped", ".place", "[data-key=retype]", first=told)

    foe = add(fitting, "foes", name="Ogre", defence=12)
    roll(fitting, character=add(fitting, "characters", **VEX), foe=foe, dice=FULLEST[:5])
    fitting.check("crib-master", *SCORE, *AS_CHARACTER, first=told)


def in_a_group(fitting):
    room = fitting.open("crib", name=NAMES[0])
    fitting.check("crib-group-first", ".empty a", *ROLLER)
    players = [fitting.served.client() for _ in range(MEMBERS - 2)]
    for player, name in zip(players, names(len(players)), strict=True):
        player.join(fitting.host, room, name)
    for player in players[:6]:
        roll(fitting, player, rank=2, target=11, label=LABEL, dice=EXAMPLE)
    vex = add(fitting, "characters", **VEX)
    foes = [add(fitting, "foes", name=name, defence=17) for name in names(FOES)]
    roll(fitting, character=vex, virtue="Might", target=11, dice=EXAMPLE)
    fitting.play("keep")
    fitting.check("crib-group", *AS_CHARACTER, ".logged:nth-child(2) :is(.who, .dice, .sum)")

    virtues = dict.fromkeys(names(VIRTUES), 4)
    for name in names(CHARACTERS - 1):
        hero = add(fitting, "characters", name=name, virtues=virtues, modifier=-12)
    terms = {"character": hero, "virtue": next(iter(virtues)), "foe": foes[0], "label": LABEL}
    roll(fitting, **terms, secret=True, hide_target=True, dice=FULLEST)
    fitting.check("crib-secret", *SWAPS, ".felt .tag")
    fitting.play("keep")
    fitting.check("crib-fullest", *AS_CHARACTER, ".logged:nth-child(2) .sum")
    for name in ("Characters", "Foes", "All odds", "All rolls"):
        fitting.check(f"crib-{name.split()[-1].lower()}", "h1", first=opens(name))
    fitting.check("crib-character", "h1", first=opens(names(1)[0]))


def tour(fitting):
    alone(fitting)
    in_a_group(fitting)
