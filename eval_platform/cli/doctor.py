"""The `doctor` command."""

from dataclasses import asdict
from typing import Annotated

import typer

from eval_platform.cli.common import (
    NEEDS_ATTENTION,
    AnyAgentOption,
    JsonOption,
    open_project,
    out,
    print_json,
)

app = typer.Typer()

_STYLES = {"ok": None, "warning": "yellow", "problem": "red"}


@app.command()
def doctor(
    context: typer.Context,
    agent: AnyAgentOption = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="Make no test call to the judge's model.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check the settings, models, key and endpoint, and say what to fix."""
    from eval_platform.judging.inspection.diagnosis import diagnose

    checks = []
    for check in diagnose(open_project(context), agent, call=not offline):
        checks.append(check)
        if not as_json:
            subject = f"{check.agent}: {check.check}" if check.agent else check.check
            out.print(f"{check.status:<8} {subject}: {check.message}", style=_STYLES[check.status])
    problems = sum(check.status == "problem" for check in checks)
    if as_json:
        print_json({"ok": not problems, "checks": [asdict(check) for check in checks]})
    else:
        out.print(f"\n{problems} to fix." if problems else "\nNothing to fix.")
    raise typer.Exit(NEEDS_ATTENTION if problems else 0)
