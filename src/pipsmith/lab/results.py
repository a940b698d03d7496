"""What `simulate` and `compare` return."""

from collections.abc import Sequence

from pipsmith.core.record import FilePath
from pipsmith.lab.differences import ComparedFindings
from pipsmith.lab.findings import Findings
from pipsmith.lab.saving import save


class Results(Findings):
    """`results["turns"]` is one figure's reading, and `to_dict()` has everything."""

    def save(self, path: FilePath) -> None:
        """Write `.json`, `.csv` or one self-contained `.html` report, by the file's ending."""
        save(self, path)


class Comparison(ComparedFindings):
    """`settings` and `results` are in step, and `differences` test each against the first."""

    results: Sequence[Results]

    def save(self, path: FilePath) -> None:
        """Write `.json`, `.csv` or one self-contained `.html` report, by the file's ending."""
        save(self, path)
