"""Where pipsmith keeps its files."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    home = os.environ.get("PIPSMITH_HOME")
    return Path(home).expanduser() if home else user_data_path("pipsmith", appauthor=False)
