import pytest

from eval_platform_tests.support.projects import write_agent


@pytest.fixture
def project(project):
    write_agent(project)
    return project
