"""Grades as a plain table, or filled into the instructor's own roster. Pending work stays blank."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dspnn.errors import InputError
from dspnn.files import write_whole
from dspnn.grading.lms.register import Person
from dspnn.grading.lms.rosters import Roster, joined, words
from dspnn.grading.lms.spreadsheet import sheet_text
from dspnn.grading.standing import Standing


@dataclass
class Filled:
    """What became of everyone. The lists hold names, to be shown to the instructor."""

    grades: int = 0
    not_in_roster: list[str] = field(default_factory=list)
    ambiguous: list[str] = field(default_factory=list)
    excused: list[str] = field(default_factory=list)
    no_submission: list[str] = field(default_factory=list)


def write_grade_table(path: Path, standings: Sequence[Standing], ungraded: Sequence[str]) -> None:
    header = ["student", "name", "score", "max_score", "status", "late", "penalty", "notes"]
    header.append("automatic_code_score")
    marks = standings[0].report.marks
    rows = [[*header, *(mark.name for mark in marks)]]
    for s in standings:
        summary = [
            _number(s.total),
            _number(s.points),
            s.status,
            s.late,
            _number(s.penalty or None),
        ]
        notes = " ".join(s.doubts or s.report.notes)
        parts = [_number(s.scores[mark.grade_id]) for mark in marks]
        rows.append([s.student, s.name, *summary, notes, _number(s.report.code_score), *parts])
    for student in ungraded:
        row = [student, student, "", _number(standings[0].points), "not graded"]
        rows.append(row + [""] * (len(rows[0]) - len(row)))
    write_whole(path, sheet_text(rows).encode("utf-8-sig"))  # by the mark, Excel knows the encoding


def fill_roster(
    roster: Roster,
    lms: str,
    totals: Mapping[str, float | None],
    points: float,
    register: Mapping[str, Person],
) -> Filled:
    """Enter each total on the column's own scale. None goes to a row that might be another's."""
    index, filled = _Index(roster, lms), Filled()
    people = {s: register.get(s) or Person(s, "folder", s) for s in totals}
    matches = {student: index.rows_of(person) for student, person in people.items()}
    claims = Counter(row for rows in matches.values() for row in rows)
    for student, rows in matches.items():
        if not rows:
            filled.not_in_roster.append(student)
        elif len(rows) > 1 or claims[rows[0]] > 1:
            filled.ambiguous.append(student)
        elif roster.students[rows[0]][roster.grade].strip().upper() == "EX":  # as Canvas writes it
            filled.excused.append(student)
        else:
            total = totals[student]
            scaled = None if total is None else total * (roster.maximum or points) / points
            roster.students[rows[0]][roster.grade] = _number(scaled)
            filled.grades += total is not None
    for number, row in enumerate(roster.students):
        if number not in claims:
            name = " ".join(row[column].strip() for column in roster.names).strip()
            filled.no_submission.append(name or row[roster.ids[0]])
    return filled


class _Index:
    """The roster's rows by the LMS's own id, by any id, by name, and by Moodle's group."""

    def __init__(self, roster: Roster, lms: str) -> None:
        self._lms, self._has_names = lms, bool(roster.names)
        self._by_own_id: dict[str, set[int]] = defaultdict(set)
        self._by_any_id: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._by_joined_name: dict[str, set[int]] = defaultdict(set)
        self._by_group: dict[str, set[int]] = defaultdict(set)
        for number, row in enumerate(roster.students):
            ids = [row[column] for column in roster.ids]
            if lms == "moodle":
                ids[0] = re.sub(r"\D", "", ids[0])  # "Participant 123", in any language
                for cell in row[roster.names[0] + 1 : roster.grade]:  # one of them is the group
                    self._by_group[joined(cell)].add(number)
            self._by_own_id[_id(ids[0])].add(number)
            for value in filter(None, [*ids, *(value.partition("@")[0] for value in ids)]):
                self._by_any_id[_id(value)].add(number)
            names = [row[column] for column in roster.names]
            self._by_name[_unordered(" ".join(names))].add(number)
            for order in (names, names[::-1]):
                self._by_joined_name[joined(" ".join(order))].add(number)

    def rows_of(self, person: Person) -> list[int]:
        if person.lms == "brightspace":
            # Its downloads carry an internal number that its sheets never show. Some
            # institutions put an id that they do show before the name.
            identity, _, name = person.name.rpartition(" - ")
            rows = self._with_id(identity) or self._named(person.name) or self._named(name)
        elif person.lms == self._lms:
            rows = self._by_own_id.get(_id(person.key), set())
            # Moodle numbers groups apart from participants, and names their folders alike.
            if not rows & self._named(person.name) and (group := joined(person.name)):
                rows = self._by_group.get(group, rows)
        else:
            has_username = person.lms in ("folder", "blackboard")
            rows = self._with_id(person.key if has_username else "") or self._named(person.name)
        if person.lms == "brightspace" and not (rows or self._has_names):
            raise InputError(
                "this work can be matched only by name, and the roster has no names. Export it "
                "again with Last Name and First Name."
            )
        return sorted(rows)

    def _with_id(self, identity: str) -> set[int]:
        return self._by_any_id.get(_id(identity), set()) if identity else set()

    def _named(self, name: str) -> set[int]:
        rows = self._by_name.get(_unordered(name)) or self._by_joined_name.get(joined(name))
        return rows if rows and words(name) else set()


def _unordered(name: str) -> tuple[str, ...]:
    return tuple(sorted(words(name)))


def _id(text: str) -> str:
    """An id as it was before a spreadsheet took it for a number, or Brightspace put # before it."""
    text = text.strip().lstrip("#'").casefold()
    number = re.fullmatch(r"0*(\d+)(?:[.,]0{1,2})?|(\d{1,3}(?:[., ']\d{3})+)", text)
    return (number[1] or re.sub(r"\D", "", number[2])) if number else text


def _number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"
