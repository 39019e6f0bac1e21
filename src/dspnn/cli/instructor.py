"""The commands that instructors use, in the course folder."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from dspnn.errors import InputError

app = typer.Typer()

OneOrAll = Annotated[str | None, typer.Argument(help="One assignment; by default, all.")]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="By default, a file in exports/.")]


class Format(StrEnum):
    CSV = "csv"
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"


@app.command()
def release(assignment: OneOrAll = None) -> None:
    """Make the students' version of an assignment: solutions/ to assignments/."""
    from dspnn.grading.authoring import release
    from dspnn.grading.authoring.master import Master
    from dspnn.grading.course import Course

    course = Course.at(Path())
    for name in course.assignments(assignment):
        master = Master(course, name)
        changed = release.release(master, course.root / "assignments" / name)
        print(f"{name}: " + (f"wrote {', '.join(changed)}" if changed else "up to date"))
        _list("Not released, as files for students go in data/", release.left_out(master))


@app.command()
def collect(
    assignment: str,
    download: Annotated[Path, typer.Argument(help="An LMS's zip, or a folder.")],
    timezone: Annotated[
        str | None,
        typer.Option(help="Of the times in file names, such as Asia/Seoul. By default, yours."),
    ] = None,
) -> None:
    """Unpack a class's work into submitted/, keeping every attempt."""
    from zoneinfo import ZoneInfo

    from dspnn.grading.course import Course
    from dspnn.grading.lms.collect import collect

    try:
        zone = ZoneInfo(timezone) if timezone else None
    except (KeyError, ValueError):
        raise InputError(f"{timezone!r} is not a time zone. Write one like Asia/Seoul.") from None
    outcome = collect(Course.at(Path()), assignment, download, zone)
    some = ", ".join(outcome.students[:3]) + ", ..." * (len(outcome.students) > 3)
    print(f"Layout: {outcome.lms.title()}. Students: {len(outcome.students)} ({some}).")
    print(f"New attempts: {outcome.attempts}. Folders updated in submitted/: {outcome.updated}.")
    if outcome.timed and not timezone:
        print("Times were read in this computer's time zone; --timezone sets another.")
    _list("Uploaded the notebook of another assignment", outcome.other_assignment)
    _list(
        "Another attempt is graded, as this one is older or has no work on this assignment",
        outcome.passed_over,
    )
    _list("Not placed", outcome.left)
    print(f"Next: dspnn grade {assignment}")


@app.command()
def grade(
    assignment: str,
    student: Annotated[list[str] | None, typer.Option(help="Only this one; repeatable.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Also run unchanged work.")] = False,
    unconfined: Annotated[
        bool, typer.Option("--unconfined", help="Run students' code with all your own rights.")
    ] = False,
) -> None:
    """Grade submitted/ into the gradebook, with feedback pages and a class report."""
    from dspnn.grading.course import Course
    from dspnn.grading.grade import grade
    from dspnn.grading.sandbox.protocol import Confinement

    course = Course.at(Path())
    confinement = Confinement.NONE if unconfined else Confinement.LANDLOCK
    graded = grade(course, assignment, students=student or (), confinement=confinement, force=force)
    count = Counter(standing.status for standing in graded.standings)
    print(
        f"{assignment}: {len(graded.standings)} submitted ({graded.unchanged} unchanged). "
        f"{count['graded']} graded, {count['to mark']} with answers to mark, "
        f"{count['review']} for review."
    )
    _list(
        "For review", [f"{s.student}: {' '.join(s.doubts)}" for s in graded.standings if s.doubts]
    )
    _list("Late", [f"{s.student}: {s.late}" for s in graded.standings if s.late])
    _list(f"Not graded: move each to submitted/STUDENT/{assignment}/", course.misplaced(assignment))
    print(f"Class report: reports/{assignment}.html")
    print(f"Feedback:     feedback/STUDENT/{assignment}/{assignment}.html")


