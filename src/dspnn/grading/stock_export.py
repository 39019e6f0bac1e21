"""`nbgrader export`, with its usual columns and with the grades of `dspnn export`.

nbgrader's own plugin counts an unmarked answer as 0, and cannot know that a grade is out of date.
"""

from pathlib import Path
from typing import Any

from nbgrader.plugins import ExportPlugin

from dspnn.errors import InputError, exit_on_bad_input
from dspnn.files import write_whole
from dspnn.grading.course import Course
from dspnn.grading.grade import current_standings
from dspnn.grading.lms.spreadsheet import sheet_text

_COLUMNS = """
    assignment duedate timestamp student_id last_name first_name email
    raw_score late_submission_penalty score max_score
"""

Scores = tuple[float | None, float | None, float | None]


class SettledGrades(ExportPlugin):  # type: ignore[misc]
    def export(self, gradebook: Any) -> None:
        with exit_on_bad_input():
            course, rows = Course.at(Path(self.parent.coursedir.root)), [_COLUMNS.split()]
            for assignment in gradebook.assignments:
                if _is_among(assignment.name, self.assignment):
                    rows += self._rows(gradebook, assignment, self._scores(course, assignment.name))
            write_whole(Path(self.to or "grades.csv"), sheet_text(rows))

    def _scores(self, course: Course, assignment: str) -> dict[str, Scores]:
        """The raw score, penalty and score of all who have handed in; None until it is settled."""
        scores: dict[str, Scores] = dict.fromkeys(course.students(assignment), (None, None, None))
        try:
            standings = current_standings(course, assignment)[0] if scores else []
        except InputError as error:
            self.log.warning("%s", error)
            return scores
        settled = ((s.student, s.total, s.penalty) for s in standings if s.total is not None)
        return scores | {s: (total + penalty, penalty, total) for s, total, penalty in settled}

    def _rows(self, gradebook: Any, assignment: Any, scores: dict[str, Scores]) -> list[list[str]]:
        times = {s.student_id: s.timestamp for s in assignment.submissions}
        known = {s.id: [s.last_name, s.first_name, s.email] for s in gradebook.students}
        rows = []
        for student, details in (dict.fromkeys(scores, [None] * 3) | known).items():
            # Whoever handed in nothing has 0. Work that is gone from submitted/ has no grade.
            marks = scores.get(student, [None if student in times else 0.0] * 3)
            numbers = [None if mark is None else round(float(mark), 2) for mark in marks]
            row = [assignment.name, assignment.duedate, times.get(student), student, *details]
            row += [*numbers, assignment.max_score]
            if _is_among(student, self.student):
                rows.append(["" if value is None else str(value) for value in row])
        return rows


def _is_among(name: str, wanted: list[object]) -> bool:
    return not wanted or name in map(str, wanted)
