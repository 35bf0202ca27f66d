"""All of a project's Dagster definitions."""

import os

import dagster as dg

from eval_platform.defs import automation, gate, judging, monitoring, suites
from eval_platform.defs.jobs import asset_definitions
from eval_platform.pipeline.observer import Observer
from eval_platform.project import Project


def build_defs(project: Project) -> dg.Definitions:
    return dg.Definitions.merge(
        asset_definitions(project, Observer()),
        *(module.definitions(project) for module in (automation, judging, monitoring, suites, gate)),
    )


@dg.definitions
def defs() -> dg.Definitions:
    """The code location: the project that EVAL_PLATFORM_PROJECT names, or else the one in `demo/`."""
    return build_defs(Project.open(os.environ.get("EVAL_PLATFORM_PROJECT", "demo")))
