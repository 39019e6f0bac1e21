"""nbgrader's own gradebook, written for a whole class in one transaction."""

import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from datetime import datetime
from typing import Any, Self

from nbgrader import api
from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from dspnn.errors import InputError
from dspnn.grading.course import Course
from dspnn.grading.database import BASES, transaction
from dspnn.grading.lateness import Lateness, utc_time
from dspnn.grading.lms.register import read_register
from dspnn.grading.report import Mark, Report
from dspnn.grading.standing import Standing
from dspnn.grading.work.blank import Blank, is_answer, points_of


class Gradebook:
    """One assignment's part of gradebook.db. It is stored only if the `with` block ends well."""

    def __init__(self, course: Course, blank: Blank) -> None:
        self._course, self._blank = course, blank
        self._config = _read_config(course)

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            self._db = exits.enter_context(transaction(self._course.office / "gradebook.db"))
            self._register_cells()
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *outcome: Any) -> None:
        self._exits.__exit__(*outcome)

    def record(self, reports: Mapping[str, Report]) -> None:
        """Enter automatic scores. Manual marks and comments are never changed."""
        notebooks = self._add_submissions(reports)
        grades, comments = self._rows(api.Grade), self._rows(api.Comment)
        bases = {row.grade_id: row.basis for row in self._db.execute(select(BASES))}
        changed = []
        for student, report in reports.items():
            notebook = notebooks[student]
            for name, cell in self._answer_cells.items():
                if name not in comments[notebook.id]:
                    self._db.add(api.Comment(cell_id=cell.id, notebook_id=notebook.id))
            for mark in report.marks:
                grade = grades[notebook.id].get(mark.grade_id) or self._new_grade(notebook, mark)
                basis = json.dumps([mark.answer, mark.score, mark.points, mark.doubt])
                if bases.get(grade.id) != basis:
                    outdated = grade.manual_score is not None
                    grade.auto_score = mark.score
                    grade.needs_manual_grade = outdated or mark.score is None or bool(mark.doubt)
                    notebook.flagged = notebook.flagged or bool(mark.doubt)
                    changed.append({"grade_id": grade.id, "basis": basis})
        if changed:
            self._db.execute(insert(BASES).prefix_with("OR REPLACE"), changed)
        self._db.flush()
        self._db.expire_all()

    def mark(self, marks: Mapping[str, Mapping[str, float]]) -> None:
        """Enter manual marks, by student and cell, as Formgrader does."""
        notebooks, grades = self._notebooks(), self._rows(api.Grade)
        for student, scores in marks.items():
            for name, score in scores.items():
                grade = grades[notebooks[student].id][name]
                grade.manual_score, grade.needs_manual_grade = score, False
        self._db.flush()
        self._db.expire_all()

    def standings(self, reports: Mapping[str, Report]) -> list[Standing]:
        """Add markers' work and late penalties to reports that have been recorded."""
        notebooks, grades = self._notebooks(), self._rows(api.Grade)
        comments, register = self._rows(api.Comment), read_register(self._course, self._blank.name)
        lateness, standings = Lateness(self._config), []
        for student, report in reports.items():
            notebook, known = notebooks[student], register.get(student)
            submission, person = notebook.assignment, notebook.assignment.student
            name = " ".join(filter(None, [person.first_name, person.last_name]))
            rows = grades[notebook.id]
            scores = {cell: None if g.needs_manual_grade else g.score for cell, g in rows.items()}
            remarks = {cell: c.manual_comment or "" for cell, c in comments[notebook.id].items()}

            earned = sum(score or 0 for score in scores.values())
            marked_late = known is not None and known.latest.late
            late, penalty = lateness.of(submission, earned, marked_late=marked_late)
            if self._assignment.duedate and report.timestamp and not submission.timestamp:
                late = "perhaps late: its timestamp.txt cannot be read"
            notebook.late_submission_penalty = penalty or None
            name = name or (known.name if known else student)
            standings.append(Standing(student, name, report, scores, remarks, late, penalty))
        return standings

    def _register_cells(self) -> None:
        """Make the gradebook's cells those of the master, even after students have been graded."""
        db, name = self._db, self._blank.name
        course_id = self._config.CourseDirectory.get("course_id", "default_course")
        db.merge(api.Course(id=course_id))
        self._assignment = self._find(api.Assignment, {"name": name}, course_id=course_id)
        self._notebook = self._find(
            api.Notebook, {"name": name, "assignment_id": self._assignment.id}, kernelspec="{}"
        )
        self._grade_cells, self._answer_cells = {}, {}
        for cell in (cell for cell in self._blank.cells if cell.grade_id):
            identity = {"name": cell.grade_id, "notebook_id": self._notebook.id}
            source = self._find(api.SourceCell, identity, cell_type=cell.kind)
            source.source, source.locked = cell.source, not is_answer(cell)
            if is_answer(cell):
                self._answer_cells[cell.grade_id] = self._find(api.SolutionCell, identity)
            if cell.nbgrader.get("grade"):
                graded = self._find(api.GradeCell, identity, max_score=0, cell_type=cell.kind)
                graded.max_score = points_of(cell)
                self._grade_cells[cell.grade_id] = graded
        current = {*self._grade_cells.values(), *self._answer_cells.values()}
        for cell in db.scalars(select(api.BaseCell).filter_by(notebook_id=self._notebook.id)):
            if cell not in current:
                self._remove_cell(cell)

    def _remove_cell(self, cell: Any) -> None:
        grades = list(self._db.scalars(select(api.Grade).filter_by(cell_id=cell.id)))
        comments = list(self._db.scalars(select(api.Comment).filter_by(cell_id=cell.id)))
        marked = any(g.manual_score is not None or g.extra_credit for g in grades)
        marked = marked or any(comment.manual_comment for comment in comments)
        if marked and self._course.office == self._course.root:  # a rehearsal's marks may go
            raise InputError(
                f"{self._blank.name} no longer has the cell {cell.name!r}, which has manual marks "
                "or comments. Put the cell back with that id, or clear them in Formgrader."
            )
        for row in [*grades, *comments, cell]:
            self._db.delete(row)

    def _add_submissions(self, reports: Mapping[str, Report]) -> dict[str, Any]:
        notebooks = self._notebooks()
        students = set(self._db.scalars(select(api.Student.id)))
        for student in reports:
            if student not in students:
                self._db.add(api.Student(id=student))
            if student not in notebooks:
                submission = api.SubmittedAssignment(
                    assignment_id=self._assignment.id, student_id=student
                )
                notebooks[student] = api.SubmittedNotebook(
                    id=api.new_uuid(), notebook_id=self._notebook.id, assignment=submission
                )
                self._db.add(notebooks[student])
            notebooks[student].assignment.timestamp = _time(reports[student].timestamp)
        return notebooks

    def _new_grade(self, notebook: Any, mark: Mark) -> Any:
        cell = self._grade_cells[mark.grade_id]
        grade = api.Grade(id=api.new_uuid(), cell_id=cell.id, notebook_id=notebook.id)
        self._db.add(grade)
        return grade

    def _find(self, table: Any, identity: dict[str, Any], **if_new: Any) -> Any:
        row = self._db.scalars(select(table).filter_by(**identity)).one_or_none()
        if row is None:
            self._db.add(row := table(**identity, **if_new))
            self._db.flush()
        return row

    def _notebooks(self) -> dict[str, Any]:
        """Each student's submitted notebook, fetched together with its submission and student."""
        rows = self._db.execute(
            select(api.SubmittedNotebook, api.SubmittedAssignment, api.Student)
            .join(api.SubmittedNotebook.assignment)
            .join(api.SubmittedAssignment.student)
            .where(api.SubmittedNotebook.notebook_id == self._notebook.id)
        )
        self._loaded = rows.all()  # the session forgets rows that nothing refers to
        return {student.id: notebook for notebook, _, student in self._loaded}

    def _rows(self, table: Any) -> dict[str, dict[str, Any]]:
        """All grades, or all comments, by submitted notebook and then by cell."""
        cells = self._grade_cells if table is api.Grade else self._answer_cells
        names = {cell.id: name for name, cell in cells.items()}
        rows: dict[str, dict[str, Any]] = defaultdict(dict)
        for row in self._db.scalars(select(table).where(table.cell_id.in_(names))):
            rows[row.notebook_id][names[row.cell_id]] = row
        return rows


def _time(timestamp: str) -> datetime | None:
    try:
        return utc_time(timestamp or None)
    except InputError:
        return None


def _read_config(course: Course) -> Config:
    if not (course.root / "nbgrader_config.py").exists():
        return Config()
    return PyFileConfigLoader("nbgrader_config.py", path=str(course.root)).load_config()
