from pipsmith.cli.boards.pieces import die


def inside(piece):
    return [row.plain[1:-1].strip() for row in piece[1:-1]]


def test_only_a_d6_has_pips():
    assert inside(die(3)) == ["●", "●", "●"]
    assert inside(die(3, sides=8)) == ["", "3", "d8"]
    assert inside(die("", sides=100)) == ["", "", "d100"]
