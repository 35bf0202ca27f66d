"""The `eval-platform` command: gathers the subcommands and turns errors into exit codes."""

import errno
import logging
import sqlite3
import sys
import traceback
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from eval_platform.cli.common import COULD_NOT_RUN, err
from eval_platform.errors import UserError

_SECTIONS = {
    "Start": ("demo", "project", "doctor"),
    "Bring data": ("ingest", "labels", "verdicts"),
    "Run and read": ("run", "report", "explain", "serve", "ui"),
    "Check the judge": ("calibrate", "judge"),
    "Improve the agent": ("suite", "gate", "review", "export"),
    "Privacy": ("anonymize", "forget"),
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("eval-platform"))
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    folder: Annotated[
        Path,
        typer.Option("-C", "--project", envvar="EVAL_PLATFORM_PROJECT", help="The project's folder."),
    ] = Path(),
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Judge every conversation of an AI agent, and prove how far the judge can be trusted."""
    context.obj = folder


def _gather() -> None:
    for section, modules in _SECTIONS.items():
        for name in modules:
            commands = import_module(f"eval_platform.cli.{name}").app
            for entry in (*commands.registered_commands, *commands.registered_groups):
                entry.rich_help_panel = section
            app.registered_commands += commands.registered_commands
            app.registered_groups += commands.registered_groups


_gather()


def _explain(error: Exception) -> str:
    if isinstance(error, UserError):
        return str(error)
    if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or (
        getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    ):
        return "the disk is full. Free some space and run the command again; nothing stored was lost."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "eval-platform crashed. Please report this:\n" + "".join(traceback.format_exception(error))


def main() -> None:
    notices = logging.getLogger("eval_platform")
    notices.addHandler(logging.StreamHandler(sys.stderr))
    notices.setLevel(logging.INFO)
    notices.propagate = False
    try:
        app(prog_name="eval-platform")
    except Exception as error:
        err.print(f"Error: {_explain(error)}", style="red")
        sys.exit(COULD_NOT_RUN)
