"""The examples under each command's help."""

EXAMPLES = """
play lockin --seats Ada,Ben,casual
play lockin --seats Ada,my_module:choose
play lockin --real-dice --seats Ada,Ben
play lockdice --players 4 --auto
play lockwork --resume
play crib --rank 2 --target 12
resume 3
resume game.json
rules lockin
history --limit 5
export 3 game.json
replay game.json
review 3
review game.json
progress lockin
progress lockin --player Ada
progress lockin monday.json tuesday.json --seat 2
drill lockin
drill crib --daily
drill lockin --kind free-roll
roll crib --rank 2 --target 12
advise record game.json
advise lockin --round 4 --scores 21,25 --chips 6,7 --aside 6
advise lockin --round 1 --seat 2 --scores 7,0 --chips 6,8 --aside 5
advise crib 10 5 3 6 --virtue 4 --augmented 6,9 --target 11
advise lockwork --number 40 --band 2 --gap 5 --hand KH,9S,chalk
odds crib --rank 2 --target 12
odds crib --table
odds lockdice 3 2 4 5 6 --tool 3 --skill 2
solve lockin --players 2
solve lockin --players 1 --set dice=7
solve lockdice --challenge 244165 --lock 2513 --lock 1112
sim lockin --games 1000000 --bots best,casual
sim lockin --bots my_module:choose,casual --rotate
sim lockdice --players 4 --overlift --html report.html
sim lockwork --heat 3 --games 200
sim lockwork --edition 2 --games 200
sim crib --rank 2 --target 12 --json
compare lockin --vary players=2..8
compare lockdice --vary overlift --vary xp.level=6,4
compare lockwork --vary heat=1..5 --games 200
compare lockwork --vary edition=1,2 --games 200
compare crib --vary rank=0..4 --csv ranks.csv
tournament lockin --games 100000
tournament lockin --bots my_module:choose,casual,best --html cup.html
tournament lockdice --bots random,casual --players 4
tournament lockwork --bots random,casual,steady --games 50
tournament crib --rank 2 --json
house lockin mine.toml
career lockwork --edition 2
serve --port 8000
serve --bot mine=my_module:choose
backup games.db
restore games.db
copy-to-postgresql
copy-to-postgresql /var/lib/pipsmith
change-secret
""".strip().splitlines()

_FIRST_PAGE = ("play", "roll", "review", "solve", "sim", "compare")


def examples(*command: str) -> str | None:
    """The end of a command's help. With no command, one example for each of the main ones."""
    lines = _under(*command) if command else ["", *(_under(verb)[0] for verb in _FIRST_PAGE)]
    shown = "\n".join(f"  pipsmith {line}".rstrip() for line in lines)
    # Typer leaves a paragraph unwrapped after a line of \b.
    return f"Examples:\n\n\b\n{shown}" if lines else None


def _under(*command: str) -> list[str]:
    return [line for line in EXAMPLES if tuple(line.split()[: len(command)]) == command]
