"""Sort a class's download into students and their attempts."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, tzinfo
from pathlib import Path

from tqdm import tqdm

from dspnn.errors import InputError
from dspnn.grading import limits
from dspnn.grading.authoring.master import Master
from dspnn.grading.course import Course
from dspnn.grading.lms.file_names import Placement, place_all
from dspnn.grading.lms.register import (
    Person,
    read_register,
    write_register,
)
from dspnn.grading.lms.shelf import Collected, Shelf, Upload, cut
from dspnn.grading.work.archives import Allowance, Entry, folder_entries, zip_entries
from dspnn.grading.work.notebook import decode

_RECEIPT = re.compile(r"[^:\n]{1,20}:\s*(.{1,200}) \((.{1,100})\)\s*$", re.MULTILINE)


def collect(course: Course, assignment: str, download: Path, zone: tzinfo | None) -> Collected:
    """`zone` is the time zone of the times in file names; None means this computer's."""
    own_files = [f"{assignment}.ipynb", *Master(course, assignment).scripts]
    if download.resolve() in (course.office / "submitted", course.office, *course.office.parents):
        raise InputError(
            f"{download} is or holds submitted/. Work that is there needs only `grade`."
        )
    with _entries(download) as entries, course.lock():
        placed = place_all([entry.name for entry in entries], assignment, own_files)
        if not placed:
            raise InputError(
                f"no student's work was recognised in {download}. Expected a download from Canvas, "
                "Moodle, Blackboard or Brightspace, or a folder for each student."
            )
        _refuse_unknown_dates(placed)
        outcome = Collected(next(iter(placed.values())).lms)
        outcome.left = [
            f"{e.name}: whose it is cannot be told" for e in entries if e.name not in placed
        ]
        register = read_register(course, assignment)
        ids = {(person.lms, person.key, person.name): s for s, person in register.items()}
        taken = {student.casefold() for student in register}
        uploads = _by_student([(e, placed[e.name]) for e in entries if e.name in placed])
        for person, upload in tqdm(uploads, "Collecting", leave=False, disable=None):
            student = ids.get((person.lms, person.key, person.name)) or _new_id(person, taken)
            taken.add(student.casefold())
            person = register.setdefault(student, person)
            shelf = Shelf(course, assignment, student, person, outcome)
            for attempt in _by_attempt(upload):
                shelf.keep(attempt, zone)
            shelf.submit_latest()
        write_register(course, assignment, register)
    return outcome


@contextmanager
def _entries(download: Path) -> Iterator[list[Entry]]:
    allowance = Allowance(limits.DOWNLOAD_ENTRIES, limits.DOWNLOAD_BYTES)
    if download.is_dir():
        yield list(folder_entries(download, allowance))
        return
    with download.open("rb") as file:
        entries = list(zip_entries(file, str(download), allowance))
        allowance.spend(0, sum(min(entry.size, limits.FILE_BYTES) for entry in entries))
        yield entries


def _refuse_unknown_dates(placed: dict[str, Placement]) -> None:
    """Only their dates tell which of a student's attempts on Brightspace is the latest."""
    for path, placement in placed.items():
        if placement.lms == "brightspace" and placement.time is None:
            raise InputError(
                f"the date in {path!r} cannot be read. Set the language of your Brightspace "
                "account to English, and download again."
            )


def _by_student(files: Upload) -> list[tuple[Person, Upload]]:
    groups: dict[tuple[str, str], Upload] = defaultdict(list)
    for entry, placement in files:
        groups[placement.key, placement.name].append((entry, placement))
    students = []
    for (key, name), upload in sorted(groups.items()):
        person = Person(name, upload[0][1].lms, key)
        for receipt, _ in (item for item in upload if not item[1].file and item[0].open):
            # Blackboard's receipt starts with `Name: Full Name (username)`.
            match = _RECEIPT.match(decode(receipt.read(1000)))
            if match and (match[2].endswith(key) or key.endswith(match[2])):
                person.name, person.key = match[1], match[2]
        students.append((person, upload))
    return students


def _by_attempt(upload: Upload) -> list[Upload]:
    """A receipt with no files is no attempt, unless it is all that there is to show."""
    work = [(entry, placement) for entry, placement in upload if placement.file]
    attempts: dict[datetime | None, Upload] = defaultdict(list)
    for entry, placement in work or [(e, replace(p, file="receipt.txt")) for e, p in upload]:
        attempts[placement.time].append((entry, placement))
    return list(attempts.values())


def _new_id(person: Person, taken: set[str]) -> str:
    """A folder name that is safe everywhere, and differs from all others even ignoring case."""
    numbered = person.lms not in ("folder", "blackboard")
    words = f"{cut(person.name, 80)}_{person.key}" if numbered else person.key
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in ".-@" else " " for c in words)
    student = cut("_".join("".join(kept).split()), 110).strip("._-@")
    if student and student.casefold() not in taken:
        return student
    digest = hashlib.sha256(ascii([person.lms, person.key, person.name]).encode()).hexdigest()
    return f"{student or 'student'}_{digest[:6]}"
