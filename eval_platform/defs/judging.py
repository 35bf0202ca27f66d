"""Jobs, schedules and sensors for judging."""

import dagster as dg

from eval_platform.project import Project


def definitions(project: Project) -> dg.Definitions:
    return dg.Definitions()
