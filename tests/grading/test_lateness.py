"""Due dates and timestamps, as people and Formgrader write them."""

from datetime import datetime

import pytest

from dspnn.errors import InputError
from dspnn.grading.lateness import utc_time


@pytest.mark.parametrize(
    "written",
    [
        "2027-03-01 14:59:00",
        "2027-03-01 14:59:00.000000 UTC",
        "2027-03-01T14:59Z",
        "2027-03-01 2:59 PM",
        "2027-03-01 23:59:00 Asia/Seoul",
        "2027-03-01 23:59:00 +0900",
        "2027-03-01 23:59 +09:00",
        "2027-03-01T23:59 +0900",
        "2027-03-01T23:59 UTC+9",
        "2027-03-01 06:59:00 -0800",
        "March 1, 2027 9:59 am America/New_York",
    ],
)
def test_each_way_to_write_one_moment(written):
    assert utc_time(written) == datetime(2027, 3, 1, 14, 59)


@pytest.mark.parametrize("written", ["2027-03-01 23:59 Asia/Seol", "2027-03-01 23:59 XYZ", "soon"])
def test_an_unknown_zone_is_not_taken_for_utc(written):
    with pytest.raises(InputError, match="known zone"):
        utc_time(written)
