"""Make nbgrader's own commands and Formgrader's buttons release and grade as dspnn does.

nbgrader's hooks come too late for that. Before any of them runs it has copied the master's
scripts, followed a student's links and skipped renamed notebooks, and it ignores a hook that
fails. So in a course whose nbgrader_config.py calls `connect`, its three converters hand over.
"""

import subprocess
import sys
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import wraps
from pathlib import Path
from typing import Any

from nbgrader import utils
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.exchange.default import ExchangeReleaseAssignment

from dspnn.errors import InputError
from dspnn.grading.course import Course
from dspnn.grading.lateness import utc_time

_courses: dict[Path, bool] = {}  # whether each is graded unconfined


def connect(config: Any, root: Path, *, unconfined: bool = False) -> None:
    """Set nbgrader up for the course in `root`. Other courses release and grade as before."""
    if not _courses:
        _hand_over(GenerateAssignment, _release)
        _hand_over(Autograde, _grade)
        _hand_over(GenerateFeedback, _grade)
        _guard_publishing()
        utils.parse_utc = utc_time
    _courses[root.resolve()] = unconfined
    # Only now does nbgrader learn where the solutions are: had the above failed, it finds none.
    config.CourseDirectory.root = str(root.resolve())
    config.CourseDirectory.source_directory = "solutions"
    config.CourseDirectory.release_directory = "assignments"
    config.ExportApp.plugin_class = "dspnn.grading.stock_export.SettledGrades"
    # Otherwise Formgrader prints the Jupyter server's settings on its first page, or fails to.
    config.FormgradeExtension.debug = False


def _hand_over(converter: Any, action: Callable[[Any, Course, str], None]) -> None:
    stock_start = converter.start

    @wraps(stock_start)
    def start(self: Any) -> None:
        root, pattern = Path(self.coursedir.root).resolve(), self.coursedir.assignment_id
        if root not in _courses:
            stock_start(self)
            return
        try:
            course = Course.at(root)
            names = [name for name in course.assignments() if fnmatchcase(name, pattern)]
            for name in names or course.assignments(pattern):
                action(self, course, name)
        except InputError as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    converter.start = start


def _guard_publishing() -> None:
    """`release_assignment` hands students whatever lies in assignments/, answers included."""
    stock_copy = ExchangeReleaseAssignment.copy_files

    @wraps(stock_copy)
    def copy_files(self: Any) -> None:
        from dspnn.grading.authoring.release import refuse_if_worked_in

        try:
            if Path(self.coursedir.root).resolve() in _courses:
                refuse_if_worked_in(Path(self.src_path))
        except InputError as error:
            self.fail(str(error))
        stock_copy(self)

    ExchangeReleaseAssignment.copy_files = copy_files


def _release(converter: Any, course: Course, assignment: str) -> None:
    from dspnn.grading.authoring.master import Master
    from dspnn.grading.gradebook import Gradebook

    _run_dspnn(converter, course, ["release", assignment])
    if not converter.no_database:
        with course.lock(), Gradebook(course, Master(course, assignment).blank):
            converter.log.info("%s is in the gradebook", assignment)


def _grade(converter: Any, course: Course, assignment: str) -> None:
    """Grading skips unchanged work and renews the pages, so it also serves to generate feedback."""
    wanted, excluded = converter.coursedir.student_id, converter.coursedir.student_id_exclude
    everyone = course.students(assignment)
    students = [s for s in everyone if s == wanted or fnmatchcase(s, wanted)]
    students = [s for s in students if s not in excluded.split(",")]
    if not students:
        raise InputError(f"no work on {assignment} in submitted/ matches the student {wanted!r}.")
    options = [f"--student={student}" for student in students] if students != everyone else []
    options += ["--unconfined"] * _courses[course.root]
    options += ["--force"] * (converter.force and isinstance(converter, Autograde))
    _run_dspnn(converter, course, ["grade", assignment, *options])


def _run_dspnn(converter: Any, course: Course, arguments: list[str]) -> None:
    """In a process of its own, since ours may be a Jupyter server."""
    command = [sys.executable, "-X", "utf8", "-P", "-m", "dspnn", *arguments]
    result = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    for line in result.stdout.splitlines():
        converter.log.info("%s", line)
    if result.returncode:
        raise InputError(result.stderr.strip().removeprefix("error: "))
