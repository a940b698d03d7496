from pipsmith.core.keys import keys
from pipsmith.games.lockwork.rules.house import House


def every_key(table):
    for key in keys(table).values():
        yield key
        if key.is_table:
            yield from every_key(key.holds)


def test_every_key_of_the_house_says_what_it_means_in_a_designers_words():
    for key in every_key(House):
        assert key.help.endswith("."), key.name
        assert "_" not in key.title + key.help, key.name
        assert key.each or not key.has_entries, key.name


def test_only_the_notes_on_what_is_published_are_hidden():
    assert {key.name for key in every_key(House) if key.hidden} == {"published", "house_keys"}
