"""Find the students and the grade column in the sheet that an LMS exported."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from dspnn.errors import InputError
from dspnn.grading.lms.spreadsheet import number_in, read_sheet

Rows = list[list[str]]


@dataclass
class Roster:
    """`students` are among `rows`. `ids` are columns; the first is the id in download names."""

    rows: Rows
    students: Rows
    ids: list[int]
    names: list[int]
    grade: int
    maximum: float | None


@dataclass(frozen=True)
class Wanted:
    """The grade column to fill: the one the instructor names, or else the assignment's."""

    assignment: str
    column: str | None
    points: float


def read_roster(path: Path, lms: str, wanted: Wanted) -> Roster:
    rows = read_sheet(path)
    reader, expected = _READERS[lms]
    for start in range(min(len(rows), 10)):  # people put titles above the header
        if roster := reader(rows[start:], wanted):
            return roster
    raise InputError(f"{path} is not {expected}.")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())


def joined(text: str) -> str:
    """What stays the same however a name or title is spaced and punctuated."""
    return "".join(words(text))


def _columns(header: list[str], *titles: str) -> list[int]:
    """The columns with these titles, in the order asked for, however they are spaced."""
    squeezed = [joined(cell) for cell in header]
    return [squeezed.index(t) for title in titles if (t := joined(title)) in squeezed]


def _grade_column(rows: Rows, students: Rows, titles: dict[int, str], wanted: Wanted) -> int:
    """A column is filled if its title leaves no doubt, or if it is the only one and is empty."""
    if wanted.column:
        asked = words(wanted.column)
        fitting = [c for c in titles if asked in (words(titles[c]), words(rows[0][c]))]
        fitting = fitting or [c for c in titles if set(asked) <= set(words(rows[0][c]))]
    else:
        name = joined(wanted.assignment)
        topic = "".join(word for word in words(wanted.assignment) if not word.isdigit())
        empty = [c for c in titles if all(number_in(row[c]) is None for row in students)]
        fitting = [c for c, title in titles.items() if joined(title) == name]
        fitting = fitting or [c for c, title in titles.items() if _topic(title) in (name, topic)]
        fitting = fitting or (empty if len(titles) == 1 else [])
    if len(fitting) == 1:
        return fitting[0]
    if not titles:
        raise InputError("the roster has no grade column. Make one in the LMS, and export again.")
    options = "; ".join(titles[column] for column in fitting or titles)
    raise InputError(f"say with --column which column is for {wanted.assignment}: {options}.")


def _topic(title: str) -> str:
    """What is left of "Assignment 4: Softmax" without the words that any assignment has."""
    general = r"(assignment|homework|hw|lab|week|exercise)?\d*"
    return "".join(word for word in words(title) if not re.fullmatch(general, word))


def _maximum(cell: str) -> float:
    """Grades are scaled to it, so one that is unclear must not be passed over."""
    maximum = number_in(cell)
    if maximum is None or cell.strip() in ("1,000", "1.000"):
        raise InputError(
            f"the roster gives the grade column's maximum as {cell!r}. Write it like 20 or 1000."
        )
    return maximum


def _titles(header: list[str], pattern: str) -> dict[int, str]:
    matches = {
        column: re.fullmatch(pattern, cell.strip(), re.I) for column, cell in enumerate(header)
    }
    return {column: match[1].strip() for column, match in matches.items() if match}


def _canvas(rows: Rows, wanted: Wanted) -> Roster | None:
    header = rows[0]
    if not _columns(header, "ID"):
        return None
    ids = _columns(header, "ID", "SIS User ID", "SIS Login ID")
    students = [row for row in rows[1:] if row[ids[0]].strip()]
    # Above the students, with no id, are perhaps a row about posting, and then the points.
    above = takewhile(lambda row: not row[ids[0]].strip(), rows[1:])
    notes = [row for row in above if "Posting" not in "".join(row)][-1:]
    titles = _titles(header, r"(.+)\(\d+\)")
    if not titles:  # Canvas offers to make an assignment of a column that it does not know
        if not notes:
            rows.insert(1, points := ["Points Possible", *[""] * (len(header) - 1)])
            notes = [points]
        for row in rows:
            row.append("")
        header[-1], notes[0][-1] = wanted.column or wanted.assignment, f"{wanted.points:g}"
        titles = {len(header) - 1: header[-1]}
    grade = _grade_column(rows, students, titles, wanted)
    stated = notes[0][grade].strip() if notes else ""
    maximum = _maximum(stated) if stated else None
    names = _columns(header, "Student", "LastName", "FirstName") or [0]
    return Roster(rows, students, ids, names, grade, maximum)


