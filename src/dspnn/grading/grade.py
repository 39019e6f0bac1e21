"""Grade an assignment: assess the work, enter the scores, and write the pages.

Each step can be repeated without harm, so after an interruption the same command finishes the job.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tqdm import tqdm

from dspnn.errors import InputError
from dspnn.grading.authoring.master import Master
from dspnn.grading.batch import Judge, grader_digest
from dspnn.grading.course import Course
from dspnn.grading.judges import judges
from dspnn.grading.pages.class_report import write_class_report
from dspnn.grading.report import TIMESTAMP_FILE, Report, line_in, read_report
from dspnn.grading.sandbox.launcher import NO_CONFINEMENT, best_confinement
from dspnn.grading.sandbox.protocol import Confinement
from dspnn.grading.standing import Standing
from dspnn.grading.work.intake import Intake


@dataclass(frozen=True)
class Graded:
    standings: list[Standing]
    unchanged: int


def grade(
    course: Course,
    assignment: str,
    *,
    students: Sequence[str] = (),
    confinement: Confinement = Confinement.LANDLOCK,
    force: bool = False,
    marks: Mapping[str, Mapping[str, float]] | None = None,
) -> Graded:
    """Grade the named students, or else all. `marks` are manual marks to enter on the way."""
    master = Master(course, assignment)
    if confinement not in (Confinement.NONE, best_confinement()):
        raise InputError(NO_CONFINEMENT)
    with course.lock():
        everyone = course.students(assignment)
        missing = min(set(students) - set(everyone), default="")
        if missing or not everyone:
            raise InputError(
                f"there is no submitted/{missing or 'STUDENT'}/{assignment}. "
                f"Put work there, or run `dspnn collect {assignment} DOWNLOAD`."
            )
        chosen = list(dict.fromkeys(students)) or everyone
        judge = Judge.of(course, master, confinement, chosen, force=force)
        with judges(judge, len(chosen)) as pool:
            results = pool.assess(chosen)
            # nbgrader takes over a second to import, so the judges are set to work first.
            from dspnn.grading.gradebook import Gradebook

            bar = tqdm(results, f"Grading {assignment}", len(chosen), leave=False, disable=None)
            assessed = dict(zip(chosen, list(bar), strict=True))
            reports = {student: report for student, (report, _) in assessed.items()}
            others = [student for student in everyone if student not in reports]
            reports |= _stored_reports(course, master, others)
            with Gradebook(course, master.blank) as gradebook:
                gradebook.record(reports)
                gradebook.mark(marks or {})
                standings = gradebook.standings(dict(sorted(reports.items())))
            graded = [standing for standing in standings if standing.student in assessed]
            pages = pool.write_feedback(graded)
            write_class_report(course, master, standings)
            list(tqdm(pages, "Writing feedback", len(graded), leave=False, disable=None))
    return Graded(graded, sum(not is_new for _, is_new in assessed.values()))


def current_standings(course: Course, assignment: str) -> tuple[list[Standing], list[str]]:
    """The standings of those whose latest work has been graded, and the ids of the others."""
    from dspnn.grading.gradebook import Gradebook

    master = Master(course, assignment)
    with course.lock():
        everyone = course.students(assignment)
        reports = {
            student: report
            for student, report in _stored_reports(course, master, everyone).items()
            if report.work == Intake.of(course.submitted(student, assignment)).digest()
        }
        if not reports:
            raise InputError(f"{assignment} has no current grades. Run `dspnn grade {assignment}`.")
        for student, report in reports.items():  # a time may have been corrected since grading
            report.timestamp = line_in(course.submitted(student, assignment) / TIMESTAMP_FILE)
        with Gradebook(course, master.blank) as gradebook:
            gradebook.record(reports)
            standings = gradebook.standings(reports)
    return standings, [student for student in everyone if student not in reports]


def _stored_reports(course: Course, master: Master, students: Sequence[str]) -> dict[str, Report]:
    """The reports that today's checks made."""
    if not students or not course.secret_file.exists():
        return {}
    grader = grader_digest(course, master)
    reports = {s: read_report(course.autograded(s, master.name)) for s in students}
    return {s: report for s, report in reports.items() if report and report.grader == grader}
