"""Day × agent, as Dagster partitions."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

import dagster as dg

from eval_platform.errors import UserError
from eval_platform.pipeline.raw_sessions import first_day
from eval_platform.project import Project

AGENTS = "agents"

_DAYS_BACK_AT_LEAST = 7
# Today, and tomorrow for agents whose time zone is ahead of UTC, and one more for a clock that is fast.
_DAYS_AHEAD = 3


def day_by_agent(project: Project) -> dg.MultiPartitionsDefinition:
    """The days start at the project's oldest session, so that the UI shows no years of empty partitions."""
    start = (datetime.now(UTC) - timedelta(days=_DAYS_BACK_AT_LEAST)).date().isoformat()
    for name in project.agent_names():
        try:
            start = min(start, first_day(project, project.agent(name)) or start)
        except UserError:
            continue
    return dg.MultiPartitionsDefinition(
        {
            "agent": dg.DynamicPartitionsDefinition(name=AGENTS),
            "day": dg.DailyPartitionsDefinition(start_date=start, end_offset=_DAYS_AHEAD),
        }
    )


def partition_key(agent: str, day: str) -> dg.MultiPartitionKey:
    return dg.MultiPartitionKey({"agent": agent, "day": day})


def range_tags(agent: str, first: str, last: str) -> dict[str, str]:
    return {
        "dagster/asset_partition_range_start": str(partition_key(agent, first)),
        "dagster/asset_partition_range_end": str(partition_key(agent, last)),
    }


def days_by_agent(keys: Iterable[str]) -> dict[str, list[str]]:
    days = defaultdict(list)
    for key in keys:
        agent, day = key.split("|")
        days[agent].append(day)
    return days