@app.command()
def export(
    assignment: str,
    to: Annotated[Format, typer.Option(help="A plain table, or an LMS's sheet.")] = Format.CSV,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The sheet that you exported from the LMS.")
    ] = None,
    column: Annotated[str | None, typer.Option(help="The roster's column to fill.")] = None,
    out: Out = None,
) -> None:
    """Write the grades. Work that waits for a marker is left blank, never 0."""
    from dspnn.files import write_whole
    from dspnn.grading.course import Course
    from dspnn.grading.grade import current_standings
    from dspnn.grading.lms.export import fill_roster, write_grade_table
    from dspnn.grading.lms.register import read_register
    from dspnn.grading.lms.rosters import Wanted, read_roster
    from dspnn.grading.lms.spreadsheet import sheet_text

    course = Course.at(Path())
    course.assignments(assignment)
    out = out or Path("exports", assignment + ("" if to is Format.CSV else f"-{to}") + ".csv")
    if (roster is None) != (to is Format.CSV):
        raise InputError("--roster FILE, the sheet exported from your LMS, goes with --to LMS.")
    if roster and out.exists() and out.samefile(roster):
        raise InputError(f"{out} is the roster itself. Choose another name with --out.")
    standings, ungraded = current_standings(course, assignment)
    if roster is None:
        write_grade_table(out, standings, ungraded)
        print(f"Wrote {out}. Grades: {sum(s.total is not None for s in standings)}.")
    else:
        points = standings[0].points
        sheet = read_roster(roster, to, Wanted(assignment, column, points))
        totals = {s.student: s.total for s in standings} | dict.fromkeys(ungraded)
        filled = fill_roster(sheet, to, totals, points, read_register(course, assignment))
        write_whole(out, sheet_text(sheet.rows))
        print(f"Wrote {out}. Grades in {sheet.rows[0][sheet.grade]!r}: {filled.grades}.")
        if not sheet.maximum:
            print(f"That column states no maximum, so the grades are out of {points:g}.")
        elif sheet.maximum != points:
            print(f"That column is out of {sheet.maximum:g}, so the {points:g} points were scaled.")
        _list("Submitted, but not in the roster", filled.not_in_roster)
        _list("Cannot be matched to one row; enter these by hand", filled.ambiguous)
        _list("Excused in the roster; left as they were", filled.excused)
        _list("In the roster, with no submission; left as they were", filled.no_submission)
    _list("Blank, not marked yet", [s.student for s in standings if s.status == "to mark"])
    _list(
        "Blank, for review", [f"{s.student}: {' '.join(s.doubts)}" for s in standings if s.doubts]
    )
    _list(f"Blank, until you run `dspnn grade {assignment}`", ungraded)


@app.command()
def gradescope(assignment: str, out: Out = None) -> None:
    """Build the autograder zip for Gradescope."""
    from dspnn.grading.course import Course
    from dspnn.grading.lms.gradescope.bundle import write_bundle

    out = out or Path("exports", f"{assignment}-gradescope.zip")
    points = write_bundle(Course.at(Path()), assignment, out)
    print(f"Wrote {out}. It holds the secret cases, so do not share it.")
    print(f"In Gradescope, set the autograder's points to {points:g}.")


@app.command()
def rehearse(assignment: OneOrAll = None) -> None:
    """Grade a practice class: the solution, a blank and each known mistake."""
    from dspnn.grading.course import Course
    from dspnn.grading.rehearsal import rehearse

    course, surprises = Course.at(Path()), []
    for name in course.assignments(assignment):
        rehearsed = rehearse(course, name)
        print(f"{name}: a practice class, in which model answers get full marks")
        width = max(len(standing.student) for standing in rehearsed.standings)
        for s in sorted(rehearsed.standings, key=lambda s: "." in s.student):
            verdicts = [mark.verdict for mark in s.report.marks if mark.verdict]
            named = dict.fromkeys(mistake for verdict in verdicts for mistake in verdict.mistakes)
            score = f"{s.so_far:5g} of {s.points:g}"
            print(f"  {s.student:<{width}}  {score}  {', '.join(named)}".rstrip())
        print(f"  Grades:       rehearsal/exports/{name}.csv")
        print(f"  Class report: rehearsal/reports/{name}.html")
        print(f"  Feedback:     rehearsal/feedback/STUDENT/{name}/{name}.html")
        surprises += [f"{name}: {surprise}" for surprise in rehearsed.surprises]
    if surprises:
        raise InputError(f"these did not get the grade they should: {'; '.join(surprises)}")


def _list(heading: str, items: Sequence[str]) -> None:
    """Students choose their file names, so nothing that could steer a terminal is printed."""
    if items:
        print(f"{heading} ({len(items)}):")
    for item in items:
        print("  " + "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else "?" for c in item))
