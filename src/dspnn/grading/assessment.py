"""From a student's files to a report: find the work, examine it, and mark each graded cell."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from dspnn.checks.key import Key
from dspnn.grading.examination import Examination
from dspnn.grading.report import Mark, Report
from dspnn.grading.sandbox.launcher import Sandbox
from dspnn.grading.work.blank import Blank, is_written, points_of
from dspnn.grading.work.intake import Intake
from dspnn.grading.work.notebook import Cell, dict_of, text_of
from dspnn.grading.work.submission import Part, Version, find_work

STRAY_TEXT = "An answer cell is empty, but there is writing elsewhere that may be the answer."


@dataclass
class Assessment:
    """`graded` has the version of each file that counted."""

    report: Report
    graded: dict[str | None, Version] = field(default_factory=dict)


@dataclass(frozen=True)
class Assessor:
    blank: Blank
    sandbox: Sandbox
    public: Mapping[str, Key]
    secret: Mapping[str, Key]

    def assess(self, intake: Intake) -> Assessment:
        submission = find_work(self.blank, intake)
        files = submission.modules | self.blank.data
        assessment = Assessment(Report([], submission.notes))
        marks: list[Mark] = []
        for script, part in submission.parts.items():
            tried = [(self._examine(version, files), version) for version in part.versions]
            examination, version = max(tried, key=lambda x: (self._score(x[0]), len(x[1].written)))
            assessment.graded[script] = version
            assessment.report.notes += examination.notes
            assessment.report.retry |= any(result.retry for result in examination.results.values())
            marks += self._code_marks(examination, version, part)
            marks += self._written_marks(version, part) if script is None else []
        for mark in marks:
            if submission.unreadable and mark.score is not None and mark.score < mark.points:
                mark.doubt = mark.doubt or f"{submission.unreadable} It may hold better answers."
                mark.score = mark.score if mark.verdict else None
        order = [cell.grade_id for cell in self.blank.cells]
        assessment.report.marks = sorted(marks, key=lambda mark: order.index(mark.grade_id))
        return assessment

    def _examine(self, version: Version, files: Mapping[str, bytes]) -> Examination:
        exercises = [self.blank.exercises[name] for name in self.blank.answers_in(version.script)]
        examination = Examination(
            self.sandbox, version.program, exercises, files, self.public, self.secret
        )
        examination.run()
        return examination

    def _score(self, examination: Examination) -> float:
        results = examination.results.items()
        return sum(r.verdict.score(points_of(self.blank.tests[name])) for name, r in results)

    def _code_marks(self, examination: Examination, version: Version, part: Part) -> Iterable[Mark]:
        for name, result in examination.results.items():
            cell, verdict = self.blank.tests[name], result.verdict
            points = points_of(cell)
            answer = _digest(version.program.answer(name))
            doubt = (part.doubt or result.doubt) if verdict.findings else ""
            yield Mark(cell.grade_id, name, points, verdict.score(points), answer, verdict, doubt)

    def _written_marks(self, version: Version, part: Part) -> Iterable[Mark]:
        agreed = len(part.versions) > 1 and all(v.written <= version.written for v in part.versions)
        for index, cell in enumerate(self.blank.cells):
            if is_written(cell):
                answers = version.alignment.answer(index)
                texts = [answer.source.strip() for answer in answers]
                texts += [_pictures(answer) for answer in answers if answer.attachments]
                doubt = "" if agreed else part.doubt
                if not doubt and version.is_script:
                    doubt = f"{version.file} is a script. Any written answers are in its comments."
                if not doubt and not texts and version.alignment.has_stray_text():
                    doubt = STRAY_TEXT
                score = None if texts or doubt else 0.0
                name, points = cell.grade_id, points_of(cell)
                heading = self.blank.heading_of(cell)
                yield Mark(name, name, points, score, _digest(texts), None, doubt, heading)


def _pictures(cell: Cell) -> str:
    """A cell's pictures as text, whether or not an editor has split them into lines."""
    bundles = map(dict_of, cell.attachments.values())
    return " ".join(sorted("".join(text_of(x).split()) for b in bundles for x in b.values()))


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(ascii(sorted(texts)).encode()).hexdigest()[:16]
