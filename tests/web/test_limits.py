from pipsmith.web.limits import Rates


def test_a_rate_is_given_in_words():
    usual = Rates()
    assert [str(rate) for rate in (usual.moves, usual.links, usual.tables)] == [
        "2000 per 20 seconds",
        "60 per minute",
        "300 per hour",
    ]
