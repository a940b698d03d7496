"""Lockwork's phases, for the test of fit."""

from tests.games.lockwork.web.houses import FULL_RAIL, TOOLS, second, short

SCORE = ".haul, .takings"
DIAL = (SCORE, ".dial", ".note")
CRACK = (*DIAL, ".rail", ".hand button > *", "#deck", ".chain", ".cut")
FENCE = (SCORE, ".plan", ".rail", ".ware", ".price")
FURNACE = (".furnace .head", ".furnace button")
OUTCOME = (".outcome h2", ".outcome > svg", ".roll-call b")
FULL_CREW = "runner cat bookie electrician inside-man"


def advised(tab):
    tab.page.wait_for_selector(".advice", state="attached")


def opening(dialog):
    return lambda tab: tab.page.dispatch_event(f"[data-opens={dialog}]", "click")


def burning(tab):
    tab.page.dispatch_event("[name=trade][value=burn]", "click")


def visiting(tab):
    tab.press("Visit the Fence")


def picking(tab):
    burning(tab)
    for item in ("KH", "QH", "10D", "nitro"):
        tab.page.dispatch_event(f"[data-burns='{item}']", "click")


def keeping(tab):
    tab.page.dispatch_event("[data-keeps]", "click")
    tab.page.dispatch_event("[name=trade][value=buy]", "click")


def warned(tab):
    tab.page.dispatch_event("#board [data-place][data-confirm]", "click")


def tour(fitting):
    usual_run(fitting)
    long_run(fitting)
    fullest_run(fitting)
    advised_on_eight_wares(fitting)
    second_edition(fitting)
    hidden_daily_run(fitting)


def usual_run(fitting):
    fitting.open("lockwork", 1, seed=1)
    fitting.check("lockwork-start", *CRACK, ".opening > *")
    fitting.coach("always")
    fitting.play(fitting.match["moves"][0])
    fitting.check("lockwork-advice", *CRACK, ".line > p", ".advice", first=advised)
    fitting.coach("off")

    fitting.open("lockwork", 1, real_dice=True)
    fitting.play("draw 30", "draw AS 2S KS 3H AD", "play KS")
    fitting.check("lockwork-draw", *DIAL, "#drawn", ".picker > p", many=".pack")

    fitting.open("lockwork", 1, seed=1)
    fitting.play_until(lambda match: not match["moves"], lambda match: match["moves"][0])
    fitting.check("lockwork-lost", *OUTCOME, ".ledger tr", ".sum")


def long_run(fitting):
    """Dealt cards, with four of the crew lost in the first job. A longer take goes on below."""

    def begin():
        fitting.open("lockwork", 1, seed=1, options={"house": short(FULL_CREW, jobs=8)})
        fitting.play_until(lambda it: len(it["view"]["crew"]) == 1, lambda it: it["moves"][0])

    def onward(match):
        return next(move for move in match["moves"] if move in ("call", "leave"))

    def reach(job):
        fitting.play_until(lambda match: match["view"]["job"] == job, onward)

    begin()
    reach(2)
    fitting.coach("always")
    fitting.check("lockwork-first-fence", *FENCE, ".goal", first=advised)
    fitting.coach("off")
    reach(9)
    fitting.check("lockwork-win", *OUTCOME, "[data-onward]")
    fitting.play("retire")
    fitting.check("lockwork-end", *OUTCOME, ".ledger tr")
    fitting.check_replay("lockwork-replay", *DIAL, SCORE, at=2)

    begin()
    reach(40)
    fitting.play("retire")
    fitting.check("lockwork-long-end", *OUTCOME, ".more")


