"""Keep every attempt of a student in attempts/, and put the latest in submitted/."""

import hashlib
import re
import shutil
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from pathlib import Path, PurePosixPath

from dspnn.errors import InputError
from dspnn.grading.course import Course
from dspnn.grading.lms.file_names import Placement, may_be_work
from dspnn.grading.lms.register import Attempt, Person, attempts_folder
from dspnn.grading.report import TIMESTAMP_FILE
from dspnn.grading.work.archives import Allowance, Entry
from dspnn.grading.work.intake import Intake
from dspnn.grading.work.submission import assignments_in

_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"|?*\\]')

Upload = list[tuple[Entry, Placement]]


@dataclass
class Collected:
    """`left` has a sentence on each file that was not placed."""

    lms: str
    students: list[str] = field(default_factory=list)
    updated: int = 0
    attempts: int = 0
    timed: bool = False
    passed_over: list[str] = field(default_factory=list)
    other_assignment: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)


class Shelf:
    """One student's attempts. Each is a folder that is named after a digest of its files."""

    def __init__(
        self, course: Course, assignment: str, student: str, person: Person, outcome: Collected
    ) -> None:
        self._folder = attempts_folder(course, assignment) / student
        self._submitted = course.submitted(student, assignment)
        self._student, self._person, self._outcome = student, person, outcome
        self._assignment = assignment
        self._before = person.latest.digest if person.attempts else ""
        self._offered: list[Attempt] = []

    def keep(self, upload: Upload, zone: tzinfo | None) -> None:
        first, draft = upload[0][1], self._fresh(".draft")
        time = first.time.replace(tzinfo=zone).astimezone(UTC) if first.time else None
        stamp = f"{time:%Y-%m-%d %H:%M:%S} UTC" if time else ""
        files = self._read(upload) | ({TIMESTAMP_FILE: stamp.encode()} if stamp else {})
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        digest = _digest(draft)
        if not (self._folder / digest).exists():
            draft.rename(self._folder / digest)
        shutil.rmtree(draft, ignore_errors=True)

        order = int(time.timestamp()) if time else max(p.serial for _, p in upload)
        has_work = self._has_work(upload, Intake.of(self._folder / digest))
        attempts = self._person.attempts
        attempt = Attempt(digest, order, stamp, first.late, has_work)
        known = next((a for a in attempts if (a.digest, a.order) == (digest, order)), None)
        if known:
            known.late = attempt.late  # the due date may have been moved since
            known.has_work = has_work
        else:
            attempts.append(attempt)
            self._outcome.attempts += 1
        # A note sent after the work does not replace it. Among equals, the last collected wins.
        attempts.sort(key=lambda a: (a.has_work, a.order))
        self._offered.append(attempt)
        self._outcome.timed |= bool(time)

    def submit_latest(self) -> None:
        latest = self._person.latest.digest
        self._outcome.students.append(self._student)
        if latest != max(self._offered, key=lambda attempt: attempt.order).digest:
            self._outcome.passed_over.append(self._student)
        if latest == self._before and self._submitted.exists():
            return  # and any repair that the instructor has made there stays
        draft = self._fresh(".draft")
        shutil.copytree(self._folder / latest, draft, dirs_exist_ok=True)
        if self._submitted.is_symlink():
            self._submitted.unlink()
        elif self._submitted.exists():
            kept = self._folder / _digest(self._submitted)
            self._submitted.rename(self._fresh(".old") / "work" if kept.exists() else kept)
            shutil.rmtree(self._folder / ".old", ignore_errors=True)
        self._submitted.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(self._submitted)
        self._outcome.updated += 1

    def _has_work(self, upload: Upload, intake: Intake) -> bool:
        """Canvas calls every download submissions.zip, so another week's is easily collected."""
        assignments = assignments_in(intake)
        if assignments and self._assignment not in assignments:
            self._outcome.other_assignment.append(f"{self._student}: {min(assignments)}")
            return False
        named_as_work = any(may_be_work(placement.file) for _, placement in upload)
        return named_as_work or bool(intake.notebooks or intake.scripts)

    def _read(self, upload: Upload) -> dict[str, bytes]:
        """A file that cannot be taken leaves a note, which sends the work to review."""
        files: dict[str, bytes] = {}
        used: set[str] = set()
        allowance = Allowance()
        for entry, placement in upload:
            name = _file_name(placement, used)
            try:
                files[name] = entry.take(allowance)
            except InputError as error:
                self._outcome.left.append(str(error))
                files[f"{name}.not-collected.txt"] = f"{error}\n".encode(errors="replace")
        return files

    def _fresh(self, name: str) -> Path:
        shutil.rmtree(self._folder / name, ignore_errors=True)
        (self._folder / name).mkdir(parents=True)
        return self._folder / name


def _file_name(placement: Placement, used: set[str]) -> str:
    """A name that every file system accepts and that clashes with no other file or folder."""
    parts = [_part(part) for part in placement.file.split("/")]
    path = PurePosixPath(*parts)
    clashes = {str(path), f"{path}/", *map(str, path.parents)}
    # An LMS says when work came in. A student's own timestamp.txt must not.
    forged = str(path).casefold() == TIMESTAMP_FILE and placement.lms != "folder"
    if forged or any(name.casefold() in used for name in clashes):
        path = PurePosixPath(f"{len(used)}~{parts[-1]}")
    used.update(name.casefold() for name in [str(path), *(f"{p}/" for p in path.parents)])
    return str(path)


def _part(name: str) -> str:
    path = PurePosixPath(_NOT_IN_NAMES.sub("_", name).replace("~", "-").strip(". ") or "_")
    return cut(path.stem, 150) + cut(path.suffix, 20)


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256").hexdigest()
            digest.update(ascii([path.relative_to(folder).as_posix(), content]).encode())
    return digest.hexdigest()[:12]


def cut(text: str, most_bytes: int) -> str:
    return text.encode(errors="replace")[:most_bytes].decode(errors="ignore")
