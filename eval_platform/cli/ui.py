"""The `ui` command."""

import typer

app = typer.Typer()
