"""The `project` command."""

import typer

app = typer.Typer()
