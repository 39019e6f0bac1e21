"""What grading found in one submission. It is kept beside the autograded notebook."""

from pathlib import Path

import msgspec
from msgspec import Struct

from dspnn.checks.verdict import Verdict

REPORT_FILE = "report.json"
TIMESTAMP_FILE = "timestamp.txt"


class Mark(Struct):
    """One graded cell. `score` is None where a person must mark, and `doubt` says why to review.

    `answer` is a digest of the answer, by which a manual mark is known to be still valid.
    """

    grade_id: str
    name: str
    points: float
    score: float | None
    answer: str
    verdict: Verdict | None = None
    doubt: str = ""
    heading: str = ""  # what the notebook calls a written question

    @property
    def title(self) -> str:
        return self.heading or self.name


class Report(Struct):
    """`work` and `grader` are digests of the files and of all that judged them."""

    marks: list[Mark]
    notes: list[str]
    work: str = ""
    grader: str = ""
    timestamp: str = ""
    retry: bool = False  # the machine was at fault, so the next run assesses it again

    @property
    def code_score(self) -> float:
        return round(sum(mark.score or 0 for mark in self.marks if mark.verdict), 2)

    @property
    def code_points(self) -> float:
        return sum(mark.points for mark in self.marks if mark.verdict)

    @property
    def doubts(self) -> list[str]:
        return list(dict.fromkeys(mark.doubt for mark in self.marks if mark.doubt))


def read_report(folder: Path) -> Report | None:
    """The report in an autograded folder. One that cannot be read is simply made again."""
    try:
        return msgspec.json.decode((folder / REPORT_FILE).read_bytes(), type=Report)
    except (OSError, msgspec.MsgspecError):
        return None


def line_in(path: Path) -> str:
    """The one line of a file that nbgrader puts with a submission, if it is there."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(200).strip()
