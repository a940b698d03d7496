"""What a seat sees, as OpenSpiel asks for it."""

from typing import Any

import numpy as np

from pipsmith.envs.encoding import Encoding


class RowObserver:
    """The encoding's row, whole as `tensor` and by feature as `dict`."""

    def __init__(self, encoding: Encoding[Any]) -> None:
        self._encoding = encoding
        self.tensor = np.zeros(len(encoding.row(encoding.first, 0)), np.float32)
        self.dict = {
            name: self.tensor[slice(place, place + 1) if isinstance(place, int) else place]
            for name, place in encoding.layout.items()
        }

    def set_from(self, state: Any, player: int) -> None:
        self.tensor[:] = self._encoding.row(state.position, player)

    def string_from(self, state: Any, player: int) -> str:
        row, layout = self._encoding.row(state.position, player).tolist(), self._encoding.layout
        return "\n".join(f"{name}: {row[place]}" for name, place in layout.items())
