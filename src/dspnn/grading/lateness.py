"""When work was due and came in, and what being late costs."""

import re
import warnings
from datetime import UTC, datetime, timedelta
from typing import Any

from dateutil import parser, tz  # type: ignore[import-untyped]
from nbgrader.preprocessors import AssignLatePenalties
from traitlets.config import Config

from dspnn.errors import InputError


def utc_time(written: str | datetime | None) -> datetime | None:
    """A time as the gradebook stores it. One that names no zone is in UTC.

    This stands in for nbgrader's `parse_utc`, which takes any third word for a zone: `+0900` for
    900 seconds, and `PM` or a misspelt name for UTC.
    """
    time = _parse(written) if isinstance(written, str) else written
    return time.astimezone(UTC).replace(tzinfo=None) if time and time.tzinfo else time


def _parse(text: str) -> datetime:
    named = re.fullmatch(r"(.+)\s([A-Za-z]\S*)", text.strip())
    try:
        with warnings.catch_warnings(action="error", category=parser.UnknownTimezoneWarning):
            zone = tz.gettz(named[2]) if named else None
            time: datetime = parser.parse(named[1] if named and zone else text)
        time = time if time.tzinfo else time.replace(tzinfo=zone or UTC)
        return time.astimezone(UTC)
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning):
        raise InputError(
            f"{text!r} is not a time in a known zone. Write one like 2027-03-01 23:59 Asia/Seoul."
        ) from None


class Lateness:
    """Applies the course's penalty plugin to nbgrader's `SubmittedAssignment` rows."""

    def __init__(self, config: Config) -> None:
        penalties = AssignLatePenalties(config=config)
        penalties.init_plugin()
        self._plugin = penalties.plugin_inst

    def of(self, submission: Any, earned: float, *, marked_late: bool) -> tuple[str, float]:
        """Words that complete "This work was", if it was late, and the penalty."""
        seconds = submission.total_seconds_late if submission.assignment.duedate else 0
        words = f"late by {timedelta(seconds=round(seconds))}"
        if marked_late and not (submission.timestamp or submission.extension):
            words, seconds = "late", 1  # the LMS says that it is late, but not by how much
        if not seconds:
            return "", 0.0
        asked = self._plugin.late_submission_penalty(submission.student_id, earned, seconds)
        return words, min(max(asked or 0, 0), earned)
