"""What a move did."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

from pipsmith.core.names import Cast

_E = TypeVar("_E", bound="Event")


class Event(ABC):
    """One thing that happened. Its fields are the facts, and `str` reads it as a sentence."""

    __slots__ = ()

    @property
    def kind(self) -> str:
        """The class's name as words, such as `chip-earned`."""
        return re.sub(r"(?<=.)(?=[A-Z])", "-", type(self).__name__).lower()

    def tell(self, names: Sequence[str] = ()) -> str:
        """The sentence, with the seats called by these names."""
        return self._words(Cast(names))

    def __str__(self) -> str:
        return self.tell()

    @abstractmethod
    def _words(self, cast: Cast) -> str: ...


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def event(cls: type[_E]) -> type[_E]:
    """Make an event's class a frozen value."""
    return dataclass(frozen=True, slots=True)(cls)
