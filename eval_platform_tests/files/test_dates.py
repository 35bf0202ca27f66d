from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from eval_platform.files.dates import Dates

ZONE = ZoneInfo("America/Sao_Paulo")


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-07T18:15:00Z",
        "2026-03-07 15:15",
        "2026-03-07 18:15:00 UTC",
        "2026-03-07 15:15:00 -0300",
        "2026/3/7 15:15",
        "07/03/2026 15:15:00",
        "7.3.26, 15h15",
        "07-03-2026 às 3:15 p. m.",
        "07/03/2026 3:15 da tarde",
        "sáb., 7 de março de 2026 15:15",
        "07-Mar-2026 15:15",
        "March 7, 2026 at 3:15 PM",
        "Sat, 07 Mar 2026 18:15:00 +0000",
        "Sat Mar 07 2026 15:15:00 GMT-0300 (Horário de Brasília)",
        1772907300,
        "1772907300,0",
        "1772907300000",
        1772907300 * 10**9,
        46088.635416667,
        "20260307151500",
    ],
)
def test_one_moment_in_many_spellings(spelling):
    assert Dates(ZONE).read(spelling) == datetime(2026, 3, 7, 18, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    "spelling", ["15:15", "March 2026", "31/02/2026", "ontem", True, "7 Mar 2026 15:15 XYZ"]
)
def test_nothing_is_filled_in(spelling):
    with pytest.raises(ValueError, match="is not a date"):
        Dates(ZONE).read(spelling)