def fullest_run(fitting):
    """Real cards, five crew and every tool: a win, its Fence, and then a hand of seven."""
    house = short(FULL_CREW, jobs=1, tools=TOOLS)
    house["jobs"]["number_spread"] = 9
    house["endless"]["number_step"] = 100
    fitting.open("lockwork", 1, real_dice=True, options={"house": house})

    def draw(phase, items, *shown):
        fitting.check(f"lockwork-draw-{phase}", SCORE, "#drawn", *shown, many=".pack")
        fitting.play(f"draw {items}")

    draw("number", "6", ".plan")
    draw("hand", "AS 2S KS 3H AD 9C", ".dial")
    fitting.play("call")
    fitting.check("lockwork-real-win", *OUTCOME, ".honours p", "[data-onward]")
    fitting.check("lockwork-draw-complication", SCORE, ".entry > *", first=visiting)
    fitting.play("draw dragnet")
    draw("crew", "locksmith appraiser")
    draw("tools", "wax-impression shim")
    draw("cards", "10S KC")
    fitting.check("lockwork-fence", *FENCE)
    fitting.check("lockwork-burn", SCORE, *FURNACE, first=burning, many=".pack")

    fitting.play("leave", "draw 110", "draw penlight KS KC QS 10H chalk", "use penlight")
    fitting.play("draw wax-impression KH", "play KS", "draw QC", "play QS", "draw 10C")
    fitting.play("play QC", "draw mirror", "use chalk")
    draw("card", "JC", *DIAL)
    fitting.coach("always")
    fitting.check("lockwork-crack", *CRACK, ".line > p", ".armed .emblem", ".advice", first=advised)
    fitting.check("lockwork-slip", ".hand .advice", first=opening("slip-sheet"))
    fitting.check("lockwork-deck", ".pack", first=opening("deck-sheet"))
    fitting.check("lockwork-crew", "h2", first=opening("kit-sheet"))
    fitting.check("lockwork-warning", *CRACK, "#toast", first=warned)
    fitting.play("play KC")
    fitting.check("lockwork-fall", *DIAL, ".fall h2", ".fall .ware > *", first=advised)
    fitting.coach("off")


def advised_on_eight_wares(fitting):
    house = short()
    house["fence"] |= {"crew_offers": 3, "card_offers": 3}
    fitting.open("lockwork", 1, seed=1, options={"house": house})
    fitting.play("call")
    fitting.coach("always")
    fitting.check("lockwork-eight-wares", *FENCE, ".wares .advice", first=advised)
    fitting.coach("off")


def second_edition(fitting):
    """Its longest texts: eight wares before a full rail, and then a crack in which all bear."""
    tools = ["nitro", "magnet", "skeleton-key", "stopwatch", *TOOLS[:3]]
    house = second(FULL_RAIL, jobs=3, tools=tools)
    house["jobs"] |= {"number_from": [6, 58, 58], "band": [6, 12, 12]}
    fitting.open("lockwork", 1, real_dice=True, options={"house": house})
    fitting.play("draw 6", "draw AS 2S KS 3H AD", "call", "draw hair-trigger")
    fitting.check("lockwork-2-draw-crew", SCORE, "#drawn", many=".pack")
    fitting.play("draw pickpocket cleaner socialite")
    fitting.check("lockwork-2-draw-tools", SCORE, "#drawn", many=".pack")
    fitting.play("draw nitro magnet")
    fitting.check("lockwork-2-draw-cards", SCORE, "#drawn", many=".pack")
    fitting.play("draw 10S KC 2C")
    fitting.check("lockwork-2-fence", *FENCE)
    fitting.check(
        "lockwork-2-room",
        "h2",
        ".swap .entries",
        ".leavers button",
        first=opening("room-for-cleaner"),
    )
    fitting.check("lockwork-2-burn", SCORE, *FURNACE, ".pyre", first=picking, many=".pack")
    fitting.play("dismiss courier", "buy cleaner", "buy 10S", "buy nitro")
    fitting.check("lockwork-2-spent", *FENCE, first=keeping)

    fitting.play("leave", "draw 58", "draw AS 2S nitro 3S 2H")
    fitting.check("lockwork-2-start", *CRACK, ".opening > *")
    fitting.play("play AS", "draw 4S", "play 2S", "draw KD", "use nitro", "draw 3H", "play 3S")
    fitting.play("draw skeleton-key")
    fitting.check("lockwork-2-crack", *CRACK, ".line > p", ".leaves", ".hand .badges")
    fitting.play("play 3H", "draw 9C")
    fitting.check("lockwork-2-call", *CRACK, ".bonus")


def hidden_daily_run(fitting):
    house = second("painter pickpocket locksmith runner night-owl", jobs=8, tools=TOOLS)
    options = {"house": house, "hide_previews": True}
    fitting.open("lockwork", 1, seed="daily-2026-03-01", options=options)
    fitting.check("lockwork-hidden", *CRACK, ".hand + .links li")

    def onward(match):
        wanted = [move for move in match["moves"] if move in ("call", "leave")]
        return (wanted or match["moves"])[0]

    house["complications"] = [each | {"effect": {}} for each in house["complications"]]
    fitting.open("lockwork", 1, seed="daily-2026-03-01", options=options)
    fitting.play_until(lambda match: match["view"]["won"], onward)
    fitting.check("lockwork-daily-win", *OUTCOME, "[data-onward]", "[data-copy]")
    fitting.check("lockwork-won-fence", *FENCE, first=visiting)
    fitting.play("retire")
    fitting.check("lockwork-daily-end", *OUTCOME, ".result .slip", ".result button")
    fitting.check_replay("lockwork-replay-end", *OUTCOME)
