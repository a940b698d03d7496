def casual(state, random):
    """Whatever scores most at once."""
    return max(state.legal_moves(), key=lambda move: state.play(move).score(state.turn))


BOTS = {"casual": casual}
