"""The instructor's page on a whole class: how it went, and what to teach again."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from dspnn.checks.verdict import Finding, Verdict
from dspnn.files import write_whole
from dspnn.grading.authoring.master import Master
from dspnn.grading.course import Course
from dspnn.grading.pages.markup import markdown
from dspnn.grading.pages.templating import templates
from dspnn.grading.standing import Standing
from dspnn.grading.work.blank import is_written

MOST_MISTAKES = 15


@dataclass(frozen=True)
class ExerciseRow:
    name: str
    passed: int
    partly: int
    unanswered: int
    students: int


def write_class_report(course: Course, master: Master, standings: Sequence[Standing]) -> None:
    # Work under review has no settled score, and would show as false zeros.
    settled = [standing for standing in standings if not standing.doubts]
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    for mark in (mark for standing in settled for mark in standing.report.marks):
        if mark.verdict:
            verdicts[mark.name].append(mark.verdict)
    scores = [standing.report.code_score for standing in settled]
    points = standings[0].report.code_points
    in_band = Counter(math.floor(score) for score in scores)
    name = master.name
    page = templates.get_template("class_report.html").render(
        assignment=name,
        standings=standings,
        statuses=Counter(standing.status for standing in standings),
        points=points,
        median=statistics.median(scores) if scores else None,
        bands=[(score, in_band[score]) for score in range(math.floor(points) + 1)],
        exercises=[_row(exercise, class_verdicts) for exercise, class_verdicts in verdicts.items()],
        mistakes=_commonest([verdict for row in verdicts.values() for verdict in row]),
        rubrics=[
            (master.blank.heading_of(cell), cell.grade_id, markdown(cell.source, cell.attachments))
            for cell in filter(is_written, master.cells)
        ],
        link=lambda standing: quote(f"../feedback/{standing.student}/{name}/{name}.html"),
    )
    write_whole(course.class_report(name), page)


def _row(name: str, verdicts: list[Verdict]) -> ExerciseRow:
    passed = sum(not verdict.findings for verdict in verdicts)
    partly = sum(0 < verdict.passed < verdict.checks for verdict in verdicts)
    unanswered = sum(not verdict.is_answered for verdict in verdicts)
    return ExerciseRow(name, passed, partly, unanswered, len(verdicts))


def _commonest(verdicts: list[Verdict]) -> list[tuple[str, Finding, int]]:
    """Each mistake with its exercise, a finding that describes it, and how many made it."""
    answered = [verdict for verdict in verdicts if verdict.is_answered]
    counts = Counter((v.name, mistake) for v in answered for mistake in v.mistakes)
    examples = {(v.name, f.mistake): f for v in answered for f in v.findings}
    return [(key[0], examples[key], count) for key, count in counts.most_common(MOST_MISTAKES)]
