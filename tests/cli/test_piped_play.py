import pytest

import pipsmith


def moves(run, number=1):
    return run(f"export {number}").json["moves"]


def test_one_key_says_miss_hit_or_two_or_more(run):
    run("play lockin --real-dice --players 1", "4", "h", "m", "c", "t", "s")
    assert moves(run) == [
        *("roll", "dice 4 ? ? ? ? ? ? ? ?", "lock 4"),
        *("roll", "dice 4 ? ? ? ? ? ? ?"),
        *("roll", "dice ? ? ? ? ? ? ?"),
        *("spend", "dice 4 4 ? ? ? ? ?"),
        "stop",
    ]


def test_a_slip_of_the_finger_is_undone_even_after_the_last_roll(run):
    out = run("play crib --real-dice", "1 2 3 4 5", "undo", "0,5,3,6,4").out
    assert moves(run) == ["roll", "dice 10 5 3 6 4"]
    assert "The result is 7" in out


def test_a_bad_line_gets_one_line_and_play_goes_on(run):
    code, _, err = run("play lockin --seed 1", "stop", "dance", "y" * 100_000, "roll")
    assert (code, len(err.splitlines())) == (0, 3)
    assert len(moves(run)) == 2


def test_resume_goes_on_where_the_input_ended(run):
    assert run("play lockin --seed 7", "roll").out.endswith("To go on: pipsmith resume 1\n")
    run("play crib")
    run("play lockin --resume", "", "")
    match = pipsmith.Match("lockin", seed=7)
    match.play(match.play("roll").legal_moves()[-1])
    match.play("roll")
    assert moves(run) == list(map(str, match.moves))


def test_resume_takes_real_dice_only_for_a_game_that_has_them(run):
    run("play lockin --real-dice")
    assert run("play lockin --resume --real-dice").out.endswith("pipsmith resume 1\n")
    run("play lockin")
    code, _, err = run("play lockin --resume --real-dice", "roll")
    assert (code, moves(run, 2)) == (2, [])
    assert "Leave out --real-dice" in " ".join(err.split())


def test_one_key_rolls_until_a_miss(run):
    run("play lockin --players 1 --seed 7", "a")
    state = pipsmith.new("lockin", players=1)
    for move in moves(run):
        state = state.play(move)
    assert state.phase == "miss"


def test_with_auto_a_duel_asks_only_for_the_anchor_and_the_levels(run):
    out = run("play lockdice --auto --seed 1", "1", *"ts" * 12).out
    assert "for the win!" in out
    assert "Roll 1 die" not in out


def test_each_card_shows_its_dial_before_it_is_played(run):
    out = run("play lockwork --real-dice", "30", "ks 9s 2c kh t♦", "play KS", "3h").out
    for preview in ("+26 → 26", "-20 → -20", "+18 → 44", "✗ ALARM", "-39 → -13", "Twin ×3"):
        assert preview in out


def test_a_card_keeps_its_key_and_asks_twice_if_it_trips_the_alarm(run):
    out = run("play lockwork --real-dice", "30", "ks 9s 2c kh 10d", "play KS", "3h", "1").out
    assert "The 9♠ trips the alarm" in out
    run("resume", "2")
    assert moves(run)[-2:] == ["draw 3H", "play 3H"]


def test_abandoning_asks_first(run):
    run("play lockin", "x", "esc")
    assert run("history --json").json["games"][0]["status"] == "live"
    run("resume", "x", "y")
    assert run("history --json").json["games"][0]["status"] == "abandoned"


def test_the_menu_sets_up_a_game_and_offers_to_continue_it(run):
    run("play", "2", "1", "4", "3", "s", "Ada, Ben, random", "")
    record = run("export 1").json
    assert (record["options"]["overlift"], record["names"]) == (True, ["Ada", "Ben", "Brass"])
    assert "Continue" in run("play").out


@pytest.mark.parametrize("game", ["lockin", "lockdice", "lockwork", "crib"])
def test_a_records_moves_can_be_piped_to_a_real_dice_table(run, game):
    match = pipsmith.Match(game, seed=3)
    while match.state.actor is not None and len(match.moves) < 60:
        match.play(match.state.legal_moves()[0])
    notation = list(map(str, match.moves))
    assert run(f"play {game} --real-dice", *notation).err == ""
    assert moves(run) == notation
