"""Assess a class in parallel. Each judge is a process of its own, with its own sandbox."""

import atexit
import hashlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

import dspnn
from dspnn.checks.key import Key
from dspnn.errors import InputError
from dspnn.files import write_whole
from dspnn.grading.assessment import Assessor
from dspnn.grading.authoring.master import Master
from dspnn.grading.authoring.recording import record_keys
from dspnn.grading.course import Course
from dspnn.grading.pages.feedback import write_feedback
from dspnn.grading.pages.rebuild import rebuild
from dspnn.grading.report import REPORT_FILE, TIMESTAMP_FILE, Report, line_in, read_report
from dspnn.grading.sandbox.launcher import Sandbox
from dspnn.grading.sandbox.protocol import Confinement
from dspnn.grading.standing import Standing
from dspnn.grading.work.intake import Intake
from dspnn.grading.work.notebook import write_notebook


@dataclass
class Judge:
    """`grader` is a digest of everything but the work itself that a report depends on."""

    course: Course
    assignment: str
    confinement: Confinement
    public: dict[str, Key]
    secret: dict[str, Key]
    grader: str

    @classmethod
    def of(cls, course: Course, master: Master, confinement: Confinement) -> "Judge":
        secret = record_keys(master, course.secret_seeds(master.name))
        grader = grader_digest(course, master)
        return cls(course, master.name, confinement, record_keys(master), secret, grader)

    @cached_property
    def assessor(self) -> Assessor:
        master = Master(self.course, self.assignment)
        sandbox = Sandbox(self.confinement, master.checks_file, master.blank.imports)
        atexit.register(sandbox.close)
        sandbox.prove([master.folder / f"{master.name}.ipynb", self.course.secret_file])
        return Assessor(master.blank, sandbox, self.public, self.secret)

    def assess(self, student: str, force: bool) -> tuple[Report, bool]:
        """A student's report, and whether it had to be made anew."""
        submitted = self.course.submitted(student, self.assignment)
        folder = self.course.autograded(student, self.assignment)
        notebook, intake = folder / f"{self.assignment}.ipynb", Intake.of(submitted)
        report = read_report(folder) if notebook.exists() and not force else None
        current = (intake.digest(), self.grader)
        is_new = not report or report.retry or (report.work, report.grader) != current
        if not report or is_new:
            assessor = self.assessor
            try:
                assessment = assessor.assess(intake)
                cells = rebuild(assessor.blank, assessment)
            except (InputError, OSError):
                raise  # the machine's fault, and the same for everyone
            except Exception as error:  # ours: one odd submission must not stop the class
                problem = f"The grader failed on this submission ({type(error).__name__})."
                assessment = assessor.assess(Intake(problems=[problem]))
                cells, assessment.report.retry = rebuild(assessor.blank, assessment), True
            report = assessment.report
            report.work, report.grader = current
            # The report is written last, so that it never describes another notebook.
            (folder / REPORT_FILE).unlink(missing_ok=True)
            write_whole(notebook, write_notebook(cells))
        timestamp = line_in(submitted / TIMESTAMP_FILE)
        if is_new or report.timestamp != timestamp:
            report.timestamp = timestamp
            write_whole(folder / REPORT_FILE, msgspec.json.encode(report))
        return report, is_new


def grader_digest(course: Course, master: Master) -> str:
    """Changes with the assignment, its checks, the secret and this package."""
    digest = hashlib.sha256(course.secret_file.read_bytes())
    digest.update(msgspec.json.encode([master.cells, master.scripts, master.blank.data]))
    digest.update(msgspec.json.encode(master.mistakes))
    for path in [master.checks_file, *sorted(Path(dspnn.__file__).parent.rglob("*.py"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


class Judges:
    """The processes that do the work for each student. Results come in the order asked for."""

    def __init__(self, pool: ProcessPoolExecutor) -> None:
        self._pool = pool

    def assess(self, students: Sequence[str], *, force: bool) -> Iterator[tuple[Report, bool]]:
        return self._pool.map(_assess, students, [force] * len(students))

    def write_feedback(self, standings: Sequence[Standing]) -> Iterator[None]:
        return self._pool.map(_write_feedback, standings, chunksize=4)


@contextmanager
def judges(judge: Judge, students: int) -> Iterator[Judges]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, 1 + students // 4, 32)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (judge,))
    try:
        yield Judges(pool)
    except BrokenProcessPool:
        raise InputError("a grading process was killed. Grade again to finish.") from None
    except BaseException:
        for process in multiprocessing.active_children():
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


_judge: Judge


def _start(judge: Judge) -> None:
    global _judge
    _judge = judge
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _assess(student: str, force: bool) -> tuple[Report, bool]:
    return _judge.assess(student, force)


def _write_feedback(standing: Standing) -> None:
    write_feedback(_judge.course, _judge.assignment, standing)
