import os

import pytest
from hypothesis import settings

from eval_platform.project import Project

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# No test may reach a real provider, or a project of the person who runs it.
for variable in list(os.environ):
    if variable.startswith(("ANTHROPIC_", "OPENAI_", "DAGSTER_")) or variable == "EVAL_PLATFORM_PROJECT":
        del os.environ[variable]


@pytest.fixture
def project(tmp_path):
    """An empty project."""
    return Project.create(tmp_path / "project")
