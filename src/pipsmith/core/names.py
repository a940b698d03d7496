"""What the seats are called, and how sentences about them agree."""

from collections.abc import Iterable, Sequence

from pipsmith.core.characters import one_line
from pipsmith.core.errors import BadOption
from pipsmith.core.lookalikes import skeleton
from pipsmith.core.text import counted, listed, quoted

NAME_LENGTH = 40
YOU = "You"


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def read_names(names: object, seats: int) -> tuple[str, ...]:
    """One printable name for each seat."""
    if names is None:
        return tuple(map(default_name, range(seats)))
    if not isinstance(names, list | tuple) or len(names) != seats:
        raise BadOption(f"names must be a list of {counted(seats, 'name')}, not {quoted(names)}.")
    return tuple(read_name(name) or default_name(seat) for seat, name in enumerate(names))


def read_name(name: object) -> str:
    """A name fit to print, or an empty one if nothing of it would show."""
    if not isinstance(name, str) or len(name) > NAME_LENGTH:
        raise BadOption(f"A name is text of at most {NAME_LENGTH} characters, not {quoted(name)}.")
    return one_line(name)


def name_key(name: str) -> str:
    r"""Equal for names that a reader cannot tell apart. It is for comparing, not to show or store.

    >>> name_key("Zoë") == name_key("ZOE\u0308\u200b"), name_key("Zoë") == name_key("Zoe")
    (True, False)
    """
    return skeleton(one_line(name))


def reads_as_you(name: str) -> bool:
    return name_key(name) == name_key(YOU)


def together(names: Iterable[str]) -> str:
    """
    >>> together(["Dora", "You", "Ada"])
    'You, Dora and Ada'
    """
    return listed(sorted(names, key=lambda name: name != YOU))


class Cast:
    """The people in a sentence. A seat named "You" is spoken to.

    >>> cast = Cast(["You", "Ada"])
    >>> cast.does(0, "pass"), cast.does(1, "pass"), cast.whose(0), cast.whose(1)
    ('You pass', 'Ada passes', 'your', "Ada's")
    """

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._names = names

    def name(self, seat: int) -> str:
        return self._names[seat] if seat < len(self._names) else default_name(seat)

    def does(self, seat: int, verb: str) -> str:
        name = self.name(seat)
        if name == YOU:
            return f"{name} {verb}"
        return f"{name} {verb}{'es' if verb.endswith(('s', 'ch', 'sh')) else 's'}"

    def whose(self, seat: int, *, opening: bool = False) -> str:
        name = self.name(seat)
        if name == YOU:
            return "Your" if opening else "your"
        return f"{name}'s"