def _moodle(rows: Rows, wanted: Wanted) -> Roster | None:
    """Headers come in the teacher's language, so columns are known by what they hold."""
    header = rows[0]
    [identifier, *_] = _columns(header, "Identifier") or [0]
    students = [row for row in rows if re.fullmatch(r"\D+\d+\s*", row[identifier])]
    if not students or students[:1] != rows[1:2] or not all(cell.strip() for cell in header[:4]):
        return None
    if _columns(header, "Scale"):
        raise InputError("this assignment is graded on a scale. In Moodle, set its type to Point.")
    held = [{number_in(row[c]) for row in students} for c in range(len(header))]
    maxima = [c for c, values in enumerate(held) if len(values) == 1 and None not in values]
    maximum = (_columns(header, "Maximum grade") or maxima)[-1:]
    grade = _columns(header, wanted.column or "Grade") or [c - 1 for c in maximum if c > 2]
    if not grade:
        return None
    out_of = _maximum(students[0][maximum[0]]) if maximum else None
    names = _columns(header, "Full name") or [1]
    identities = _columns(header, "Email address", "ID number", "Username")
    return Roster(rows, students, [identifier, *identities], names, grade[0], out_of)


def _blackboard(rows: Rows, wanted: Wanted) -> Roster | None:
    header = rows[0]
    titles = _titles(header, r"(.+?)(?:\[.*\])?\s*\|\s*\d+")
    if not titles and not _columns(header, "Username"):
        return None
    # In every language, the sheet starts with last name, first name and username.
    ids = _columns(header, "Username", "Student ID") if _columns(header, "Username") else [2]
    names = _columns(header, "Last Name", "First Name") or [0, 1]
    if max(ids + names) >= len(header):
        return None
    students = [row for row in rows[1:] if row[ids[0]].strip()]
    titles = {c: t for c, t in titles.items() if t not in ("Total", "Weighted Total")}
    grade = _grade_column(rows, students, titles, wanted)
    points = re.search(r"\[[^\]\d]*(\d+(?:[.,]\d+)*)([^\]]*)\]", header[grade])
    if points and re.search("percent|letter|text|complete", points[2], re.IGNORECASE):
        raise InputError(
            f"show the column {titles[grade]!r} as Score in Blackboard, and export again."
        )
    return Roster(rows, students, ids, names, grade, _maximum(points[1]) if points else None)


def _brightspace(rows: Rows, wanted: Wanted) -> Roster | None:
    header = rows[0]
    ids = _columns(header, "OrgDefinedId", "Username", "Email")
    if not ids:
        return None
    students = [row for row in rows[1:] if any(row[column].strip() for column in ids)]
    grade = _grade_column(rows, students, _titles(header, r"(.+) Points Grade(?:\s*<.*>)?"), wanted)
    if not _columns(header, "End-of-Line Indicator"):
        for row in rows:
            row.append("End-of-Line Indicator" if row is header else "#")
    points = re.search(r"Max\W?Points\W*(\d+(?:[.,]\d+)*)", header[grade], re.IGNORECASE)
    names = _columns(header, "Last Name", "First Name")
    return Roster(rows, students, ids, names, grade, _maximum(points[1]) if points else None)


_READERS: dict[str, tuple[Callable[[Rows, Wanted], Roster | None], str]] = {
    "canvas": (_canvas, "a Canvas gradebook: it has no column ID"),
    "moodle": (_moodle, "a Moodle grading worksheet: it needs Identifier and Grade columns"),
    "blackboard": (_blackboard, "a Blackboard grade sheet: it has no column Username"),
    "brightspace": (_brightspace, "a Brightspace export: it has no OrgDefinedId or Username"),
}
