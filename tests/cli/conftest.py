import io
import json
import re
from typing import NamedTuple

import pytest

from pipsmith.cli.app import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0
        assert re.fullmatch(r"(This is edition \d of .*\n)?", self.err)
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a command line in this process, with lines piped to it."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")

    def run(command, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as exit:
            main(command.split() if isinstance(command, str) else list(map(str, command)))
        return Ran(exit.value.code, *capsys.readouterr())

    return run
