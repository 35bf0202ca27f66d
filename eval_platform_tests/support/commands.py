"""The command line, in the test's own process."""

from typer.testing import CliRunner

from eval_platform.cli.app import app


def invoke(project, *arguments, catch_exceptions=False):
    """A `UserError`, which `main` turns into exit 2, is raised, or else kept in the result's `exception`."""
    words = ["-C", str(project.root), *map(str, arguments)]
    return CliRunner().invoke(app, words, catch_exceptions=catch_exceptions)
