"""The `ui` command."""

from typing import Annotated

import typer

from eval_platform.cli.common import open_project, out

app = typer.Typer()


@app.command()
def ui(
    context: typer.Context,
    port: Annotated[int, typer.Option(help="The workbench's port.")] = 8000,
    dagster_port: Annotated[int, typer.Option(help="The port of Dagster's UI.")] = 3000,
) -> None:
    """Start the workbench, and Dagster's UI and daemon. Ctrl-C stops them all."""
    import os
    import sys

    from eval_platform.cli.servers import Server, run_together
    from eval_platform.defs.dbt_project import parsed_project
    from eval_platform.defs.home import dagster_home

    project = open_project(context)
    home = dagster_home(project)
    parsed_project()
    environment = os.environ | {"DAGSTER_HOME": str(home), "EVAL_PLATFORM_PROJECT": str(project.root)}
    workbench = [sys.executable, "-m", "eval_platform", "serve", "--port", str(port)]
    # Its one warning is that `dg dev` supersedes it, which needs a project layout of its own.
    dagster = [sys.executable, "-W", "ignore", "-m", "dagster", "dev", "--log-level", "warning"]
    dagster += [
        "--host",
        "127.0.0.1",
        "--port",
        str(dagster_port),
        "-m",
        "eval_platform.defs.build",
        "-a",
        "defs",
    ]
    servers = [
        Server("Workbench", workbench, port, "--port", project.root, quiet=True),
        Server("Dagster", dagster, dagster_port, "--dagster-port", home),
    ]
    run_together(servers, environment, lambda server: out.print(f"{server.name}: {server.url}"))
